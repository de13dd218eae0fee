"""Scanning loaded prose for quotations."""

import json

import pytest

import honka
from honka.engine.explain.evidence import Text
from honka.engine.index.snapshot import open_snapshot
from honka.engine.quotes import find_quotations
from honka.ingest.record import Record
from honka.scanning import score_cache

PASSAGES = [
    "軒近き橘のかをりに、「昔の人の袖の香ぞする」とうち誦じたまひて、涙ぐみたまへり。",
    "その日は雨降りて、人々も参らざりければ、文など見て暮らしたまふ。",
    "「月やあらぬ春や昔の」と口ずさびて、つくづくとながめおはす。",
    "難波の蘆のかりねのひと夜ばかりも、と思しわたる。",
]
STORED = """
    SELECT p.id, s.id, score, evidence::text
    FROM quotation JOIN entry p ON p.pk = passage JOIN entry s ON s.pk = source ORDER BY 1, 2
"""


@pytest.fixture
def tale(starter, add):
    add("tale", [Record(text, form="prose") for text in PASSAGES], year=1300)
    return honka.scan("tale", jobs=1)


def test_a_scan_stores_the_quotations_that_quotes_finds(starter, tale, run):
    assert tale.scan.passages == len(PASSAGES)
    best = honka.quotations(passages="tale:1")[0]
    assert (best.source.id, best.kind, best.new) == ("kokin:139", "quotation", True)
    passage = honka.poem("tale:1")
    with open_snapshot(starter) as snapshot:
        [found] = find_quotations(snapshot, [Text(passage.reading, passage)], None, 1, 0)[0].results[:1]
    assert (best.score, best.evidence) == (pytest.approx(found.score, abs=1e-3), found.evidence)
    assert "tale:3" in [quotation.borrower.id for quotation in honka.quotations(of="kokin:747")]
    assert "袖の香" in tale.path.read_text(encoding="utf-8")

    honka.review("tale:1", "kokin:139", "引歌")
    [row] = honka.sql("SELECT * FROM quotations WHERE verdict = 'honka'")
    assert any("袖の香" in words for words in row["words"])
    listed = run("pairs", "--kind", "quotation", "--verdict", "honka", "--format", "jsonl").stdout
    assert json.loads(listed)["borrower"] == "tale:1"
    assert honka.pairs() == []


def test_a_new_poem_concerns_only_the_passages_that_might_quote_it(starter, tale, add, monkeypatch):
    scored = []
    original = score_cache.log_odds_of

    def counting(snapshot, ranker, queries, candidates):
        scored.extend(snapshot.windows(candidates.window)["entry"].tolist())
        return original(snapshot, ranker, queries, candidates)

    monkeypatch.setattr(score_cache, "log_odds_of", counting)
    add("mine", ["難波江の蘆のかりねのひと夜ばかり波の枕に鴎ぞさわぐ"], year=900)
    assert honka.scan("tale", jobs=1).scan.passages < len(PASSAGES)
    assert set(scored) == {honka.poem("mine:1").pk}
    assert honka.pair("tale:4", "mine:1").new


def test_changes_end_in_the_quotations_of_a_full_scan(starter, add, recombined):
    def as_prose(poems):
        return [Record(f"{poem.text[:19]}とのたまふ。", form="prose") for poem in poems]

    poems = recombined(400, seed=6)
    add("many", poems[30:], year=950)
    add("tale", as_prose(poems[:20]), year=1300)
    honka.scan("tale", jobs=1)
    for name, change in {
        "poems added": lambda: add("mine", poems[:4], year=900),
        "poems and prose changed": lambda: (
            add("mine", poems[4:6], replace=True),
            add("tale", as_prose(poems[2:24]), replace=True),
        ),
        "poems removed": lambda: honka.remove("mine"),
    }.items():
        before = starter.execute(STORED).fetchall()
        change()
        honka.scan("tale", jobs=1)
        incremental = starter.execute(STORED).fetchall()
        honka.forget_comparison("tale")
        honka.scan("tale", jobs=1)
        assert before != incremental == starter.execute(STORED).fetchall(), name


def test_a_passage_is_scanned_again_when_its_neighbour_goes(starter, tale, add):
    add("tale", [Record(text, form="prose") for text in PASSAGES[:-1]], replace=True)
    assert honka.scan("tale", jobs=1).scan.passages == 2
