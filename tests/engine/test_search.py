"""Searching the starter set, through the command line and from Python."""

import csv
import io
import json
import subprocess
import sys

import pytest

import honka

QUERY = "九重のにほひなりせばさくらばな春知りそむるかひやあらまし"
pytestmark = pytest.mark.usefixtures("module_starter")


def marked(answer, result):
    return [
        (answer["text"][slice(*s["query"])], result["text"][slice(*s["source"])]) for s in result["shared"]
    ]


def test_the_honka_comes_first_with_its_words(jsonl):
    [answer] = jsonl("search", QUERY, "--top", 3)
    best, *rest = answer["results"]
    assert (answer["query"], best["id"], len(rest)) == (QUERY, "kokin:49", 2)
    assert "春知りそむる" in [words for words, _ in marked(answer, best)]
    assert 1 > best["score"] > rest[0]["score"] >= rest[1]["score"] > 0


def test_the_table_marks_both_poems_and_names_the_starter_set(run):
    result = run("search", QUERY, "--top", 1)
    assert "【春知りそむる】かひやあらまし" in result.stdout
    assert all(part in result.stdout for part in ("kokin:49", "古今和歌集", "紀貫之", "Teika"))
    assert "starter set" in result.stderr


def test_csv_has_a_row_for_each_result_and_no_formula(run):
    rows = list(csv.DictReader(io.StringIO(run("search", f"={QUERY}", "--top", 2, "--format", "csv").stdout)))
    assert [(row["rank"], row["query"]) for row in rows] == [("1", f"'={QUERY}"), ("2", f"'={QUERY}")]
    assert rows[0]["id"] == "kokin:49"


def test_markup_and_control_characters_stay_text(run):
    output = run("search", f"[red]\x1b[31m{QUERY}", "--top", 1).stdout
    assert "[red]" in output
    assert "\x1b" not in output


@pytest.mark.parametrize("typed", ["kokin:49", "KOKIN:49", "古今49", "古今集 49", "古今和歌集４９番"])
def test_an_id_may_be_typed_in_several_ways(typed):
    answer = honka.search(typed)
    assert answer.poem.id == "kokin:49"
    assert "kokin:49" not in [result.id for result in answer.results]


@pytest.mark.parametrize(
    "typed",
    ["コトシヨリハルシリソムルサクラハナチルトイフコトハナラハサラナン", "散るといふことはならはざらなむ"],
)
def test_a_stored_poem_is_recognised_and_is_not_its_own_honka(typed):
    answer = honka.search(typed, top=50)
    assert answer.poem.id == "kokin:49"
    assert "kokin:49" not in [result.id for result in answer.results]


def test_borrowers_gives_the_same_pair_from_the_other_side():
    [source] = honka.search("shinkokin:483", top=1).results
    [borrower] = honka.borrowers(source.id, top=1).results
    assert (source.id, borrower.id) == ("kokin:325", "shinkokin:483")
    assert borrower.score == pytest.approx(source.score)


def test_a_short_fragment_is_looked_up_and_not_completed(run, jsonl):
    [answer] = jsonl("search", "ひさかたの...")
    assert answer["fragment"]
    assert answer["id"] is None
    assert len(answer["results"]) > 1
    assert all("ひさかたの" in result["kana"] for result in answer["results"])
    assert "More text is needed" in run("search", "ひさかたの…").stderr


def test_poems_that_open_with_a_fragment_are_listed_first():
    opens = [
        result.poem.kana.startswith("ほととぎす") for result in honka.search("ほととぎす…", top=100).results
    ]
    assert opens == sorted(opens, reverse=True) and set(opens) == {True, False}


def test_a_long_fragment_is_ranked():
    answer = honka.search("九重のにほひなりせばさくらばな春知りそむる…")
    assert (answer.fragment, answer.results[0].id) == (False, "kokin:49")


def test_a_reading_that_the_user_gives_wins():
    lines = ["くぢゆうの", "にほひなりせば", "さくらばな", "はるしりそむる", "かひやあらまし"]
    assert honka.search(QUERY, kana=" ".join(lines)).reading.lines == lines


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["月"], "too short"),
        (["The moon is bright tonight over the hills"], "not Japanese"),
        (["kokin:99999"], "has no number"),
        (["kokn:49"], "No corpus named"),
        ([QUERY, "--in", "nowhere"], "No corpus named"),
        ([QUERY, "--method", "magic"], "Choose from"),
        ([QUERY, "--top", 10**6], "from 1 to"),
        (["あ" * 6000], "at most"),
        ([], "either a text or --file"),
    ],
)
def test_bad_input_gets_one_message(run, arguments, message):
    result = run("search", *arguments)
    assert result.exit_code != 0
    assert message in result.stderr
    assert result.stdout == ""


def test_a_bad_line_of_a_file_does_not_stop_the_others(run):
    lines = f"{QUERY}\r\n\r\n月\r\nshinkokin:134\r\nはるのよのゆめのうきはし".encode("cp932")
    result = run("search", "--file", "-", "--format", "jsonl", input=lines)
    answers = [json.loads(line) for line in result.stdout.splitlines()]
    assert result.exit_code == 1
    assert [answer["query"] for answer in answers[:3]] == [QUERY, "月", "shinkokin:134"]
    assert ["error" in answer for answer in answers] == [False, True, False, False]


def test_a_nul_or_a_lone_surrogate_in_a_query_does_no_harm():
    for typed in (f"\x00{QUERY}", f"{QUERY}\udc80", f"古\x00今{QUERY}49"):
        assert honka.search(typed, top=1).results[0].id == "kokin:49"


def test_many_queries_come_back_in_order(module_starter):
    ids = [
        poem_id for (poem_id,) in module_starter.execute("SELECT id FROM poems ORDER BY md5(id) LIMIT 130")
    ]
    answers = list(honka.search_many(ids, top=1))
    assert [answer.query for answer in answers] == ids
    assert answers[-1].results == honka.search(ids[-1], top=1).results


@pytest.mark.parametrize("method", ["tfidf", "bm25", "nearest"])
def test_the_baselines_are_methods(method):
    answer = honka.search("今年より春知りそむる梅の花咲くといふことをならひそめなむ", top=3, method=method)
    assert answer.results[0].id == "kokin:49"
    assert answer.results[0].shared


def test_a_search_imports_nothing_heavy():
    script = f"import sys, honka; honka.search({QUERY!r}); print(*sys.modules)"
    imported = subprocess.run(
        [sys.executable, "-c", script], capture_output=True, text=True, check=True
    ).stdout
    assert "honka.engine.search" in imported.split()
    assert not {"torch", "scipy", "sklearn", "lightgbm", "sqlalchemy", "lxml"} & set(imported.split())
