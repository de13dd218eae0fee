"""Lists and queues by relation. The tests set the model's relations themselves."""

import csv
import io
import json

import pytest

import honka
from honka.engine.results import RELATIONS
from honka.ingest.record import Record
from honka.reviewing.relations import RELATION_OF
from honka.reviewing.verdicts import VERDICTS
from tests.scanning.test_scanning import TWINS

PAIR = ("shinkokin:420", "kokin:689")


def relate(db, borrower, source, relation):
    keys = [honka.poem(poem).pk for poem in (borrower, source)]
    assert db.execute(
        "UPDATE pair SET relation = %s WHERE (borrower, source) = (%s, %s)", [relation, *keys]
    ).rowcount


def ids(**selection):
    return [(pair.borrower.id, pair.source.id) for pair in honka.pairs(**selection)]


@pytest.fixture
def listed(run):
    def pairs(*arguments):
        result = run("pairs", "--all", "--format", "jsonl", *arguments)
        assert result.exit_code == 0, result.stderr
        return [json.loads(line) for line in result.stdout.splitlines()]

    return pairs


def test_only_honkadori_are_listed_by_default_and_each_relation_on_request(scanned, listed):
    everything = listed("--relation", "all")
    assert listed() == [pair for pair in everything if pair["relation"] == "honka"] != everything
    for relation in RELATIONS:
        chosen = listed("--relation", relation)
        assert sorted(map(str, chosen)) == sorted(str(p) for p in everything if p["relation"] == relation)
        if relation != "none":
            chances = [pair["relations"][relation] for pair in chosen]
            assert chances == sorted(chances, reverse=True)
    assert listed("--relation", "類歌", "--relation", "贈答") == listed(
        "--relation", "exchange", "--relation", "similar"
    )
    for pair in everything:
        assert tuple(pair["relations"]) == RELATIONS and pair["score"] == pair["relations"]["honka"]


def test_another_relation_has_its_own_queue_and_is_still_found_by_name(scanned, run):
    relate(scanned, *PAIR, "variant")
    assert PAIR not in ids() and honka.pair(*PAIR).relation == "variant"
    assert (
        "--relation all"
        in run(
            "pairs",
            "--poem",
            PAIR[0],
            "--in",
            "kokin",
            "--min-score",
            honka.pair(*PAIR).score,
            "--max-score",
            honka.pair(*PAIR).score,
        ).stderr
    )
    assert {pair.relation for pair in honka.review_queue(100)[0]} == {"honka"}
    queue, waiting = honka.review_queue(100, relation="異伝")
    assert honka.pair(*PAIR) in queue and waiting == len(queue)
    run("review", "--relation", "variant", input="r\nq\n")
    assert [(given.borrower, given.verdict) for given in honka.verdicts()] == [
        (queue[0].borrower.id, "related")
    ]


def test_a_verdict_overrules_the_model(scanned):
    relate(scanned, *PAIR, "exchange")
    for verdict, relation in (
        ("honka", "honka"),
        ("related", "similar"),
        ("rejected", "none"),
        ("unsure", "exchange"),
    ):
        honka.review(*PAIR, verdict)
        assert PAIR in ids() and honka.pair(*PAIR).relation == relation
        assert [each for each in RELATIONS if PAIR in ids(relation=each)] == [relation]
        [row] = honka.sql("SELECT relation, model_relation FROM borrowings WHERE verdict IS NOT NULL")
        assert row == {"relation": relation, "model_relation": "exchange"}
    honka.review(*PAIR, "honka", reviewer="甲")
    honka.review(*PAIR, "related", reviewer="乙")
    assert [pair.relation for pair in honka.pairs(reviewer="甲", relation="honka")] == ["honka"]
    assert ids(reviewer="甲", relation="similar") == []


