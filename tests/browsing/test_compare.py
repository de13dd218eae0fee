"""`honka compare`, for any two texts."""

import csv
import io
import json

import pytest

import honka
from honka.engine.results import RELATIONS

TYPED = "九重のにほひなりせばさくらばな春知りそむるかひやあらまし"
PAIR = ("shinkokin:420", "kokin:689")


@pytest.fixture
def compared(run):
    def compare(*arguments, input=None):
        result = run("compare", *arguments, "--format", "jsonl", input=input)
        return [json.loads(line) for line in result.stdout.splitlines()], result.exit_code

    return compare


def test_a_text_and_an_id_are_compared_with_no_scan(starter, compared, run):
    [answer], status = compared(TYPED, "古今49")
    assert (answer["borrower"], answer["source"], answer["source_id"], status) == (
        TYPED,
        "古今49",
        "kokin:49",
        0,
    )
    assert tuple(answer["relations"]) == RELATIONS
    assert sum(answer["relations"].values()) == pytest.approx(1, abs=1e-3)
    assert answer["score"] == answer["relations"]["honka"] == honka.compare(TYPED, "古今49").score
    assert answer["relation"] == max(RELATIONS, key=answer["relations"].get)
    assert "春知りそむる" in [TYPED[slice(*item["query"])] for item in answer["shared"]]
    table = run("compare", TYPED, "古今49").stdout
    assert "【春知りそむる】" in table and "The borrower has no date" in table
    assert "The borrower has no date" in run("search", TYPED).stdout


def test_copies_are_variants(starter):
    text = honka.poem("kokin:689").text
    for pair in (
        ("kokin:689", "kokin:689"),
        (text, "kokin:689"),
        (TYPED, TYPED.replace("さくらばな", "桜花")),
    ):
        answer = honka.compare(*pair)
        assert (answer.relation, answer.score) == ("variant", 0) and answer.evidence.shared


def test_two_ids_give_a_pair_with_its_verdict(starter):
    honka.review(*PAIR, "related", reviewer="甲")
    pair = honka.compare(*PAIR)
    [direct] = honka.compare_many([PAIR])
    assert isinstance(pair, honka.Pair) and (pair.verdict, pair.relation) == ("related", "similar")
    assert (pair.score, pair.assessment, pair.evidence) == (direct.score, direct.assessment, direct.evidence)


def test_a_file_is_answered_in_order_with_an_error_for_each_bad_line(starter, compared, run):
    lines = [
        "\t".join(PAIR),
        "kokin:49",
        "kokin:9999\tkokin:49",
        f"{TYPED}\tkokin:49\ta note",
        "abc\tdef",
        "\t".join(PAIR),
    ]
    answers, status = compared("--file", "-", input="\r\n".join(lines))
    assert [(each["borrower"], each["source"]) for each in answers] == [
        (*line.split("\t"), "")[:2] for line in lines
    ]
    codes = [None, "pairs.two_texts_needed", "poem.no_such_number", None, "search.not_japanese", None]
    assert ([each.get("code") for each in answers], status) == (codes, 1)
    assert answers[0] == answers[-1]
    table = run("compare", "--file", "-", "--format", "csv", input="\n".join(lines)).stdout
    assert [bool(row["error"]) for row in csv.DictReader(io.StringIO(table))] == list(map(bool, codes))


def test_a_header_line_names_the_columns(starter, compared):
    plain = compared(*PAIR)
    assert compared("--file", "-", input="borrower\tsource\trelation\n{}\t{}\thonka".format(*PAIR)) == plain
    assert compared("--file", "-", input="no\t本歌\t本歌取り\n1\t{1}\t{0}".format(*PAIR)) == plain


def test_a_long_file_gives_what_each_pair_gives_alone(starter):
    poems = [row["id"] for row in honka.sql("SELECT id FROM poems ORDER BY id LIMIT 131")]
    pairs = list(zip(poems[1:], poems, strict=False))
    answers = list(honka.compare_many(pairs))
    assert [(answer.borrower.id, answer.source.id) for answer in answers] == pairs
    for place in (0, 99, 129):
        assert answers[place].relations == pytest.approx(honka.compare(*pairs[place]).relations, abs=1e-3)


def test_bad_arguments_are_one_message(starter, run):
    for arguments, cause in (
        ([], "--file"),
        ([TYPED], "--file"),
        ([TYPED, "kokin:9999"], "9999"),
        ([TYPED, " "], "two"),
    ):
        result = run("compare", *arguments)
        assert result.exit_code and cause in result.stderr
    assert run("compare", "--file", "-", input="borrower\tsource\n").exit_code == 1
