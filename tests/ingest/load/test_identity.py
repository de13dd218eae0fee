"""What a user has said stays with its poem, however the files change."""

import csv
import json

import pytest

import honka
from honka.ingest.catalogue.starter import starter_waka
from honka.schema.poem import MOST_COPIES

POEMS = [record for _, records in starter_waka() for record in records][20:40]
T = [poem.text for poem in POEMS]
SOURCE = "kokin:689"
TACHIBANA = "五月待つ花橘の香をかげば昔の人の袖の香ぞする"
ANOTHER_ENDING = "五月待つ花橘の香をかげば昔の人の夢ぞ見えける"


@pytest.fixture
def ingest(starter, tmp_path, monkeypatch):
    monkeypatch.setenv("HONKA_REVIEWER", "tester")

    def write(name, header, rows):
        path = tmp_path / name
        path.parent.mkdir(exist_ok=True)
        with path.open("w", encoding="utf-8", newline="") as file:
            csv.writer(file).writerows([header.split(","), *rows])
        return path

    def load(rows, header="number,text", name="poems.csv", **options):
        return honka.ingest_files(write(name, header, rows), "mine", **options).loads[0]

    load.write = write
    return load


def numbered(texts):
    return list(enumerate(texts, 1))


def shown(db, column="poet"):
    return dict(
        db.execute(f"SELECT text, {column} FROM entry WHERE corpus = 'mine' AND {column} IS NOT NULL")
    )


def judged():
    return [(pair.borrower.id, pair.borrower.text) for pair in honka.pairs(verdict="honka")]


@pytest.mark.parametrize("replace", [False, True])
def test_details_and_verdicts_follow_a_renumbered_poem(starter, ingest, replace):
    ingest(numbered(T[:6]))
    ingest([(5, "某", 1201)], "number,poet,year", "details.csv")
    honka.review("mine:5", SOURCE, "honka")
    report = ingest(numbered([*T[:4], T[6], *T[4:6]]), replace=replace)
    assert (report.added, report.renumbered, report.removed) == (1, 2, 0)
    assert (shown(starter), shown(starter, "year")) == ({T[4]: "某"}, {T[4]: 1201})
    assert judged() == [("mine:6", T[4])]
    assert honka.verdicts()[0].borrower == "mine:6"

    with pytest.raises(honka.HonkaError, match="now number 6"):
        ingest([(5, "某", 1201)], "number,poet,year", "details.csv")


def test_twins_that_shift_together_keep_their_own_details(starter, ingest):
    ingest(numbered([T[0], T[1], T[1]]))
    ingest([(2, "甲"), (3, "乙")], "number,poet", "details.csv")
    ingest(numbered([T[2], T[0], T[1], T[1]]))
    poets = starter.execute("SELECT poet FROM entry WHERE corpus = 'mine' ORDER BY position").fetchall()
    assert poets == [(None,), (None,), ("甲",), ("乙",)]


@pytest.mark.parametrize("others", [[T[10]], [T[10], T[11]], [T[0], T[1], T[10]]])
def test_a_file_of_the_same_name_in_another_folder_overwrites_nothing(starter, ingest, others):
    ingest(numbered(T[:3]), name="x/poems.csv")
    with pytest.raises(honka.HonkaError, match="already another text"):
        ingest(numbered(others), name="y/poems.csv")
    assert shown(starter, "number") == {T[0]: "1", T[1]: "2", T[2]: "3"}


def test_a_poem_rewritten_in_its_own_file_takes_nothing_from_the_old_one(starter, ingest):
    ingest(numbered(T[:4]))
    assert ingest(numbered([T[10], *T[1:4]])).removed == 1
    honka.review("mine:2", SOURCE, "honka")
    rewritten = numbered([T[10], T[11], *T[2:4]])
    with pytest.raises(honka.HonkaError, match=r"mine:2.*1 verdict"):
        ingest(rewritten)
    ingest(rewritten, despite_verdicts=True)
    assert honka.pair("mine:2", SOURCE) is None
    assert honka.verdicts()[0].borrower == "mine:2 (removed)"


def test_an_unnumbered_poem_that_shares_four_lines_is_another_poem(starter, ingest):
    ingest([[T[0]], [T[1]], [TACHIBANA]], "text")
    report = ingest([[T[0]], [T[1]], [ANOTHER_ENDING]], "text")
    assert (report.added, report.updated, report.kept) == (1, 0, 1)


def test_a_poem_that_stands_again_in_a_second_file_keeps_both_numbers(starter, ingest):
    ingest(numbered(T[:3]))
    assert ingest([(4, T[0]), (5, T[5])], name="more.csv").added == 2


