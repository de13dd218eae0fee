"""Each reviewer and each commentary keeps an opinion of their own."""

import csv
import json

import pytest

import honka

PAIR = ("shinkokin:420", "kokin:689")


def write(path, *rows):
    with path.open("w", encoding="utf-8", newline="") as file:
        csv.writer(file).writerows(rows)
    return path


def exported(run, path, **changes):
    """The export's row for PAIR, with some cells changed."""
    run("pairs", "--poem", PAIR[0], "--output", path, "--overwrite")
    with path.open(encoding="utf-8-sig", newline="") as file:
        [row] = [row | changes for row in csv.DictReader(file) if (row["borrower"], row["source"]) == PAIR]
    return write(path, row.keys(), row.values())


def opinions():
    return [(each.author, each.verdict, each.note) for each in honka.pair(*PAIR).opinions]


def test_disagreement_is_shown_and_can_be_listed(scanned, run):
    honka.review(*PAIR, "honka", reviewer="甲", note="明らか")
    honka.review(*PAIR, "unsure", reviewer="丙")
    assert (honka.pair(*PAIR).verdict, honka.pairs(disputed=True)) == ("honka", [])
    honka.review(*PAIR, "rejected", reviewer="乙")
    assert opinions() == [("甲", "honka", "明らか"), ("丙", "unsure", None), ("乙", "rejected", None)]
    assert json.loads(run("pairs", "--disputed", "--format", "jsonl").stdout)["borrower"] == PAIR[0]
    assert "[disputed]  [honka by 甲]" in run("pairs", "--disputed").stdout
    for verdict, reviewer in (("honka", "甲"), ("rejected", "乙")):
        assert [pair.reviewer for pair in honka.pairs(verdict=verdict)] == [reviewer]
        assert [pair.verdict for pair in honka.pairs(reviewer=reviewer)] == [verdict]
    assert honka.count_pairs(reviewer="丁", verdict="none") == honka.count_pairs()
    assert PAIR[1] in [pair.source.id for pair in honka.lineage(PAIR[0]).honka]
    [(weight,)] = scanned.execute("SELECT weight FROM borrowings WHERE disputed")
    assert weight == pytest.approx((1 + honka.pair(*PAIR).score) / 3)


def test_commentaries_may_disagree_in_one_file(starter, tmp_path):
    rows = ("borrower", "source", "verdict", "出典"), (*PAIR, "本歌", "甲注"), (*PAIR, "参考歌", "乙注")
    honka.import_verdicts(write(tmp_path / "known.csv", *rows), known=True)
    assert opinions() == [("甲注", "honka", None), ("乙注", "related", None)]
    assert honka.pair(*PAIR).disputed


def test_nobody_undoes_anothers_verdict_by_accident(starter, run, monkeypatch):
    given = honka.review(*PAIR, "honka", reviewer="甲")
    assert "--by" in run("review", "--undo", *PAIR).stderr
    with pytest.raises(honka.HonkaError):
        honka.undo_review(number=given.number, reviewer="乙")
    monkeypatch.delenv("HONKA_REVIEWER")
    assert "Taken back" in run("review", "--undo", *PAIR).stdout


@pytest.mark.parametrize("dated", [True, False])
def test_rejecting_one_direction_leaves_the_other(starter, dated):
    if not dated:
        starter.execute("UPDATE corpus SET year = NULL; DELETE FROM state WHERE name = 'index_version'")
    honka.scan(jobs=1)
    honka.review(*reversed(PAIR), "rejected")
    assert honka.pair(*PAIR).verdict is None
    assert PAIR[1] in [pair.source.id for pair in honka.lineage(PAIR[0]).honka]
    assert PAIR[0] in [pair.borrower.id for pair in honka.lineage(PAIR[1]).borrowers]


def test_an_older_export_reverts_nothing(scanned, run, tmp_path):
    filled_offline = exported(run, tmp_path / "offline.csv", verdict="related")
    honka.review(*PAIR, "unsure")
    untouched = exported(run, tmp_path / "untouched.csv")
    by_hand = write(tmp_path / "hand.csv", ("borrower", "source", "verdict"), (*PAIR, "unsure"))
    honka.review(*PAIR, "honka", note="後の判断")
    for path in filled_offline, untouched, by_hand:
        assert "has changed since" in run("review", "--file", path).stderr
        assert opinions() == [("tester", "honka", "後の判断")]

    honka.import_verdicts(exported(run, tmp_path / "new.csv", verdict="unsure", note=""))
    assert opinions() == [("tester", "unsure", None)]


def test_an_untouched_row_does_not_become_the_importers_opinion(scanned, run, tmp_path):
    honka.review(*PAIR, "honka", reviewer="甲")
    assert honka.import_verdicts(exported(run, tmp_path / "a.csv"), reviewer="乙").changed == 0
    honka.import_verdicts(exported(run, tmp_path / "a.csv", verdict="related"), reviewer="乙")
    assert opinions() == [("甲", "honka", None), ("乙", "related", None)]


def test_a_file_without_notes_keeps_the_note(starter, tmp_path):
    honka.review(*PAIR, "honka", note="明らか")
    for verdict in "honka", "related":
        honka.import_verdicts(write(tmp_path / "a.csv", ("borrower", "source", "verdict"), (*PAIR, verdict)))
        assert opinions() == [("tester", verdict, "明らか")]


def test_a_rows_text_must_be_its_ids(starter, tmp_path):
    header, poem = ("borrower", "source", "verdict", "source_text"), honka.poem(PAIR[1])
    for text, message in (
        (honka.poem("kokin:139").text, "now kokin:139"),
        ("夕されば野辺の松虫声たえて", "row's text"),
    ):
        with pytest.raises(honka.HonkaError, match=message):
            honka.import_verdicts(write(tmp_path / "a.csv", header, (*PAIR, "honka", text)))
    for text in poem.kana, poem.text[:6]:
        honka.import_verdicts(write(tmp_path / "a.csv", header, (*PAIR, "honka", text)))
    assert len(honka.verdicts()) == 1


def test_ids_from_before_a_renumbering_are_refused(starter, add, tmp_path):
    texts = [
        "九重のにほひなりせばさくらばな春知りそむるかひやあらまし",
        "夕されば野辺の松虫声たえて霜置きそむる深草の里",
    ]
    add("mine", texts)
    known = write(tmp_path / "known.csv", ("borrower", "source"), ("mine:1", "kokin:49"))
    honka.import_verdicts(known, known=True)
    add("mine", texts[::-1])
    with pytest.raises(honka.HonkaError, match="is now mine:2"):
        honka.import_verdicts(known, known=True)
