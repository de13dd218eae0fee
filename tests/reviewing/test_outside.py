import csv
import io
import json
from dataclasses import fields

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from kanjize import number2kanji
from python_calamine import CalamineWorkbook

import honka
from honka.reviewing.outside import source_key
from honka.schema.connection import connect

POEMS = [
    "さむしろに衣かたしき幾夜へぬ誰を待つらむ宇治の川長",
    "九重のにほひなりせばさくらばな春知りそむるかひやあらまし",
]


@pytest.fixture
def load(starter, tmp_path):
    def load(poems, **options):
        rows = "".join(f"{number},{text}\n" for number, text in enumerate(poems, 1))
        (tmp_path / "mine.csv").write_text(f"number,text\n{rows}", encoding="utf-8")
        honka.ingest_files(tmp_path / "mine.csv", "mine", year=1300, **options)

    load(POEMS)
    return load


def held(borrower=None, **selection):
    return [
        (each.borrower.id, each.source, [(opinion.author, opinion.verdict) for opinion in each.opinions])
        for each in honka.outside_sources(borrower, **selection)
    ]


@settings(derandomize=True, deadline=None, max_examples=50)
@given(st.integers(1, 9998), st.sampled_from(["{} {}", "『{}』{}番歌", "{}・{}", "（{}{}）"]))
def test_a_citation_is_the_same_however_its_number_is_written(number, style):
    digits = [
        str(number).translate(str.maketrans("0123456789", each))
        for each in ("０１２３４５６７８９", "〇一二三四五六七八九")
    ]
    keys = {
        source_key(style.format("古今六帖", each), None) for each in (number, *digits, number2kanji(number))
    }
    assert (
        keys == {source_key(f"古今六帖{number}", "any words")} != {source_key(f"古今六帖{number + 1}", None)}
    )


@pytest.mark.parametrize("work", ["白氏文集", "白氏文集 巻十二", "白氏文集 巻第12", "白氏文集 巻 12"])
def test_two_lines_of_one_work_are_two_sources(work):
    assert (
        source_key(work, "天長地久有時尽")
        == source_key(work, "天長地久、有時尽。")
        != source_key(work, "梨花一枝春帯雨")
    )


def test_each_author_keeps_one_opinion_and_undo_restores_the_one_before(load):
    honka.add_outside_source("mine:1", "古今六帖 423", text="ある歌", commentary="甲注", reviewer="A")
    honka.add_outside_source("mine:1", "古今六帖四二三", "参考歌", commentary="乙注", reviewer="A")
    own = honka.add_outside_source("mine:1", "古今六帖 423", "rejected", reviewer="A")
    later = honka.add_outside_source("mine:1", "古今六帖 423", "unsure", commentary="甲注", reviewer="B")
    assert held() == [
        ("mine:1", "古今六帖 423", [("乙注", "related"), ("A", "rejected"), ("甲注", "unsure")])
    ]
    with pytest.raises(honka.HonkaError, match="may take back"):
        honka.undo_outside_source(own.number, reviewer="B")
    honka.undo_outside_source(later.number)
    [source] = honka.outside_sources("mine:1")
    assert source.disputed and source.text == "ある歌" and source.opinions[0].verdict == "honka"
    assert len(honka.outside_verdicts("mine:1")) == 4 and not honka.outside_verdicts("mine:2")
    assert held(reviewer="乙注", verdict="related", borrowers="mine") == held()
    assert not held(reviewer="丙注") + held(within="kokin") + held(min_score=0.1) + held(borrowers="kokin")
    assert [row["author"] for row in honka.sql("SELECT author FROM outside_sources ORDER BY number")] == [
        "甲注",
        "乙注",
        "A",
    ]


def test_it_follows_the_text_is_protected_and_is_in_a_backup(load, tmp_path):
    honka.add_outside_source("mine:1", "古今六帖 423", reviewer="A")
    load(POEMS[::-1])
    assert [each[0] for each in held()] == ["mine:2"]
    for remove in (lambda: load(POEMS[1:], replace=True), lambda: honka.remove("mine")):
        with pytest.raises(honka.HonkaError, match="1 verdict"):
            remove()
    honka.remove("mine", despite_verdicts=True)
    assert held() == []
    load(POEMS)
    honka.dump_database(tmp_path / "dump")
    honka.undo_outside_source(1)
    honka.restore_database(tmp_path / "dump", replace=True)
    assert held() == [("mine:1", "古今六帖 423", [("A", "honka")])]


