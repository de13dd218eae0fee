import pytest

from honka.api.session import searching
from honka.training.rankers.synthetic import synthetic_cases
from tests.engine.conftest import jsonl as jsonl
from tests.engine.conftest import load as load
from tests.engine.conftest import own_models as own_models


@pytest.fixture
def pairs(starter, tmp_path):
    with searching() as snapshot:
        cases = synthetic_cases(snapshot, None, 30, "tests")
    id_of = dict(starter.execute("SELECT pk, id FROM entry").fetchall())
    path = tmp_path / "gold" / "pairs.tsv"
    path.parent.mkdir()
    rows = [f"{' '.join(case.query.reading.lines)}\t{id_of[min(case.answers)]}\n" for case in cases]
    path.write_text("query\tsources\n" + "".join(rows), encoding="utf-8")
    return path
