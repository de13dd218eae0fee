"""Stage one and the shared words are written in both Python and SQL. docs/sql.md says where they differ."""

import numpy as np
import pytest

import honka
from honka.api.session import loading, searching
from honka.encoders.protocol import phrases_of_lines
from honka.encoders.store import poems_with_near_lines
from honka.engine.query import parse_query
from honka.engine.recall.candidates import gathered
from honka.engine.recall.request import Request
from honka.engine.recall.sources import NEAREST_PER_LINE
from honka.engine.recall.strength import LEAST_STRENGTH, strengths
from honka.ingest.load.loader import load
from honka.ingest.record import CorpusInfo, Record, Variant

TANKA = "ここのへの にほひなりせば さくらばな はるしりそむる かひやあらまし"
CHOKA = (
    "さつきまつ はなたちばなの かをかげば ふるさととほく ひさかたの ひかりのどけき "
    "はるのひに そでふりはへて あしひきの やまどりのをの しだりをの ながきよすがら つきをこそまて"
)
OWN = ["late:1", "late:2"]


@pytest.fixture(scope="module", autouse=True)
def poems(module_starter):
    variant = Variant("ほととぎす", "ほととぎす", line=3)
    records = [Record(TANKA, "1", kana=TANKA, variants=(variant,)), Record(CHOKA, "2", kana=CHOKA)]
    with loading() as db:
        load(db, CorpusInfo("late", "後", year=1500), records)


@pytest.fixture(scope="module")
def tanka():
    return [
        row["id"] for row in honka.sql("SELECT id FROM poems WHERE corpus = 'shinkokin' ORDER BY pk LIMIT 20")
    ]


def candidates(poem_id):
    query = "SELECT pk, shared_rarity, line_similarity FROM honka_candidates(%s, 80) JOIN poems USING (id)"
    return honka.sql(query, [poem_id])


def test_shared_rarity_is_the_strength_of_a_search_without_its_priors(tanka):
    for poem_id in [*OWN, *tanka]:
        best = {}
        with searching() as snapshot:
            query = parse_query(snapshot, poem_id)
            for pks, shared in strengths(snapshot, query.windows, lambda corpus, year: 0):
                for window, rarity in zip(snapshot.windows(pks), shared, strict=True):
                    if window["work"] not in query.own_works:
                        best[window["entry"]] = max(best.get(window["entry"], 0), rarity)
        rarities = {row["pk"]: row["shared_rarity"] or 0 for row in candidates(poem_id)}
        in_sql = {pk: rarity for pk, rarity in rarities.items() if rarity >= LEAST_STRENGTH}
        assert in_sql == pytest.approx({pk: best.get(pk) for pk in in_sql}), poem_id
        if poem_id in OWN:  # No poem is later, so SQL leaves none out.
            assert max(best, key=best.get) in in_sql


def test_line_similarity_is_that_of_a_search(module_starter):
    lines = phrases_of_lines(honka.poem("late:1").reading)
    in_search = dict(poems_with_near_lines(module_starter, lines, NEAREST_PER_LINE, None))
    in_sql = {row["pk"]: row["line_similarity"] for row in candidates("late:1") if row["line_similarity"]}
    assert len(in_sql) > 10
    assert in_sql == pytest.approx({pk: in_search.get(pk) for pk in in_sql})


def test_the_nearest_vectors_of_a_search_are_among_the_candidates():
    with searching() as snapshot:
        query = parse_query(snapshot, "late:1")
        nearest = gathered(Request(snapshot, query.windows, None), {"vectors": 25}).window
        found = snapshot.windows(nearest)
    others = set(found["entry"][~np.isin(found["work"], query.own_works)].tolist())
    assert len(others) > 10
    assert others <= {row["pk"] for row in candidates("late:1")}


def test_both_find_the_same_long_phrases(tanka):
    def overlaps(span, others):
        return any(start < span[1] and span[0] < end for start, end in others)

    compared = 0
    for poem_id in ["late:1", *tanka]:
        for result in honka.search(poem_id, top=3, within="hachidaishu").results:
            rows = honka.sql("SELECT * FROM shared_words(%s, %s)", [poem_id, result.id])
            runs = {(row["start"] - 1, row["start"] - 1 + len(row["text"])): row["kana"] for row in rows}
            phrases = [item.query for item in result.shared if item.kind == "phrase"]
            evidence = [item.query for item in result.shared]
            assert all(overlaps(span, runs) for span in phrases), (poem_id, result.id)
            assert all(overlaps(span, evidence) for span, kana in runs.items() if len(kana) >= 5)
            compared += len(phrases)
    assert compared > 20
