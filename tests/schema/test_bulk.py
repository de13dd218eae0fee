import numpy as np

from honka.schema.bulk import copy_rows


def test_rows_arrive_with_their_arrays_nulls_and_vectors(db):
    db.execute("CREATE TEMP TABLE sample (n integer, word text, offsets integer[], embedding halfvec)")
    rows = [(1, "花\t\\", [1, 2], np.array([0.5, 1], np.float32)), (2, None, [], None)]
    copy_rows(db, "sample", ["n", "word", "offsets", "embedding"], iter(rows))
    found = db.execute("SELECT n, word, offsets, embedding::text FROM sample ORDER BY n").fetchall()
    assert found == [(1, "花\t\\", [1, 2], "[0.5,1]"), (2, None, [], None)]
