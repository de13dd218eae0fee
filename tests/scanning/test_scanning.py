"""What a scan stores."""

import json
from collections import Counter

import pytest

import honka
from honka.engine.rank.verse_ranker import verse_ranker
from honka.ingest.record import Record

TACHIBANA = "五月待つ花橘の香をかげば昔の人の袖の香ぞする"
BORROWER = "九重のにほひなりせばさくらばな春知りそむるかひやあらまし"
TWINS = [
    Record(
        "ゆふつつのかけもなかるるすみたかはみやことりなくふねのゆくへに",
        kana="ゆふつつの かけもなかるる すみたかは みやことりなく ふねのゆくへに",
    ),
    Record(
        "こからしにちりしくにはのもみちはやゆふつつのかけもなかるるいけに",
        kana="こからしに ちりしくにはの もみちはや ゆふつつのかけ もなかるるいけに",
    ),
]


def test_each_poem_keeps_its_best_sources_as_a_search_gives_them(scanned):
    query = "SELECT borrower, score FROM pair WHERE relation = ANY(%s)"
    others = scanned.execute(query, [["reversed", "variant", "exchange", "similar"]]).fetchall()
    assert max(Counter(poem for poem, _ in others).values()) <= 10
    rows = scanned.execute(query, [["honka", "none"]]).fetchall()
    assert max(Counter(poem for poem, _ in rows).values()) <= 5
    assert min(score for _, score in rows) >= 0.01 - 1e-6
    for pair in honka.pairs(limit=25):
        found = {result.id: result for result in honka.search(pair.borrower.id, top=5).results}
        assert found[pair.source.id].score == pytest.approx(pair.score, abs=1e-3)
        assert found[pair.source.id].evidence == pair.evidence
        assert found[pair.source.id].relation == pair.relation == "honka"
        assert (pair.first_scan, pair.new) == (1, True)
        of_verses = pair.borrower.form == "haiku"
        assert pair.model == (verse_ranker().version if of_verses else honka.comparisons()[0].model)


def test_copies_are_never_pairs_and_stand_once(scanned, add):
    before = honka.count_pairs()
    add("mine", [TACHIBANA], year=1300)
    report = honka.scan(jobs=1)
    assert (report.new, report.copies) == ({}, 1)
    assert report.some_copies[0][1][:1] == ["kokin:139"]
    assert honka.count_pairs() == before
    assert "mine:1" in honka.pair("shinkokin:245", "mine:1").source.also_in


def test_an_epithet_alone_is_told_apart_as_stock(starter, add):
    add(
        "mine",
        [
            Record(
                "あしひきのてらのかねなるゆふまくれかへることもらみちをいそける",
                kana="あしひきの てらのかねなる ゆふまくれ かへることもら みちをいそける",
            )
        ],
    )
    honka.scan("mine", min_score=0, top=20, jobs=1)
    stock = honka.pairs(kind="stock")
    assert any(item.kana.startswith("あしひきの") for pair in stock for item in pair.evidence.shared)
    assert all(pair.evidence.only_stock for pair in stock)
    assert not any(pair.evidence.only_stock for pair in honka.pairs(kind="borrowing", relation="all"))


def test_direction_is_stated_only_where_dates_support_it(starter, add):
    for year, direction in ((None, "unknown"), (1300, "forward"), (910, "unknown"), (820, "backward")):
        add("mine", [BORROWER], year=year)
        honka.scan("mine", min_score=0, top=100, jobs=1)
        assert honka.pair("mine:1", "kokin:49").direction == direction
    add("mine", [Record(BORROWER, year=910)], year=1300)
    honka.scan("mine", jobs=1)
    assert honka.pair("mine:1", "kokin:49").direction == "forward"


def test_two_undated_poems_that_find_each_other_are_one_discovery(db, add):
    add("mine", TWINS)
    assert sum(honka.scan(min_score=0, jobs=1).new.values()) == 1
    assert db.execute("SELECT FROM pair").rowcount == 2
    [shown] = honka.pairs(relation="all")
    assert shown.direction == "unknown"
    honka.review(shown.source.id, shown.borrower.id, "honka")
    [turned] = honka.pairs(relation="all")
    assert (turned.borrower.id, turned.verdict) == (shown.source.id, "honka")
    assert turned.score is not None


def test_an_undated_poem_is_listed_as_the_borrower(db, add):
    for dated, undated in (TWINS, TWINS[::-1]):
        add("old", [dated], year=1000, replace=True)
        add("mine", [undated], replace=True)
        honka.scan(min_score=0, jobs=1)
        db.execute("UPDATE pair SET relation = 'honka'")
        assert [(pair.borrower.id, pair.direction) for pair in honka.pairs()] == [("mine:1", "unknown")]


