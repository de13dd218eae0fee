import json

import pytest

from honka.errors import HonkaError
from honka.tables.table import read_table
from tests.ingest.formats.samples import HAIKU, LINES, SPACED, A, B, opendocument, workbook

CLEAN = f"number,text,poet\n1,{A},天智天皇\n2,{B},持統天皇\n"
EXPECTED = [("1", A, "天智天皇"), ("2", B, "持統天皇")]
OBJECTS = [{"number": int(number), "text": text, "poet": poet} for number, text, poet in EXPECTED]
ROWS = [["番号", "和歌", "作者"], [1.0, A, "天智天皇"], [2, B, "持統天皇"]]


def poems(document):
    assert document.faults == []
    return [(record.number, record.text, record.poet) for record in document.records]


SAVED = {
    "semicolons": CLEAN.replace(",", ";"),
    "tabs": CLEAN.replace(",", "\t"),
    "excel hint": "sep=;\n" + CLEAN.replace(",", ";"),
    "bom and crlf": "\ufeff" + CLEAN.replace("\n", "\r\n"),
    "cr": CLEAN.replace("\n", "\r"),
    "title": "和歌,,\n2024年版,,\n\n" + CLEAN,
    "empty rows and columns": "\n,,,,\n" + "".join(f",{line},\n,,,,\n" for line in CLEAN.splitlines()),
    "padded": CLEAN.replace(",", " , "),
    "quoted and padded": CLEAN.replace(A, f' "{A}" '),
    "header case and width": CLEAN.replace("number,text,poet", "Ｎｏ．, Poem_Text ,AUTHOR"),
    "japanese headers": CLEAN.replace("number,text,poet", "歌番号,本　文,詠み人（表記）"),
    "joined files": f"number,text,poet\n1,{A},天智天皇\n\ufeffnumber,text,poet\n2,{B},持統天皇\n",
    "numbers": CLEAN.replace("1,", "１.0,").replace("2,", "0002,"),
    "id for number": CLEAN.replace("number", "id"),
    **{encoding: CLEAN.encode(encoding) for encoding in ("cp932", "euc_jp", "utf-16")},
}


@pytest.mark.parametrize("name", ["poems.csv", "poems.txt"])
@pytest.mark.parametrize("content", SAVED.values(), ids=SAVED)
def test_a_table_reads_the_same_however_it_was_saved(read, content, name):
    assert poems(read(content, name)) == EXPECTED


@pytest.mark.parametrize(
    "value",
    [
        OBJECTS,
        {"title": "歌集", "tags": ["古典"], "data": {"poems": OBJECTS}},
        {str(each["number"]): {"text": each["text"], "poet": each["poet"]} for each in OBJECTS},
        {key: [each[key] for each in OBJECTS] for key in OBJECTS[0]},
        {key: {str(at): each[key] for at, each in enumerate(OBJECTS)} for key in OBJECTS[0]},
        {"columns": ROWS[0], "index": [0, 1], "data": ROWS[1:]},
        ROWS,
        [{**each, "poet": {"name": each["poet"]}} for each in OBJECTS],
    ],
)
def test_json_in_each_common_shape(read, value):
    assert poems(read(json.dumps(value), "poems.json")) == EXPECTED


def test_json_lines_and_single_values(read):
    assert poems(read("\n\n".join(map(json.dumps, OBJECTS)), "poems.jsonl")) == EXPECTED
    assert poems(read(json.dumps(OBJECTS[0]), "poems.jsonl")) == EXPECTED[:1]
    assert poems(read(json.dumps([A, B]), "poems.json")) == [(None, A, None), (None, B, None)]
    assert poems(read(json.dumps([{"lines": LINES[0]}]), "poems.json")) == [(None, SPACED[0], None)]
    assert poems(read(json.dumps({"lines": LINES[0], "kana": LINES[0]}), "poems.json"))[0][1] == SPACED[0]


def test_json_faults_name_their_line(read):
    [fault] = read(json.dumps([OBJECTS[0], {"number": 2, "text": ""}], indent=1), "poems.json").faults
    assert "line 7: the text is empty" in fault
    [fault] = read(json.dumps(OBJECTS[0]) + "\n{broken\n", "poems.jsonl").faults
    assert "line 2: this is not valid JSON" in fault
    [fault] = read(f'[{{"text": "{A}"}},\n{{"text": "{A}", "text": "{B}"}}]', "poems.json").faults
    assert "line 2: the key 'text' is given twice" in fault


def test_a_workbook_gives_the_one_sheet_with_poems(read):
    sheets = {"凡例": [["この本について"]], "歌": [["百人一首"], [], *ROWS], "控え": ROWS}
    document = read(workbook(sheets, hidden=["控え"]), "poems.xlsx")
    assert poems(document) == EXPECTED
    assert document.records[0].place.endswith("sheet 歌, row 4")


