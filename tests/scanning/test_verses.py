"""Haiku and renga as borrowers: in scans, lists, verdicts and SQL."""

import random

import pytest

import honka
from honka.engine.rank import relations
from honka.engine.rank.rivals import RIVAL_CANDIDATES
from honka.engine.rank.verse_ranker import VerseRanker
from honka.engine.recall import verse as recall
from honka.ingest.record import Record
from honka.scanning import poems
from honka.scanning import verses as scanning

ALLUDING = {"1": ("kokin:49", "わが庵も春知りそむる桜かな"), "2": ("kokin:139", "湯上りや花橘の袖の香ぞ")}
PLAIN = "自転車の鍵をなくして夏終る"


@pytest.fixture
def hokku(starter, add):
    texts = [*(text for _, text in ALLUDING.values()), PLAIN]
    add("hokku", [Record(text, form="haiku", poet="無名庵") for text in texts], year=1690)
    return starter


@pytest.fixture
def verses(recombined):
    """Long and short verses made of the starter set's lines."""

    def make(count, seed):
        chance = random.Random(seed)
        halves = [
            chance.choice((poem.kana.split()[:3], poem.kana.split()[3:])) for poem in recombined(count, seed)
        ]
        return [Record("".join(lines), form="haiku", kana=" ".join(lines)) for lines in halves]

    return make


def test_a_scan_stores_what_search_borrowers_and_compare_say(hokku):
    honka.scan("hokku", jobs=1)
    found = {pair.borrower.id: pair for pair in honka.pairs(borrowers="hokku")}
    assert {id: pair.source.id for id, pair in found.items()} == {
        f"hokku:{number}": source for number, (source, _) in ALLUDING.items()
    }
    for pair in found.values():
        assert pair.evidence.shared and pair.evidence.teika is None
        same = [
            honka.search(pair.borrower.id).results[0],
            honka.search(pair.borrower.text).results[0],
            honka.borrowers(pair.source.id, within="hokku").results[0],
            honka.compare(pair.borrower.id, pair.source.id),
        ]
        assert [each.score for each in same] == pytest.approx([pair.score] * 4, abs=1e-3)


def test_borrowed_scans_first_and_heeds_verdicts(hokku, run):
    assert honka.borrowed("hokku", scan=False) == []
    assert {each.poem.id for each in honka.borrowed("hokku")} == {"kokin:49", "kokin:139"}
    honka.review("hokku:1", "kokin:49", "rejected")
    honka.review("hokku:3", "kokin:1", "honka")
    first, second = honka.borrowed("無名庵")
    assert (first.poem.id, first.expected, first.pairs[0].borrower.id) == ("kokin:1", 1, "hokku:3")
    assert second.poem.id == "kokin:139"
    assert len(honka.scans()) == 1
    by_sql = "SELECT id FROM borrowed_by_corpus WHERE borrower_corpus = 'hokku' LIMIT 2"
    assert hokku.execute(by_sql).fetchall() == [("kokin:1",), ("kokin:139",)]
    assert "hokku:2" in run("borrowed", "hokku").output
    assert "kokin:139" in run("borrowed", "hokku", "--format", "csv").output
    with pytest.raises(honka.HonkaError, match="No loaded corpus or poet"):
        honka.borrowed("nobody")


def test_the_map_and_the_network_hold_verses(hokku, tmp_path):
    honka.scan("hokku", jobs=1)
    [flow] = [flow for flow in honka.heat_map().flows if flow.source == "kokin"]
    assert flow.borrower == "hokku" and flow.rate == pytest.approx(100 * flow.expected / 3, abs=0.01)
    honka.export_network(tmp_path / "network.graphml")
    assert ALLUDING["1"][1] in (tmp_path / "network.graphml").read_text(encoding="utf-8")


def test_a_scan_remembers_every_rival():
    assert recall.FOR_SCAN >= RIVAL_CANDIDATES


@pytest.mark.parametrize("within", [(), ("mine",)])
def test_every_kind_of_change_ends_in_the_pairs_of_a_full_scan(
    starter, monkeypatch, add, recombined, verses, stored, within
):
    monkeypatch.setattr(scanning, "FOR_SCAN", 4)
    for module in (poems, relations):
        monkeypatch.setattr(module, "RIVAL_CANDIDATES", 4)
    renga, mine = verses(40, seed=3), recombined(30, seed=4)
    add("mine", mine[:10], year=1100)
    add("renga", renga[:30], year=1490)
    changes = {
        "verses added": lambda: add("renga", renga),
        "sources added": lambda: add("mine", mine),
        "sources removed": lambda: add("mine", mine[12:], replace=True),
        "verses redated": lambda: add("renga", renga, year=1900),
        "rivals removed": lambda: honka.remove("kokin"),
    }

    def scanned():
        honka.scan("renga", within=within, min_score=0.001, jobs=1)
        return stored(starter)

    before = scanned()
    for name, change in changes.items():
        change()
        incremental = scanned()
        assert incremental != before, name
        starter.execute("DELETE FROM comparison")
        assert incremental == (before := scanned()), name


def test_only_the_verses_that_a_load_or_a_new_model_concerns_are_scanned_again(hokku, add, monkeypatch):
    honka.scan("hokku", jobs=1)
    assert honka.scan("hokku", jobs=1).scan is None
    add("mine", ["山里に春知りそむる桜花われより先に見る人もなし"], year=1100)
    assert 1 <= honka.scan("hokku", jobs=1).scan.poems < 3
    monkeypatch.setattr(VerseRanker, "version", "another")
    assert honka.scan("hokku", jobs=1).scan.poems == 3
