import csv
import json

import pytest

import honka
from honka.api.session import loading
from honka.ingest.load.loader import load
from honka.ingest.record import CorpusInfo, Record

POEM = "ことしより春しりそむる桜花ちるといふことはならはざらなん"
SENTENCES = [
    "今年から春を知って咲き始めた桜よ、散るということは覚えないでほしい。",
    "秋の夕暮れに、山の奥で鹿が鳴くのを聞くと悲しい。",
    "雪の降る朝、旅の宿で遠い故郷を思い出している。",
]


@pytest.fixture(scope="module", autouse=True)
def snapshot(module_starter):
    with loading() as db:
        load(db, CorpusInfo("again", "again", year=1300), [Record(POEM, "1")])
        sentences = [Record(text, str(n), form="prose") for n, text in enumerate(SENTENCES, 1)]
        load(db, CorpusInfo("modern", "modern"), sentences)


def test_modern_japanese_finds_the_poem_with_its_copies_folded(run):
    answer = json.loads(run("similar", SENTENCES[0], "--top", 4, "--format", "jsonl").stdout)
    best, *others = answer["results"]
    assert (answer["query"], len(others)) == (SENTENCES[0], 3)
    assert {best["id"], *best["also_in"]} == {"kokin:49", "again:1"}
    assert all(other["score"] < best["score"] and other["text"] for other in others)
    assert not {other["id"] for other in others} & {"kokin:49", "again:1", "modern:1"}


def test_a_poem_finds_its_stored_translation():
    assert [found.poem.id for found in honka.similar(POEM, 1, "modern")] == ["modern:1"]
    assert len(honka.similar("kokin:49", within=["modern"])) == 3


def test_an_id_leaves_out_its_poem_and_copies():
    everything = {found.poem.id for found in honka.similar("古今49", 5000)}
    assert len(everything) > 100
    assert not everything & {"kokin:49", "again:1"}


@pytest.mark.parametrize(
    "typed", [POEM, "コトシヨリ春シリソムル櫻花チルトイフコトハナラハザラナン", "今年より 春知りそむる"]
)
def test_any_spelling_finds_the_poem(typed):
    assert honka.similar(typed, within="kokin")[0].poem.id == "kokin:49"


def test_a_bad_line_in_a_file_spares_the_others(run):
    result = run("similar", "--file", "-", "--top", 2, "--format", "csv", input=f"what is this?\n{POEM}\n")
    rows = list(csv.DictReader(result.stdout.splitlines()))
    assert result.exit_code == 1
    assert [(row["rank"], bool(row["error"])) for row in rows] == [("", True), ("1", False), ("2", False)]


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["hello world"], "no Japanese"),
        (["kokin:99999"], "no number"),
        (["桜", "--in", "nowhere"], "No corpus"),
        (["桜" * 10_001], "10,000 characters"),
    ],
)
def test_bad_input_names_its_cause(run, arguments, message):
    result = run("similar", *arguments)
    assert (result.exit_code, result.stdout) == (1, "")
    assert message in result.stderr