def test_it_counts_for_copies_and_names_a_source_that_is_loaded_later(load, tmp_path):
    honka.add_outside_source("mine:1", "六帖抄 2", reviewer="A")
    (tmp_path / "other.txt").write_text(f"{POEMS[0]}\n{POEMS[1]}", encoding="utf-8")
    honka.ingest_files(tmp_path / "other.txt", "rokujo", title="六帖抄")
    assert [each.loaded_as for each in honka.outside_sources("rokujo:1")] == ["rokujo:2"]
    with pytest.raises(honka.HonkaError, match="is loaded, as rokujo:2"):
        honka.add_outside_source("mine:1", "六帖抄 2")


def test_the_command_line_records_lists_and_shows_it(load, run):
    added = run("outside", "add", "mine:2", "白氏文集", "--text", "=春風", "--commentary", "甲注")
    assert "number 1" in added.stdout
    assert "白氏文集  =春風  (甲注: honka)" in run("show", "mine:2").stdout
    assert "白氏文集 =春風 (甲注)" in run("search", POEMS[1], "--top", "1").stderr
    assert (
        json.loads(run("show", "mine:2", "--format", "jsonl").stdout)["outside_sources"][0]["source_text"]
        == "=春風"
    )
    [row] = csv.DictReader(io.StringIO(run("outside", "list", "--format", "csv").stdout))
    assert (row["source_text"], row["citation"]) == ("'=春風", "甲注")
    assert run("outside", "undo", 1).exit_code == 0 and not run(
        "search", POEMS[1], "--top", "1"
    ).stderr.count("白氏")
    assert "白氏文集" in run("outside", "list", "--history").stdout
    for arguments in (
        ["undo", 1],
        ["undo", 10**30],
        ["add", "mine:9", "白氏文集"],
        ["add", "mine:1", " "],
        ["add", "mine:1", "a\0"],
    ):
        assert run("outside", *arguments).exit_code == 1


def test_a_table_is_recorded_whole_once_and_never_over_a_later_word(load, run, tmp_path):
    table = tmp_path / "典拠.csv"
    rows = "本歌取り,典拠,典拠本文,判定,注釈書\nmine:1,古今六帖 423,,,甲注\nmine:2,白氏文集,春風,参考歌,\n"
    table.write_text(rows + "mine:3,論語,,,\n", encoding="cp932")
    assert "line 4" in run("outside", "load", table).stderr and held() == []
    table.write_text(rows, encoding="cp932")
    assert honka.import_sources(table, commentary="乙注").changed == 2
    assert held("mine:2") == [("mine:2", "白氏文集", [("乙注", "related")])]
    honka.add_outside_source("mine:1", "古今六帖423", "rejected", commentary="甲注")
    again = honka.import_sources(table, commentary="乙注")
    assert (again.changed, again.unchanged, len(again.outdated)) == (0, 1, 1)
    table.write_text(run("outside", "list", "--format", "csv").stdout, encoding="utf-8")
    assert honka.import_sources(table).unchanged == 2


def test_a_commentarys_opinion_on_a_loaded_pair_stands_beside_the_reviewers(load, run):
    pair = ("mine:1", "kokin:689")
    run("review", *pair, "honka", "--by", "A")
    assert "by 甲注" in run("review", *pair, "related", "--by", "A", "--commentary", "甲注").stdout
    assert [(each.author, each.verdict) for each in honka.pair(*pair).opinions] == [
        ("A", "honka"),
        ("甲注", "related"),
    ]
    run("review", "--undo", *pair, "--by", "A", "--commentary", "甲注")
    assert [each.author for each in honka.pair(*pair).opinions] == ["A"]
    assert "dates speak against" in run("review", *pair[::-1], "honka").stderr


def test_a_commentarys_table_may_mix_loaded_sources_with_others_and_is_taken_back_whole(load, tmp_path):
    table = tmp_path / "注.csv"
    table.write_text("borrower,source\nmine:1,古今六八九\nmine:1,古今六帖 423\n", encoding="utf-8")
    for undo in (False, True, False):
        assert honka.import_sources(table, commentary="甲注", undo=undo).changed == 2
        assert len(held()) == honka.count_pairs(reviewer="甲注") == (0 if undo else 1)


def test_every_filter_of_pairs_can_be_asked_of_outside_sources(load):
    honka.add_outside_source("mine:1", "古今六帖 423")
    by_word = {"book": "love", "score": 0.5, "poet": "貫之", "relation": "honka", "verdict": "honka"}
    by_word |= {"direction": "forward", "kind": "borrowing", "reviewer": "A", "scan": None}
    by_word |= dict.fromkeys(("corpus", "borrowers", "within"), "mine")
    by_word |= dict.fromkeys(("poem", "borrower", "source"), "mine:1")
    every = {each.name: by_word.get(each.name.rpartition("_")[2], True) for each in fields(honka.Selection)}
    assert honka.outside_sources(**every) == []


