"""Listing pairs, and judging them."""

import csv
import io
import json

import pytest

import honka
from honka.ingest.record import Record
from honka.reviewing.verdicts import current_verdicts

PAIR = ("shinkokin:245", "kokin:139")
BORROWER = "九重のにほひなりせばさくらばな春知りそむるかひやあらまし"
TACHIBANA = "五月待つ花橘の香をかげば昔の人の袖の香ぞする"


def listed(run, *arguments):
    result = run("pairs", "--format", "jsonl", "--relation", "all", *arguments)
    assert result.exit_code == 0, result.stderr
    return [json.loads(line) for line in result.stdout.splitlines()]


def test_pairs_are_listed_best_first_and_filtered(scanned, run):
    everything = listed(run, "--all")
    scores = [pair["score"] for pair in everything]
    assert scores == sorted(scores, reverse=True)
    assert listed(run) == everything[:20]
    assert "--all" in run("pairs", "--relation", "all").stderr
    assert [pair.score for pair in honka.pairs(limit=5, offset=5, relation="all")] == scores[5:10]
    honka.review(*PAIR, "honka")
    everything = listed(run, "--all")

    def held_in(corpus, pair, side):
        return any(poem.startswith(f"{corpus}:") for poem in (pair[side], *pair[f"{side}_also_in"]))

    for arguments, wanted in (
        (["--borrowers", "新古今"], lambda p: held_in("shinkokin", p, "borrower")),
        (["--in", "kokin"], lambda p: held_in("kokin", p, "source")),
        (["--corpus", "shui"], lambda p: held_in("shui", p, "source") or held_in("shui", p, "borrower")),
        (["--poet", "定家"], lambda p: "定家" in f"{p['borrower_poet']} {p['source_poet']}"),
        (["--source-poet", "業平"], lambda p: "業平" in str(p["source_poet"])),
        (["--poem", "古今689"], lambda p: "kokin:689" in (p["borrower"], p["source"])),
        (["--min-score", 0.3], lambda p: p["score"] >= 0.3),
        (["--max-score", 0.3], lambda p: p["score"] <= 0.3),
        (["--direction", "forward"], lambda p: p["direction"] == "forward"),
        (["--direction", "unknown"], lambda p: p["direction"] == "unknown"),
        (["--verdict", "本歌"], lambda p: p["verdict"] == "honka"),
        (["--verdict", "none", "--scan", 1], lambda p: p["verdict"] is None),
    ):
        assert listed(run, "--all", *arguments) == list(filter(wanted, everything)) != [], arguments


def test_a_verdict_keeps_its_history_and_can_be_undone(scanned, run):
    assert run("review", *PAIR, "unsure", "--by", "甲", "--note", "要再考").exit_code == 0
    assert run("review", "新古今245", "古今139", "本歌").exit_code == 0
    assert (honka.pair(*PAIR).verdict, honka.pair(*PAIR).reviewer) == ("honka", "tester")
    assert "Taken back" in run("review", "--undo").stdout
    assert (honka.pair(*PAIR).verdict, honka.pair(*PAIR).note) == ("unsure", "要再考")
    honka.undo_review(*PAIR, reviewer="甲")
    assert honka.pair(*PAIR).verdict is None
    assert [(v.verdict, bool(v.undone_at)) for v in honka.verdicts(*PAIR)] == [
        ("unsure", True),
        ("honka", True),
    ]
    assert "要再考" in run("review", "--history").stdout
    assert "no verdict" in run("review", "--undo", *PAIR).stderr


def test_verdicts_outlive_models_and_corpora(scanned, add, new_model, run):
    add("mine", [BORROWER], year=1300)
    honka.scan(jobs=1)
    honka.review("mine:1", "kokin:49", "honka", note="春知りそむる")
    new_model()
    honka.scan(min_score=1, jobs=1)
    [kept] = honka.pairs()
    assert (kept.verdict, kept.score) == ("honka", None)

    assert "--yes" in run("remove", "mine").stderr
    assert run("remove", "mine", "--yes").exit_code == 0
    assert honka.pairs() == []
    assert honka.verdicts()[0].borrower_text == BORROWER
    add("mine", [BORROWER], year=1300)
    honka.scan(min_score=0.01, jobs=1)
    assert honka.pair("mine:1", "kokin:49").note == "春知りそむる"
    assert current_verdicts(scanned) == [("mine:1", "kokin:49", "honka")]


def test_a_verdict_never_passes_to_another_poem_with_the_same_id(starter, add):
    add("mine", [BORROWER])
    honka.review("mine:1", "kokin:49", "honka")
    add("mine", ["九重の匂ひなりせば桜花春しりそむる甲斐やなからん"])
    assert honka.pair("mine:1", "kokin:49").verdict == "honka"
    add("mine", ["冬枯れの森の朽葉の霜の上に落ちたる月の影の寒けさ"], replace=True, despite_verdicts=True)
    assert honka.pairs() == []