def test_a_scan_between_chosen_corpora_adds_to_the_others(scanned, stored):
    everything = stored(scanned)
    listed = {(pair.borrower.id, pair.source.id) for pair in honka.pairs(relation="all")}
    honka.scan("新古今", within="gosen", top=1, min_score=0, jobs=1)
    chosen = set(stored(scanned)) - set(everything)
    assert set(everything) <= set(stored(scanned))
    assert chosen
    assert all(row[1].startswith("gosen:") for row in chosen)
    now = [(pair.borrower.id, pair.source.id) for pair in honka.pairs(relation="all")]
    assert len(now) == len(set(now))
    assert set(map(frozenset, listed)) <= set(map(frozenset, now))

    assert honka.scan(jobs=1).scan is None
    assert chosen <= set(stored(scanned))
    honka.forget_comparison("shinkokin", within="gosen")
    assert stored(scanned) == everything


def test_settings_stay_until_they_are_given_again(scanned, stored):
    five = stored(scanned)
    honka.scan(top=1, jobs=1)
    assert max(Counter(row[0] for row in stored(scanned) if row[-1] in ("honka", "none")).values()) == 1
    assert honka.scan(jobs=1).scan is None
    assert honka.scan(top=5, jobs=1).new == {}
    assert stored(scanned) == five


def test_the_report_shows_what_is_new_and_escapes_it(scanned, add, run, tmp_path):
    add("mine", [Record(BORROWER, poet="<script>\x1b[31m")], year=1300)
    page = tmp_path / "tonight.html"
    text = run("scan", "--jobs", 1, "--report", page).stdout
    assert "mine:1 may borrow from kokin:49" in text
    assert "shinkokin:245" not in text
    assert "\x1b" not in text
    html = page.read_text(encoding="utf-8")
    assert "kokin:49" in html and "<mark" in html and "&lt;script&gt;" in html
    assert "<script" not in html and "src=" not in html and "href=" not in html

    assert "Nothing is new" in run("scan", "--report", page).stdout
    assert "kokin:49" not in page.read_text(encoding="utf-8")
    assert "mine:1" in run("scan", "--show", 2).stdout
    listed = run("scan", "--list", "--format", "jsonl").stdout.splitlines()
    assert [json.loads(line)["number"] for line in listed] == [1, 2]


def test_the_report_has_a_place_of_its_own(starter, home):
    assert honka.scan(jobs=1).path == home / "reports" / "scan-0001.html"
    assert "shinkokin:245" in (home / "reports" / "scan-0001.html").read_text(encoding="utf-8")


def test_bad_requests_are_one_message_and_start_nothing(starter, run, tmp_path):
    for arguments, cause in (
        (["nowhere"], "No corpus named"),
        (["--in", "nowhere"], "No corpus named"),
        (["--top", 0], "--top"),
        (["--min-score", "nan"], "--min-score"),
        (["--jobs", -1], "--jobs"),
        (["--report", tmp_path / "poems.csv"], ".html"),
        (["--report", tmp_path / "no" / "report.html"], "Make that folder"),
        (["--show", 3], "no scan 3"),
        (["--forget"], "have not been scanned"),
    ):
        result = run("scan", *arguments)
        assert result.exit_code == 1
        assert cause in result.stderr
    assert honka.scans() == []


def test_an_empty_database_says_what_to_load(db, run):
    assert "honka fetch" in run("scan").stderr


def test_the_views_add_up(scanned):
    honka.review("shinkokin:420", "kokin:689", "honka")
    honka.review("shinkokin:245", "kokin:139", "rejected")
    [poem] = honka.sql("SELECT * FROM most_borrowed WHERE id = 'kokin:689'")
    others = [
        pair.score
        for pair in honka.pairs(source="kokin:689", verdict="none", relation=("honka", "similar", "none"))
        if pair.kind == "borrowing" and pair.direction != "backward"
    ]
    assert (poem["confirmed"], poem["expected"]) == (1, pytest.approx(1 + sum(others), abs=0.01))
    [cell] = honka.sql("SELECT * FROM anthology_borrowing WHERE confirmed > 0")
    assert (cell["borrower_corpus"], cell["source_corpus"], cell["confirmed"]) == ("shinkokin", "kokin", 1)
    [poets] = honka.sql("SELECT * FROM poet_borrowing WHERE confirmed > 0")
    assert poets["borrower_poet"] == "藤原定家"
    [row] = honka.sql("SELECT * FROM borrowings WHERE verdict = 'rejected'")
    assert (row["source_text"], row["reviewer"]) == (TACHIBANA, "tester")
    assert "そでのかぞする" in row["shared"]