def test_several_sheets_of_poems_need_a_choice(read):
    book = workbook({"春": ROWS[:2], "夏": [ROWS[0], ROWS[2]]})
    with pytest.raises(HonkaError, match=r"春, 夏.*sheet="):
        read(book, "poems.xlsx")
    assert poems(read(book, "poems.xlsx", sheet="all")) == EXPECTED
    assert (
        poems(read(book, "poems.xlsx", sheet="夏"))
        == poems(read(book, "poems.xlsx", sheet="2"))
        == EXPECTED[1:]
    )
    with pytest.raises(HonkaError, match="no sheet 秋"):
        read(book, "poems.xlsx", sheet="秋")


def test_merged_cells_and_ditto_marks_repeat_the_poet(read):
    merged = workbook({"歌": [*ROWS[:2], [2, B]]}, '<mergeCells><mergeCell ref="C2:C3"/></mergeCells>')
    for document in (read(merged, "poems.xlsx"), read(CLEAN.replace("持統天皇", "〃"))):
        assert [record.poet for record in document.records] == ["天智天皇"] * 2


@pytest.mark.parametrize(
    ("header", "row"),
    [
        ("初句,二句,三句,四句,結句", ",".join(LINES[0])),
        ("上の句,下の句", SPACED[0].replace("あらみ ", "あらみ,")),
    ],
)
def test_a_poem_over_several_columns(read, header, row):
    assert poems(read(f"{header}\n{row}\n")) == [(None, SPACED[0], None)]


def test_haiku_columns_imply_the_form(read):
    [record] = read(f"俳句,季語,季節\n{HAIKU[0]},蛙,春\n").records
    assert (record.form, record.kigo, record.season) == ("haiku", "蛙", "春")
    assert read(f"text,kigo\n{HAIKU[0]},蛙\n").records[0].form == "haiku"
    with pytest.raises(HonkaError, match='form="haiku"'):
        read("\n".join(["text", *HAIKU]))
    assert read("上五,中七,下五\n古池や,蛙飛び込む,水の音\n").records[0].form == "haiku"


def test_a_gloss_in_the_header_tells_text_from_kana(read):
    [record] = read(f"和歌（かな）,和歌（漢字）\nあきのたの,{A}\n").records
    assert (record.text, record.kana) == (A, "あきのたの")


def test_columns_can_be_mapped_by_header_or_number_and_joined(read):
    content = CLEAN.replace("text", "Gedicht")
    assert poems(read(content, columns={"text": "gedicht"})) == EXPECTED
    assert (
        poems(read(CLEAN.partition("\n")[2], columns={"number": "1", "text": "2", "poet": "3"})) == EXPECTED
    )
    assert read("b,a\n白妙の,春過ぎて\n", columns={"text": "a+b"}).records[0].text == "春過ぎて 白妙の"
    assert read(CLEAN, columns={"ignore": "poet+1"}).records[0].number is None


def test_a_lone_column_needs_no_header(read):
    assert poems(read(f"百人一首\n{A}\n\n{B}\n")) == [(None, A, None), (None, B, None)]


def test_a_table_of_details_keeps_the_corpus_of_each_id(read):
    document = read("id,poet\nkokin:49,紀貫之\n新古今集 245,俊成女\n50,よみ人しらず\n")
    assert poems(document) == [("49", None, "紀貫之"), ("245", None, "俊成女"), ("50", None, "よみ人しらず")]
    assert document.corpus_of == {0: "kokin", 1: "新古今集"}


@pytest.mark.parametrize(
    ("content", "options", "message"),
    [
        (CLEAN.replace("text", "Gedicht"), {}, '"text": "Gedicht"'),
        (CLEAN.partition("\n")[2], {}, "line 1: found .* columns="),
        (f"歌,本文\n{A},{B}\n", {}, "line 1: columns 1 .* and 2 .* could both be the text"),
        (CLEAN, {"columns": {"text": "詠草"}}, "no column '詠草'"),
        (CLEAN, {"columns": {"text": "9"}}, "no column '9'"),
        (CLEAN, {"columns": {"txet": "text"}}, "no field 'txet'"),
        ("poet,year\n紀貫之,905\n", {}, "needs ids or numbers"),
        ("number,text\n", {}, "holds no poem"),
        ("", {}, "is empty"),
        (CLEAN, {"encoding": "rot13"}, "is no encoding"),
        (b"%PDF-1.7\x00\xff\xfe\x81", {}, "is not text"),
        (b"PK\x03\x04broken", {}, "cannot be read as a workbook"),
    ],
)
def test_an_unclear_file_is_refused_with_the_fix(read, content, options, message):
    with pytest.raises(HonkaError, match=message):
        read(content, **options)