def test_a_verdict_on_a_copy_counts_for_the_poem_even_when_the_copy_is_gone(scanned, add):
    add("mine", [TACHIBANA], year=1300)
    honka.review("shinkokin:245", "mine:1", "related")
    assert [(pair.source.id, pair.verdict) for pair in honka.pairs(verdict="related")] == [
        ("kokin:139", "related")
    ]
    honka.remove("mine", despite_verdicts=True)
    assert honka.pair(*PAIR).verdict == "related"


def test_bad_verdicts_are_one_message(starter, run):
    for arguments, cause in (
        ([*PAIR, "maybe"], "not a verdict"),
        (["kokin:139", "kokin:139", "honka"], "same poem"),
        (["kokin:9999", "kokin:139", "honka"], "no number 9999"),
        ([*PAIR, "honka", "--note", "あ" * 10_001], "10,000"),
        ([*PAIR, "honka", "--note", "\udcff"], "not text"),
        (list(PAIR), "VERDICT"),
    ):
        result = run("review", *arguments)
        assert result.exit_code
        assert cause in result.stderr
    assert honka.verdicts() == []


def test_the_queue_is_driven_by_keys(scanned, run):
    (first, second, third), waiting = honka.review_queue(3)
    run("review", input="h 明らか\nx\nz\nwhat\ns\nr\nq\n")
    assert [(v.borrower, v.verdict, v.note) for v in honka.verdicts() if not v.undone_at] == [
        (first.borrower.id, "honka", "明らか"),
        (third.borrower.id, "related", None),
    ]
    assert honka.review_queue(1) == ([second], waiting - 2)


def test_known_pairs_are_not_new(starter, run, tmp_path):
    known = tmp_path / "注釈.csv"
    rows = f'本歌一覧\n\n本歌取り,本歌,出典\n新古今245,{TACHIBANA},某注\nshinkokin:420,"kokin:689,kokin:1",\n'
    known.write_bytes(rows.encode("cp932"))
    assert "Recorded: 3" in run("review", "--known", known).stdout
    assert "Recorded: 0. Already so: 3" in run("review", "--known", known).stdout
    assert honka.scan(jobs=1).known == 2
    assert PAIR not in [(pair["borrower"], pair["source"]) for pair in listed(run, "--new", "--all")]
    assert {pair["citation"] for pair in listed(run, "--known")} == {"某注", "注釈.csv"}

    honka.review(*PAIR, "rejected")
    assert "Taken back: 3" in run("review", "--known", known, "--undo").stdout
    assert honka.pair(*PAIR).new
    run("review", "--known", known)
    assert (honka.pair(*PAIR).verdict, honka.pair(*PAIR).known) == ("rejected", True)


def test_an_import_is_all_or_nothing(starter, run, tmp_path):
    known = tmp_path / "known.tsv"
    known.write_text("query\tsources\nshinkokin:245\tkokin:139\nshinkokin:245\tnowhere:1\n", encoding="utf-8")
    refused = run("review", "--known", known)
    assert refused.exit_code == 1
    assert "line 3" in refused.stderr and "--skip-bad-rows" in refused.stderr
    assert honka.verdicts() == []
    assert "line 3" in run("review", "--known", known, "--skip-bad-rows").stderr
    assert len(honka.verdicts()) == 1


def test_an_export_opens_in_excel_and_comes_back_with_verdicts(starter, add, run, tmp_path):
    add("mine", [Record(BORROWER, poet="=1+1")], year=1300)
    honka.scan(jobs=1)
    honka.review("mine:1", "kokin:49", "honka", reviewer="@甲", note='=HYPERLINK("x")\n二行目')
    path = tmp_path / "pairs.csv"
    assert run("pairs", "--output", path).exit_code == 0
    assert "--overwrite" in run("pairs", "--output", path).stderr
    assert path.read_bytes().startswith(b"\xef\xbb\xbfborrower,")
    assert run("pairs", "--all", "--format", "csv").stdout_bytes == path.read_bytes()
    rows = list(csv.DictReader(io.StringIO(path.read_bytes().decode("utf-8-sig"), newline="")))
    assert len(rows) == honka.count_pairs() > 5
    assert not [cell for row in rows for cell in row.values() if cell.startswith(tuple("=+-@"))]

    filled = next(row for row in rows if not row["verdict"])
    filled["verdict"] = "参考歌"
    with path.open("w", encoding="cp932", errors="replace", newline="") as file:
        writer = csv.DictWriter(file, rows[0])
        writer.writeheader()
        writer.writerows(rows)
    assert "Recorded: 1. Already so: 1" in run("review", "--file", path).stdout
    assert honka.pair(filled["borrower"], filled["source"]).verdict == "related"


@pytest.mark.parametrize(
    "selection",
    [
        *({"verdict": "good"}, {"scan": 7}, {"min_score": 2}, {"poet": "\0"}, {"max_score": -1}),
        *(
            {"relation": "good"},
            {"direction": "up"},
            {"book": "nowhere"},
            {"book": "\0"},
            {"kind": "variant"},
        ),
    ],
)
def test_a_bad_selection_is_refused(db, selection):
    with pytest.raises(honka.HonkaError):
        honka.pairs(**selection)
