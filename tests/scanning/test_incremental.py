"""A scan does only the new work, and ends where a full one would."""

import pytest

import honka
from honka.engine.rank import relations, rivals
from honka.engine.recall.sources import budgets
from honka.ingest.record import Record
from honka.scanning import batches, comparison, poems, score_cache

BORROWER = "九重のにほひなりせばさくらばな春知りそむるかひやあらまし"


@pytest.fixture
def few_candidates(monkeypatch):
    """So few that, even among a few hundred poems, a new candidate pushes a kept source out."""
    monkeypatch.setattr(comparison.Comparison, "candidates", 6)
    for module in (poems, relations):
        monkeypatch.setattr(module, "RIVAL_CANDIDATES", budgets("scan", 6)["terms"])


@pytest.fixture
def scored(monkeypatch):
    """The pairs of entries that the ranker is asked about."""
    asked = []
    original = score_cache.log_odds_of

    def counting(snapshot, ranker, queries, candidates):
        sides = queries["entry"][candidates.query], snapshot.windows(candidates.window)["entry"]
        asked.extend(zip(*(side.tolist() for side in sides), strict=True))
        return original(snapshot, ranker, queries, candidates)

    monkeypatch.setattr(score_cache, "log_odds_of", counting)
    return asked


def test_a_scan_remembers_every_rival():
    assert budgets("scan")["terms"] >= rivals.RIVAL_CANDIDATES


def test_every_kind_of_change_ends_in_the_pairs_of_a_full_scan(
    starter, few_candidates, add, recombined, stored, from_scratch
):
    mine, others = recombined(40, seed=1), recombined(12, seed=2)
    famous = [
        Record(honka.poem(poem).text, kana=honka.poem(poem).kana) for poem in ("kokin:139", "shinkokin:420")
    ]
    choka = Record("".join(r.text for r in others[8:]), kana=" ".join(r.kana for r in others[8:]))
    changes = {
        "added": lambda: add("mine", mine, year=1100),
        "added without a date": lambda: add("undated", [*others[:4], choka]),
        "changed": lambda: add("mine", [*mine[:20], *others[4:8], *mine[24:]], replace=True),
        "removed": lambda: add("mine", mine[:15], replace=True),
        "older copies": lambda: add("older", [*famous, mine[0]], year=850),
        "redated": lambda: add("mine", mine[:15], year=880),
        "copies removed": lambda: honka.remove("older"),
        "corpus removed": lambda: honka.remove("gosen"),
    }
    honka.scan(jobs=1)
    for name, change in changes.items():
        before = stored(starter)
        change()
        honka.scan(jobs=1, batch_size=60)
        incremental = stored(starter)
        assert incremental != before, name
        assert incremental == from_scratch(starter), name


def test_what_is_remembered_stays_right_over_many_scans(
    starter, few_candidates, add, recombined, stored, from_scratch
):
    poems = recombined(24, seed=3)
    for kept in (poems[:8], poems[:16], poems[:4], poems[:4] + poems[12:]):
        add("mine", kept, year=900, replace=True)
        honka.scan(jobs=1)
    assert stored(starter) == from_scratch(starter)


def test_a_new_poem_is_scored_as_borrower_and_source_and_nothing_else_is(
    starter, few_candidates, add, scored
):
    honka.scan(jobs=1)
    scored.clear()
    add("mine", ["我が宿の橘のにほふあたりにはしのぶの草も夢も昔のままに"], year=950)
    report = honka.scan(jobs=1)
    new = honka.poem("mine:1").pk
    assert scored
    assert all(new in pair for pair in scored)
    assert 1 < report.scan.poems < 40
    assert honka.pair("shinkokin:245", "mine:1").new
    assert all("mine:1" in (pair.borrower.id, pair.source.id) for pair in honka.pairs(new=True))


def test_with_nothing_new_nothing_is_done(scanned, scored):
    assert honka.scan().scan is None
    assert (scored, len(honka.scans())) == ([], 1)
    assert honka.pairs(new=True) == honka.pairs()


def test_a_new_model_rescans_and_pairs_keep_their_first_scan(scanned, new_model, stored, from_scratch):
    old = honka.pair("shinkokin:420", "kokin:689")
    before = {frozenset(row[:2]) for row in stored(scanned)}
    new_model()
    report = honka.scan(jobs=1)
    new = honka.pair("shinkokin:420", "kokin:689")
    assert report.scan.poems == honka.scans()[0].poems
    news = honka.pairs(new=True, relation="all")
    assert before.isdisjoint(frozenset((pair.borrower.id, pair.source.id)) for pair in news)
    assert new.score != old.score
    assert new.model != old.model
    assert (new.first_scan, new.new) == (1, False)
    assert stored(scanned) == from_scratch(scanned)


def test_a_reloaded_corpus_brings_no_news(scanned, add):
    add("mine", [BORROWER], year=1300)
    honka.scan(jobs=1)
    honka.remove("mine")
    honka.scan(jobs=1)
    add("mine", [BORROWER], year=1300)
    assert honka.scan(jobs=1).new == {}
    assert honka.pair("mine:1", "kokin:49").first_scan == 2


def test_a_pair_whose_text_has_changed_is_hidden_until_the_next_scan(scanned, add):
    add("mine", [BORROWER], year=1300)
    honka.scan(jobs=1)
    add("mine", [Record(BORROWER, poet="某")])
    assert honka.pair("mine:1", "kokin:49")
    add("mine", [BORROWER.replace("さくらばな", "桜花")])
    assert not honka.pair("mine:1", "kokin:49")
    honka.scan(jobs=1)
    assert honka.pair("mine:1", "kokin:49")


def test_a_load_in_mid_batch_is_not_missed(starter, add, recombined, monkeypatch, stored, from_scratch):
    add("mine", recombined(10, seed=4), year=900)
    loads = [lambda: add("mine", recombined(3, seed=5), replace=True)]

    def overtaken(*arguments):
        found = poems.scan_poems(*arguments)
        while loads:
            loads.pop()()
        return found

    monkeypatch.setattr(batches, "scan_poems", overtaken)
    honka.scan(jobs=1, batch_size=100)
    honka.scan(jobs=1)
    assert stored(starter) == from_scratch(starter)


def test_a_full_scan_keeps_chosen_comparisons_up_to_date(starter, add):
    add("mine", ["橘のにほふ軒端に月さえて昔の人の夢を見るかな"], year=1300)
    honka.scan("mine", within="kokin", jobs=1)
    add("mine", [Record(BORROWER, number="2")])
    honka.scan(jobs=1)
    honka.forget_comparison()
    assert honka.pair("mine:2", "kokin:49")
    assert {pair.borrower.corpus for pair in honka.pairs()} == {"mine"}


def test_a_change_of_poets_ends_in_the_pairs_of_a_full_scan(
    starter, few_candidates, stored, from_scratch, tmp_path
):
    table, details = tmp_path / "poets.csv", tmp_path / "details.csv"
    table.write_text("name,born,died\n藤原定家,820,860\n在原業平,1150,1200", encoding="utf-8")
    details.write_text("id,poet,year\nshinkokin:518,貫之,\nshinkokin:245,,寛平年間", encoding="utf-8")
    honka.scan(jobs=1)
    for change in (
        lambda: honka.load_poets(table),
        lambda: honka.ingest_files([details]),
        lambda: honka.remove_poets(everyone=True),
    ):
        before = stored(starter)
        change()
        honka.scan(jobs=1)
        incremental = stored(starter)
        assert before != incremental == from_scratch(starter)
