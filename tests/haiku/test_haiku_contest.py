import csv
import json

import pytest
from python_calamine import CalamineWorkbook

import honka

pytestmark = pytest.mark.usefixtures("module_starter")

FRESH, ALIKE = "校庭に白線引いて秋の風", "校庭に白線引けば秋の風"
TABLE = [
    ["番号", "応募句", "作者", "読み", "学年"],
    ["A1", FRESH, "山田花子", "", "三年"],
    ["A2", "古池や蛙飛び込む水の音", "=SUM(A1)", "", "一年"],
    ["A3", "hello world", "佐藤", "", ""],
    ["A4", ALIKE, "鈴木一郎", "こうていに はくせんひけば あきのかぜ", "二年"],
]


@pytest.fixture
def table(tmp_path):
    with (tmp_path / "entries.csv").open("w", encoding="cp932", newline="") as stream:
        csv.writer(stream).writerows(TABLE)
    return tmp_path / "entries.csv"


def test_entries_are_set_against_the_corpus_and_each_other(table):
    contest = honka.check_contest(table)
    first, copied, last = contest.entries
    assert (first.poet, first.extra, first.check.ok) == ("山田花子", {"学年": "三年"}, True)
    assert [(near.id, near.poet) for near in first.check.similar_entries] == [
        (f"entry:{last.position}", "鈴木一郎")
    ]
    assert copied.check.nearest.poet == "松尾芭蕉" and not copied.check.ok
    assert len(contest.unchecked) == 1 and "line 4" in contest.unchecked[0]
    assert (contest.passing, contest.alike) == (2, 2)


@pytest.mark.parametrize(
    "lines",
    [
        [f"1. {FRESH}　山田花子", "", f"2. {ALIKE}　鈴木一郎"],
        [f"1\t{FRESH}\t山田花子", f"2\t{ALIKE}\t鈴木一郎"],
        ["作者\t俳句\t番号", f"山田花子\t{FRESH}\t1", f"鈴木一郎\t{ALIKE}\t2"],
    ],
)
def test_a_list_as_it_is_pasted(lines):
    entries = honka.check_contest(lines).entries
    assert [(entry.number, entry.check.text, entry.poet) for entry in entries] == [
        ("1", FRESH, "山田花子"),
        ("2", ALIKE, "鈴木一郎"),
    ]


@pytest.mark.parametrize("haiku", [FRESH, "校庭に 白線引いて 秋の風", "校庭に白線引いて 秋の風"])
def test_a_name_in_kana_is_no_part_of_the_haiku(haiku):
    names = ["ゆうこ", "山田 さくら"] if haiku.count(" ") != 1 else []
    entries = honka.check_contest([haiku, *(f"{haiku}　{name}" for name in names)]).entries
    assert [(entry.check.text, entry.poet) for entry in entries] == [(haiku, name) for name in (None, *names)]


def test_too_many_entries_are_refused():
    with pytest.raises(honka.HonkaError, match="more than 2 entries"):
        honka.check_contest([FRESH] * 3, most=2)


def test_the_table_keeps_every_row(table, run, tmp_path):
    result = run("haiku", "contest", str(table), "--output", str(tmp_path / "results.xlsx"))
    assert result.exit_code == 1 and "line 4" in result.stderr
    header, *rows = (
        CalamineWorkbook.from_path(tmp_path / "results.xlsx")
        .get_sheet_by_index(0, load_merged_cells=False)
        .to_python()
    )
    cells = [dict(zip(header, row, strict=True)) for row in rows[:4]]
    assert [row["result"] for row in cells] == ["passes", "fails", "passes", "not checked"]
    assert cells[1]["poet"] == "=SUM(A1)" and "松尾芭蕉" in cells[1]["near copy in the corpus"]
    assert (
        f"No. A4 {ALIKE} 鈴木一郎" in cells[0]["near copies among the entries"] and cells[0]["学年"] == "三年"
    )


def test_entries_as_json_lines(table, run):
    printed = run("haiku", "contest", str(table), "--format", "jsonl").stdout.splitlines()
    assert [json.loads(line)["id"] for line in printed] == ["entry:1", "entry:2", "entry:3"]


def test_a_corrected_reading_finds_the_near_copy():
    text, kana = "旧沼や河津跳込む水乃響", "ふるいけや かわずとびこむ みずのおと"
    assert honka.similar_haiku(text, 1).results[0].distance > 0
    [near] = honka.similar_haiku(text, 1, kana=kana).results
    assert (near.kana_distance, near.poet) == (0, "松尾芭蕉")


def test_a_list_of_kigo_loads_back_as_a_saijiki(run, tmp_path):
    listed = honka.list_kigo("時雨", "winter", "天文")
    run(
        "haiku", "kigo", "時雨", "--season", "winter", "--category", "天文", "-o", str(tmp_path / "kigo.xlsx")
    )
    try:
        assert honka.load_saijiki(tmp_path / "kigo.xlsx") == len(listed) > 1
    finally:
        honka.remove_saijiki("kigo")


def test_a_contest_is_exported_from_python(table, tmp_path):
    assert honka.export_table(honka.check_contest(table), tmp_path / "results.csv", language="ja") == 4
    assert "山田花子" in (tmp_path / "results.csv").read_text(encoding="utf-8-sig")