def test_sql_and_python_take_a_verdict_for_the_same_relation(db):
    rows = db.execute("SELECT each, relation_of(each) FROM unnest(%s::text[]) each", [list(VERDICTS)])
    assert {verdict: relation for verdict, relation in rows if relation} == RELATION_OF


@pytest.mark.parametrize("years", [(None, None), (1300, 1290), (1300, 1000)])
def test_of_two_directions_the_one_that_is_honka_is_listed(db, add, years):
    for name, poem, year in zip("ab", TWINS, years, strict=True):
        add(name, [poem], year=year)
    honka.scan(min_score=0, jobs=1)
    for pair in (("a:1", "b:1"), ("b:1", "a:1")):
        for other in ("reversed", "similar"):
            relate(db, *pair, "honka")
            relate(db, *pair[::-1], other)
            assert ids(relation="all") == ids() == [pair]


def test_only_what_may_be_honkadori_counts_in_totals(scanned):
    for relation, counts in (("honka", True), ("similar", True), ("variant", False), ("exchange", False)):
        relate(scanned, *PAIR, relation)
        [(score, weight)] = scanned.execute(
            "SELECT score, weight FROM borrowings WHERE (borrower, source) = (%s, %s)", PAIR
        )
        assert weight == score * counts
    assert PAIR[1] not in [
        row["id"]
        for row in honka.sql(f"SELECT id FROM honka_candidates('{PAIR[0]}') WHERE score IS NOT NULL")
    ]


def test_pairs_with_no_relation_stay_listed_until_the_next_scan(scanned, run, new_model):
    scanned.execute("UPDATE pair SET (relation, relations, reasons, third_poem) = (NULL, NULL, NULL, NULL)")
    assert honka.count_pairs() == honka.count_pairs(relation="all") > 20
    assert honka.pair(*PAIR).as_dict()["relation"] is None
    assert "honka scan" in run("pairs").stderr and "honka scan" in run("review", input="q\n").stderr
    new_model()
    honka.scan(jobs=1)
    assert honka.pair(*PAIR).relation and "honka scan" not in run("pairs").stderr


def test_books_match_by_section_theme_or_title(db, add):
    old, new = (
        Record(poem.text, kana=poem.kana, book=book)
        for poem, book in zip(TWINS, ("巻第十一 戀哥一", "春歌上"), strict=True)
    )
    add("old", [old], year=1000)
    add("new", [new], year=1300)
    honka.review("new:1", "old:1", "honka")
    for book in ("恋", "恋一", "恋歌一", "love", "巻第十一 戀哥一"):
        assert ids(book=book) == ids(source_book=book) == [("new:1", "old:1")], book
        assert ids(borrower_book=book) == []
    assert ids(borrower_book="春", source_book="恋") == ids(book="春上") == ids(book="Spring") != []
    assert ids(book="恋二") == ids(book="春下") == ids(book="winter") == []


def test_the_table_and_an_export_give_the_reasons(scanned, run):
    [pair] = honka.pairs(limit=1)
    assert pair.assessment.explained[0] in run("pairs", "--limit", 1).stdout
    [row] = csv.DictReader(io.StringIO(run("pairs", "--limit", 1, "--format", "csv").stdout))
    assert (row["relation"], row["reasons"].split()) == ("honka", list(pair.assessment.reasons))
    assert json.loads(row["relations"]) == pair.relations


def test_a_row_that_calls_prose_a_variant_is_a_bad_row(starter, tmp_path):
    (tmp_path / "tale.txt").write_text("「月やあらぬ春や昔の」とうち誦じたまふ。", encoding="utf-8")
    honka.ingest_files(tmp_path / "tale.txt", "tale", form="prose")
    path = tmp_path / "verdicts.csv"
    path.write_text("borrower,source,verdict\ntale:1,kokin:49,variant\ntale:1,kokin:747,honka\n")
    done = honka.import_verdicts(path, skip_bad_rows=True)
    assert done.changed == 1 and "line 2" in done.problems[0]