@pytest.mark.parametrize(
    ("row", "message"),
    [
        ("3,,紀貫之", "the text is empty"),
        ("3,人はいさ,心も知らず,紀貫之", "'紀貫之' stands beyond the last column"),
        ('3,"人はいさ,紀貫之', "is not closed"),
        ("3,see above,紀貫之", "is not Japanese"),
        ("3,人はいさ\ufffd,紀貫之", "wrong encoding"),
        ("3月1日,人はいさ,紀貫之", "a spreadsheet changed it"),
        ("1.003,人はいさ,紀貫之", "thousands separator"),
        ("合計,,", "cannot be a poem's number"),
    ],
)
def test_a_bad_row_is_named_by_its_line(read, row, message):
    document = read(CLEAN.replace(A, f'"{A[:4]}\n{A[4:]}"') + row + "\n")
    [fault] = document.faults
    assert "poems.csv, line 5: " in fault
    assert message in fault
    assert len(document.records) == 2


def test_any_table_can_be_read_by_its_own_headers(write):
    path = write('Gold set\nQuery\tSource IDs\n"花"の色\t\'=1\n\n月\tkokin:2\textra\n', "gold.tsv")
    rows = iter(read_table(path, {"query": [], "sources": ["source ids"]}, required=["sources"]))
    row = next(rows)
    assert (row.line, row.get("query"), row.get("sources")) == (3, '"花"の色', "=1")
    with pytest.raises(HonkaError, match="line 5: 'extra'"):
        next(rows)
    with pytest.raises(HonkaError, match="no column verdict"):
        read_table(path, {"query": [], "verdict": []}, required=["verdict"])


def test_a_list_of_poems_beside_other_keys_is_not_one_poem(read):
    document = read(json.dumps({"title": "集", "author": "某", "poems": [A, B]}), "poems.json")
    assert [record.text for record in document.records] == [A, B]


def test_poems_grouped_in_json_take_what_their_group_says(read):
    books = [{"id": 1, "book": "秋", "poems": [OBJECTS[0]]}, {"id": 2, "book": "夏", "poems": [OBJECTS[1]]}]
    document = read(json.dumps({"books": books}), "poems.json")
    assert poems(document) == EXPECTED
    assert [record.book for record in document.records] == ["秋", "夏"]
    assert "nested list" in read(json.dumps([{"text": [{"ja": A}]}]), "poems.json").faults[0]


def test_a_title_that_names_a_field_is_not_the_header_and_a_poem_is_no_title(read):
    assert poems(read(f"作者,山田\n和歌\n{A}\n")) == [(None, A, None)]
    assert poems(read(f"和歌\n本文,備考\n{A},初句に異同あり\n")) == [(None, A, None)]
    assert "line 1: " in read(f"{A}\n歌\n{B}\n").faults[0]


def test_a_heading_among_numbered_poems_is_a_bad_row(read):
    assert "line 4: '恋歌一' looks like a heading" in read(CLEAN + ",恋歌一,\n").faults[0]


def test_numbers_that_restart_can_be_joined_to_their_book(read):
    document = read(f"巻,番号,和歌\n1,235,{A}\n2,235,{B}\n", columns={"number": "巻+番号"})
    assert [record.number for record in document.records] == ["1-235", "2-235"]


def test_the_original_is_the_text_unless_it_is_manyogana(read):
    assert read(f"番号,原文,現代語訳\n1,{A},秋の田の仮小屋\n").records[0].text == A
    [record] = read("番号,原文\n28,春過而夏来良之白妙能衣乾有天之香来山\n").records
    assert (record.text, record.original[:3]) == (None, "春過而")


def test_the_original_is_the_text_even_if_the_first_row_lacks_it(read):
    document = read(f"番号,原文,現代語訳\n1,,欠\n2,{A},秋の田の仮小屋\n")
    assert ([record.text for record in document.records], len(document.faults)) == ([A], 1)


@pytest.mark.parametrize(
    ("middle", "poet"), [("2,#REF!,友則", "友則"), (f"2,{B},", None), ('2,"春"過ぎて,友則', None)]
)
def test_a_ditto_mark_repeats_the_row_above_and_no_earlier_one(read, middle, poet):
    document = read(f"番号,和歌,作者\n1,{A},貫之\n{middle}\n3,{B},〃\n")
    assert document.records[-1].poet == poet


def test_an_opendocument_sheet(read):
    assert poems(read(opendocument([(1, [(1, "和歌")]), (1, [(1, A)])]), "poems.ods")) == [(None, A, None)]


@pytest.mark.parametrize("encoding", ["euc_jp", "cp932"])
def test_half_width_katakana_alone(read, encoding):
    poem = "ﾋﾄﾊｲｻ ｺｺﾛﾓｼﾗｽﾞ ﾌﾙｻﾄﾊ ﾊﾅｿﾞﾑｶｼﾉ ｶﾆﾆﾎﾋｹﾙ"
    [record] = read(f"no,text\n1,{poem}\n".encode(encoding), "poems.csv").records
    assert record.text == poem


def test_a_reply_to_another_corpus_is_a_bad_row(read):
    document = read(f"id,text,reply_to\nmine:1,{A},kokin:49\nmine:2,{B},mine:1\n", "poems.csv")
    assert [record.reply_to for record in document.records] == ["1"]
    assert "line 2: kokin:49 names a corpus" in document.faults[0]