def test_a_file_says_nothing_of_the_columns_that_only_another_has(starter, ingest):
    full = [(n, poem.text, poem.kana, "某") for n, poem in numbered(POEMS[:4])]
    ingest(full, "number,text,kana,poet")
    files = (
        ingest.write("a.csv", "number,text,kana,poet", full[:2]),
        ingest.write("b.csv", "number,text", [(3, T[2]), (4, f"{T[3]}。")]),
    )
    honka.ingest_files(files, "mine")
    assert starter.execute(
        "SELECT DISTINCT poet, kana_given FROM entry WHERE corpus = 'mine'"
    ).fetchall() == [("某", True)]


def test_no_older_file_undoes_a_correction(starter, ingest, tmp_path):
    original = [(1, T[0], "誤"), (2, T[1], "乙")]
    ingest(original, "number,text,poet")
    ingest([(1, "正")], "number,poet", "details.csv")
    honka.export_corpus("mine", tmp_path / "export.csv")
    ingest([(1, "正々")], "number,poet", "details.csv")
    honka.ingest_files(tmp_path / "export.csv", "mine")
    assert ingest(original, "number,text,poet", replace=True).overruled == 1
    assert shown(starter)[T[0]] == "正々"

    ingest([(1, "正々")], "number,poet", "details.csv", undo=True)
    assert shown(starter)[T[0]] == "誤"


def test_a_correction_typed_into_an_export_replaces_the_earlier_one(starter, ingest):
    ingest([(1, T[0], "誤")], "number,text,poet")
    ingest([(1, "正")], "number,poet", "details.csv")
    ingest([(1, T[0], "正々")], "number,text,poet", "export.csv")
    ingest([(1, T[0], "誤")], "number,text,poet")
    assert shown(starter) == {T[0]: "正々"}


def test_removing_a_users_work_needs_consent_and_the_work_returns(starter, ingest, run):
    mine = [
        "九重のにほひなりせばさくらばな春知りそむるかひやあらまし",
        "夕されば野辺の松虫声たえて霜置きそむる深草の里",
    ]
    ingest(numbered([T[0], *mine]))
    ingest([(2, "某")], "number,poet", "details.csv")
    assert "1 filled-in detail" in run("remove", "mine").stderr
    honka.review("mine:3", SOURCE, "honka")
    shorter = ingest.write("poems.csv", "number,text", [(1, T[0])])
    assert "--yes" in run("ingest", shorter, "--corpus", "mine", "--replace").stderr
    assert run("ingest", shorter, "--corpus", "mine", "--replace", "--yes").exit_code == 0
    honka.remove("mine")

    corrected = [text.replace("にほひ", "にをひ").replace("たえて", "さえて") for text in reversed(mine)]
    ingest(numbered(corrected), name="again.csv")
    assert shown(starter) == {corrected[1]: "某"}
    assert judged() == [("mine:1", corrected[0])]


def test_a_renumbered_pair_is_not_new_again(starter, ingest):
    texts = [
        "九重のにほひなりせばさくらばな春知りそむるかひやあらまし",
        "夕されば野辺の松虫声たえて霜置きそむる深草の里",
    ]
    ingest(numbered(texts), year=1300)
    honka.scan(jobs=1)
    ingest(numbered([ANOTHER_ENDING, *texts]))
    honka.scan(jobs=1)
    assert not honka.pair("mine:2", "kokin:49").new
    assert honka.pair("mine:1", "kokin:139").new


def test_a_possible_variant_is_offered_and_a_verdict_joins_or_parts(starter, ingest, run):
    found = honka.search(ANOTHER_ENDING)
    assert (found.poem, found.results[0].id, found.results[0].evidence.possible_variant) == (
        None,
        "kokin:139",
        True,
    )
    ingest(numbered([ANOTHER_ENDING, TACHIBANA]), year=1300)
    honka.scan(jobs=1)
    assert honka.pair("mine:1", "kokin:139").relation == "variant"

    honka.review("mine:1", "kokin:139", "異伝")
    assert set(honka.poem("kokin:139").also_in) == {"mine:1", "mine:2"}
    assert "kokin:139" not in [result.id for result in honka.search("mine:1").results]
    assert (
        json.loads(run("pairs", "--verdict", "variant", "--format", "jsonl").stdout)["borrower"] == "mine:1"
    )
    honka.review("mine:1", "kokin:139", "honka", reviewer="乙")
    assert honka.poem("kokin:139").also_in == ("mine:2",)
    honka.undo_review(reviewer="乙")
    assert "mine:1" in honka.poem("kokin:139").also_in
    honka.undo_review("mine:1", "kokin:139")
    assert honka.poem("kokin:139").also_in == ("mine:2",)

    honka.review("mine:2", "kokin:139", "honka")
    assert honka.poem("kokin:139").also_in == ()
    assert honka.search("mine:2").results[0].id == "kokin:139"
    ingest([(3, TACHIBANA)], name="third.csv")
    assert "kokin:139" not in honka.poem("mine:2").also_in
    assert honka.pair("mine:2", "kokin:139").verdict == "honka"


