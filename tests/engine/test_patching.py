"""A small load patches the index and the cache, with the result of rebuilding them."""

import random

import numpy as np

import honka
from honka.api.session import searching
from honka.engine.index import cache, postings


def stored(db):
    rows = db.execute("SELECT term, corpus, weight, windows FROM posting")
    return {(term, corpus): (weight, sorted(windows)) for term, corpus, weight, windows in rows}


def seen(terms):
    with searching() as snapshot:
        found = snapshot.postings(terms)
        pks = np.unique(np.concatenate([found[term].windows for term in terms]))
        return (
            {term: sorted(found[term].windows) for term in terms},
            [snapshot.corpora[place].name for place in snapshot.corpus_of[pks]],
            snapshot.windows(pks).tobytes(),
            [sorted(snapshot.vectors(corpus.name)[0]) for corpus in snapshot.corpora],
        )


def test_any_series_of_loads_leaves_what_a_rebuild_would(starter, tmp_path):
    chance = random.Random(0)
    known = [" ".join(honka.poem(poem).reading.lines) for poem in ("kokin:49", "kokin:139", "kokin:747")]
    lines = list(zip(*(poem.split() for poem in known), strict=True))
    poems = [*known, *(" ".join(map(chance.choice, lines)) for _ in range(5))]
    terms = {term for term, _ in stored(starter)}
    for step in range(10):
        corpus, path = chance.choice(["aaa", "mine"]), tmp_path / "poems.txt"
        path.write_text("\n".join(chance.choices(poems, k=6)), encoding="utf-8")
        honka.ingest_files([path], corpus=corpus, replace=True)
        if step % 4 == 3:
            honka.remove(corpus)

        patched = stored(starter)
        terms |= {term for term, _ in patched}
        from_old_cache, cache._latest = seen(terms), None
        assert from_old_cache == seen(terms)
        with starter.transaction(force_rollback=True):
            postings.rebuild(starter, [name for (name,) in starter.execute("SELECT name FROM corpus")])
            assert patched == stored(starter)


def test_one_new_poem_leaves_the_other_postings_and_their_cache_alone(starter, tmp_path):
    path = tmp_path / "poems.txt"
    old = "いはまより もりくるしみづ てにくみて みやまのおくに ひとりすむかな\n"
    path.write_text(old, encoding="utf-8")
    honka.ingest_files([path], corpus="mine")
    versions = "SELECT term, xmin::text FROM posting WHERE corpus = 'mine'"
    before = dict(starter.execute(versions).fetchall())
    with searching() as snapshot:
        cached = snapshot.postings(before).copy()

    path.write_text(
        old + "あきのよは ながきものとぞ ききしかど つきをみるまに あけにけるかも", encoding="utf-8"
    )
    honka.ingest_files([path], corpus="mine")
    untouched = dict(before.items() & dict(starter.execute(versions).fetchall()).items())
    assert len(untouched) > 0.9 * len(before)
    with searching() as snapshot:
        assert all(snapshot.postings([term])[term] is cached[term] for term in untouched)