def test_a_table_of_pairs_or_of_a_search_holds_them_too(load, run, tmp_path):
    honka.review("mine:1", "kokin:689", "honka")
    honka.add_outside_source("mine:1", "古今六帖 423", commentary="甲注")
    for at, command in enumerate((["pairs", "--borrowers", "mine"], ["search", "mine:1", "--top", "1"])):
        assert run(*command, "--output", tmp_path / f"{at}.xlsx").exit_code == 0
        _, loaded, outside = (
            CalamineWorkbook.from_path(tmp_path / f"{at}.xlsx")
            .get_sheet_by_index(0, load_merged_cells=False)
            .to_python()
        )
        assert "kokin:689" in loaded and "古今六帖 423" in outside and "honka" in outside
    assert "`honka outside list`" in run("pairs").stderr
    assert "outside" not in run("pairs", "--kind", "quotation").stderr


def test_taking_a_table_back_leaves_what_you_had_said_yourself(load, tmp_path):
    honka.review("mine:1", "kokin:689", "honka", reviewer="甲", note="二句を取る")
    honka.review("mine:2", "kokin:49", "related", reviewer="甲", note="初句のみ")
    honka.add_outside_source("mine:1", "古今六帖 423", reviewer="甲", note="孫引き")
    table = tmp_path / "sources.csv"
    rows = "borrower,source\nmine:1,kokin:689\nmine:2,kokin:49\nmine:1,古今六帖 423\nmine:2,古今六帖 5\n"
    table.write_text(rows, encoding="utf-8")
    assert honka.import_sources(table, reviewer="甲").changed == 2
    assert honka.import_sources(table, reviewer="甲", undo=True).changed == 2
    standing = [(each.verdict, each.note) for each in honka.verdicts() if not each.undone_at]
    assert standing == [("honka", "二句を取る"), ("related", "初句のみ")]
    assert held() == [("mine:1", "古今六帖 423", [("甲", "honka")])]


@pytest.mark.parametrize("commentary", [None, "甲注"])
def test_taking_a_table_back_leaves_the_same_verdicts_from_a_hand_or_another_file(load, tmp_path, commentary):
    author = {"reviewer": "甲", "commentary": commentary}
    honka.review("mine:1", "kokin:689", "honka", **author)
    honka.add_outside_source("mine:1", "古今六帖 423", **author)
    first = "borrower,source\nmine:2,kokin:49\nmine:2,古今六帖 5\n"
    (tmp_path / "first.csv").write_text(first, encoding="utf-8")
    second = first + "mine:1,kokin:689\nmine:1,古今六帖 423\nmine:2,kokin:53\nmine:2,古今六帖 6\n"
    (tmp_path / "second.csv").write_text(second, encoding="utf-8")
    for name in ("first.csv", "second.csv"):
        assert honka.import_sources(tmp_path / name, **author).changed == 2
    undone = honka.import_sources(tmp_path / "second.csv", undo=True, **author)
    assert (undone.changed, undone.unchanged) == (2, 0)
    assert [("first.csv" in each, "by hand" in each) for each in undone.outdated] == [
        (True, False),
        (False, True),
    ] * 2
    every = [*honka.verdicts(), *honka.outside_verdicts()]
    assert [each.source for each in every if each.undone_at] == ["kokin:53", "古今六帖 6"]


@pytest.mark.parametrize(("language", "name"), [("en", "a.xlsx"), ("ja", "a.xlsx"), ("ja", "a.csv")])
def test_the_list_loads_back(load, run, monkeypatch, tmp_path, language, name):
    def opinions():
        return [
            (each.borrower.id, each.source, each.text, said.verdict, said.citation, said.reviewer, said.note)
            for each in honka.outside_sources()
            for said in each.opinions
        ]

    monkeypatch.setenv("HONKA_LANG", language)
    honka.add_outside_source("mine:1", "古今六帖 423", text="ある歌", commentary="甲注", reviewer="A")
    honka.add_outside_source("mine:1", "古今六帖 423", "related", reviewer="B", note="初句\nのみ")
    honka.add_outside_source("mine:2", "白氏文集", "unsure", text="=春風", commentary="乙注", reviewer="B")
    before = opinions()
    assert run("outside", "list", "--output", tmp_path / name).exit_code == 0
    assert honka.import_sources(tmp_path / name).unchanged == 3
    with connect() as db:
        db.execute("DELETE FROM outside_verdict")
    assert honka.import_sources(tmp_path / name).changed == 3 and opinions() == before