def test_many_identical_poems_hide_no_source(starter, ingest):
    query = "九重のにほひなりせばさくらばな春知りそむるかひやあらまし"
    ingest(numbered([query] * 600))
    assert honka.search(query).results[0].id == "kokin:49"
    honka.scan(jobs=1)
    assert honka.pair("mine:600", "kokin:49").score > 0.1


def replies(db):
    return dict(
        db.execute(
            "SELECT r.text, p.text FROM poems r JOIN poems p ON p.id = r.reply_to WHERE r.corpus = 'mine'"
        )
    )


def test_a_reply_follows_the_poem_that_it_answers(starter, ingest, tmp_path):
    ingest([(1, T[0], ""), (2, T[1], 1), (3, T[2], ""), (4, T[3], "")], "number,text,reply_to")
    ingest([(4, 3)], "number,reply_to", "details.csv")
    expected = {T[1]: T[0], T[3]: T[2]}
    ingest(numbered([T[4], *T[:4]]))
    assert replies(starter) == expected
    with pytest.raises(honka.HonkaError, match="now number 5"):
        ingest([(4, 3)], "number,reply_to", "details.csv")

    ingest(numbered([T[4], T[5], T[1], T[6], T[3]]), replace=True)
    assert replies(starter) == {}
    honka.export_corpus("mine", tmp_path / "out.csv")
    assert "#" not in (tmp_path / "out.csv").read_text(encoding="utf-8")
    ingest(numbered([T[2], T[0], T[1], T[3]]), replace=True)
    assert replies(starter) == expected

    ingest(numbered([T[2], T[0], T[1]]), replace=True, despite_verdicts=True)
    ingest(numbered([T[0], T[1], T[2]]))
    ingest(numbered(T[:4]))
    assert replies(starter) == expected


def test_a_table_for_the_new_numbers_may_give_a_new_poem_the_same_poet(starter, ingest):
    ingest(numbered(T[:3]))
    ingest([(n, "某") for n in (1, 2, 3)], "number,poet", "details.csv")
    ingest(numbered([T[3], *T[:3]]))
    with pytest.raises(honka.HonkaError, match="now number 2"):
        ingest([(n, "某") for n in (1, 2, 3)], "number,poet", "details.csv")
    ingest([(n, "某") for n in (1, 2, 3, 4)], "number,poet", "details.csv")
    assert shown(starter) == dict.fromkeys(T[:4], "某")


def test_a_span_and_its_year_change_together(starter, ingest):
    ingest([(1, T[0], "1200-1213")], "number,text,year")
    ingest([(1, "1209-1250")], "number,year", "details.csv")
    assert ingest([(1, 1250)], "number,year", "details.csv", undo=True).updated == 0
    assert ingest([(1, T[0], "1200-1213")], "number,text,year").overruled == 1
    ingest([(1, T[0], "1210-1213")], "number,text,year")
    assert (shown(starter, "year"), shown(starter, "date")) == ({T[0]: 1213}, {T[0]: "1210-1213"})


def test_an_old_export_of_the_catalogue_fills_in_only_its_edits(starter, ingest, tmp_path):
    export = tmp_path / "kokin.csv"
    honka.export_corpus("kokin", export)
    export.write_text(export.read_text(encoding="utf-8").replace("在原元方", "別の人"), encoding="utf-8")
    honka.ingest_files(ingest.write("details.csv", "id,poet", [("kokin:49", "某")]))
    assert honka.ingest_files(export).loads[0].overruled == 1
    assert (honka.poem("kokin:49").poet, honka.poem("kokin:1").poet) == ("某", "別の人")
    assert {value for (value,) in starter.execute("SELECT value FROM filled_detail")} == {"某", "別の人"}


def test_a_filter_of_pairs_counts_no_haiku_in_its_range(starter, ingest):
    ingest(numbered(["箱根路をわが越えくれば伊豆の海や沖の小島に波の寄る見ゆ"]))
    assert f"1 of the {len(honka.sql('SELECT id FROM poems'))} poems" in honka.poet_filter_note(poet="定家")


def test_a_poem_names_only_its_earliest_copies(starter, ingest):
    ingest(numbered([TACHIBANA] * (MOST_COPIES + 10)), year=1300)
    last = f"mine:{MOST_COPIES + 10}"
    assert honka.poem(last).also_in == ("kokin:139", *(f"mine:{n}" for n in range(1, MOST_COPIES)))
    assert len(honka.poem_details("kokin:139").copies) == MOST_COPIES
    assert TACHIBANA not in [found.poem.text for found in honka.similar(last)]


@pytest.mark.parametrize("name", ["out.csv", "out.xml"])
def test_a_copy_of_a_corpus_does_not_take_over_its_name(starter, ingest, tmp_path, name):
    ingest(numbered(T[:2]))
    honka.export_corpus("mine", tmp_path / name)
    honka.ingest_files(tmp_path / name, "backup")
    honka.remove("mine")
    assert ingest(numbered(T[:2])).corpus == "mine"
