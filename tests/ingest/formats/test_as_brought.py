"""Files as people have them: damaged, without a header, in halves, or from the institute."""

import json

import pytest

from honka.errors import HonkaError
from honka.ingest.formats.years import stored_date
from honka.text.script.markup import spoken_part, strip_markup
from tests.ingest.formats.samples import HAIKU, LINES, SPACED, A, B, opendocument, workbook

KANA = ["あきのたの", "かりほのいほの", "とまをあらみ", "わがころもでは", "つゆにぬれつつ"]
MANYOGANA = "春野尓霞多奈妣伎鶯之音曽所聞山乃布毛等尓"
KATAKANA = "ハルノノニカスミタナヒキウクヒスノコヱソキコユルヤマノフモトニ"


def halves(lines):
    return " ".join(lines[:3]), " ".join(lines[3:])


def tei(body, back=""):
    return f'<TEI xmlns="http://www.tei-c.org/ns/1.0"><text><body>{body}</body>{back}</text></TEI>'


def test_radicals_are_kanji_in_every_cell(read):
    rows = [["本⽂", "作者"], [A.replace("田", "⽥").replace("手", "⼿"), "⻄⾏"]]
    as_json = json.dumps([dict(zip(*rows, strict=True))])
    for content in ("\n".join(map(",".join, rows)), workbook({"歌": rows}), as_json):
        assert [(each.text, each.poet) for each in read(content).records] == [(A, "西行")]


@pytest.mark.parametrize("error", ["#REF!", "#VALUE!", "#DIV/0!", "#NAME?", "#BEZUG!", "Err:502", "#####"])
def test_a_spreadsheets_error_is_reported_and_is_never_a_value(read, error):
    document = read(f"番号,和歌,作者\n1,{A},{error}\n2,{B},#N/A\n")
    assert [(each.number, each.poet) for each in document.records] == [("2", None)]
    assert [error in fault and "line 2" in fault for fault in document.faults] == [True]


def test_so_is_an_error_in_a_workbook(read):
    def text(cell, value):
        return f'<c r="{cell}" t="inlineStr"><is><t>{value}</t></is></c>'

    header = f'<row r="1">{text("A1", "和歌")}{text("B1", "作者")}</row>'
    row = f'<row r="2">{text("A2", A)}<c r="B2" t="e"><f>Z9</f><v>#REF!</v></c></row>'
    document = read(workbook({"歌": header + row}), "poems.xlsx")
    assert (document.records, "#REF!" in document.faults[0]) == ([], True)
    assert read(workbook({"歌": header + row}), "poems.xlsx", columns={"ignore": "作者"}).records


@pytest.mark.parametrize(("cell", "years"), [("寛政中", (1789, 1801)), ("1209-1213", (1209, 1213))])
def test_a_span_of_years_is_a_range(read, cell, years):
    [record] = read(f"俳句,年\n{HAIKU[0]},{cell}\n").records
    assert stored_date(record.year, record.date)[:2] == years


@pytest.mark.parametrize(
    "header",
    [
        "上の句,下の句,上の句（ひらがな）,下の句（ひらがな）",
        "上の句（漢字）,下の句（漢字）,上の句よみ,下の句よみ",
        "kami,shimo,kami_kana,shimo_kana",
        "上句,下句,かな上句,かな下句",
    ],
)
def test_the_readings_of_halves_are_used(read, header):
    [record] = read(f"{header}\n{','.join((*halves(LINES[0]), *halves(KANA)))}\n").records
    assert (record.text, record.kana, record.extra) == (SPACED[0], " ".join(KANA), ())


def test_so_are_those_of_lines_and_of_one_half(read):
    names = ["first", "second", "third", "fourth", "fifth"]
    poem = {
        f"{name}_{script}": line
        for script, lines in (("kanji", LINES[0]), ("kana", KANA))
        for name, line in zip(names, lines, strict=True)
    }
    assert read(json.dumps([poem]), "poems.json").records[0].kana == " ".join(KANA)
    upper, lower = halves(LINES[0])
    [record] = read(f"上の句,下の句,下の句かな\n{upper},{lower},{halves(KANA)[1]}\n").records
    assert record.kana == f"{upper} {halves(KANA)[1]}"


@pytest.mark.parametrize("parts", [halves, list, lambda lines: ["7", *halves(lines)]])
def test_parts_need_no_header(read, parts):
    rows = [parts(lines) for lines in LINES[:2]]
    for content, name in (("\n".join(map(",".join, rows)), "a.csv"), (workbook({"歌": rows}), "a.xlsx")):
        document = read(content, name)
        assert [record.text for record in document.records] == SPACED[:2]
        assert "no header" in document.notes[-1]


@pytest.mark.parametrize("row", [(A, B), halves(KANA)[::-1]])
def test_other_cells_are_not_taken_for_halves(read, row):
    with pytest.raises(HonkaError, match="header"):
        read(",".join(row))


def test_the_list_with_the_poems_is_chosen_and_named(read):
    first, second = (
        {"origin": text, "kana": kana} for text, kana in zip(halves(LINES[0]), halves(KANA), strict=True)
    )
    sources = [{"title": "控え", "url": "none"}]
    content = json.dumps({"sources": sources, "data": [{"first": first, "second": second}]})
    assert [(each.text, each.kana) for each in read(content, "a.json").records] == [
        (SPACED[0], " ".join(KANA))
    ]
    with pytest.raises(HonkaError, match="gedicht"):
        read(json.dumps({"sources": sources, "data": [{"gedicht": A, "dichter": "某"}]}), "a.json")


def test_short_files_in_euc_jp(read):
    assert read(HAIKU[0].encode("euc_jp"), "a.txt", form="haiku").records[0].text == HAIKU[0]
    assert read("id,poet\nkokin:1,在原元方\n".encode("euc_jp")).records[0].poet == "在原元方"


@pytest.mark.parametrize(("codec", "name"), [("utf-8", "UTF-8"), ("cp932", "CP932"), ("euc_jp", "EUC-JP")])
@pytest.mark.parametrize("damage", [b"\xff", b"\x81", b"\xe3"])
def test_one_bad_byte_is_blamed_on_its_own_line(read, codec, name, damage):
    with pytest.raises(HonkaError, match=f"line 4: the file's encoding is {name}"):
        read(f"{A}\n".encode(codec) * 3 + damage + b"\n", "a.txt")


def test_a_stray_cell_far_away_is_refused(read):
    rows = [(1, [(1, "text")]), (1, [(1, A)]), (90_000, [(1, "")]), (1, [(1023, ""), (1, "x")])]
    with pytest.raises(HonkaError, match="stray cells"):
        read(opendocument(rows), "a.ods")


def test_chinese_verse_needs_its_reading(read):
    document = read(f"歌,読み\n{A},\n蘭省花時錦帳下 廬山雨夜草庵中,\n{MANYOGANA},{KATAKANA}\n")
    assert [record.text for record in document.records] == [A, MANYOGANA]
    assert "Chinese verse" in document.faults[0]


@pytest.mark.parametrize("tag", ["span", "seg"])
def test_ruby_in_typed_spans(read, tag):
    parts = {"rb": "花々", "rp": "（", "rt": "はな／″＼"}
    ruby = "".join(f'<{tag} type="{kind}">{text}</{tag}>' for kind, text in parts.items())
    line = f'<l>春の野に<{tag} type="ruby">{ruby}</{tag}>咲きて鶯の声ぞ聞こゆる山のふもとに</l>'
    [record] = read(tei(line), "a.xml").records
    assert strip_markup(record.text).text.startswith("春の野に花々咲きて")
    assert spoken_part(record.text).startswith("春の野にはな／″＼咲きて")


def pair(number, kana=KATAKANA):
    reading = f'<l corresp="#m{number}"><lb/>{kana}</l>' if kana else ""
    return f'<lg type="短歌"><l xml:id="m{number}"><note type="訓">ハル</note>{MANYOGANA}</l>{reading}</lg>'


def test_manyogana_and_kana_are_one_poem(read):
    [record] = read(tei(f'<div n="8">{pair(8)}</div>'), "a.xml").records
    assert (record.number, record.text, record.original) == ("8", KATAKANA, MANYOGANA)


@pytest.mark.parametrize("types", [("ruby", "rb", "rt"), ("長歌1行", "長歌本文", "傍訓")])
def test_the_institutes_manyoshu(read, types):
    column = '<lb/><seg type="{}"><seg type="{}">{}</seg><seg type="{}">{}</seg></seg>'
    choka = "".join(
        column.format(*types[:2], original, types[2], kana)
        for original, kana in [
            (
                "春野尓霞多奈妣伎鶯之音",
                "ハルノノニ <subst><del>キ</del><add>カ</add></subst>\n  スミタナヒキウクヒスノコ",
            ),
            ("曽所聞山乃布毛等尓", 'ヱソ<note type="異訓">ハ</note>キコユルヤマノフモトニ'),
        ]
    )
    poems = {
        16: f'<p n="題詞00016">詠春歌</p><ab type="⻑歌">{choka}</ab>',
        17: pair(17) + pair("17b") + "<p>右一首</p>",
        18: pair(18, kana=""),
    }
    body = "".join(f'<div type="旧国歌大観番号" n="{n}">{poem}</div>' for n, poem in poems.items())
    people = (
        '<back><listPerson><person xml:id="額田王"><persName>額田王</persName></person></listPerson></back>'
    )
    document = read(tei(f'<div n="巻一"><div corresp="#額田王">{body}</div></div>', people), "a.xml")
    assert [(each.number, each.headnote) for each in document.records] == [
        ("16", "詠春歌"),
        ("17", None),
        ("17b", None),
    ]
    assert {(each.text, each.original, each.poet) for each in document.records} == {
        (KATAKANA, MANYOGANA, "額田王")
    }
    assert (document.faults, "1 poem has man'yōgana and no reading" in document.notes[0]) == ([], True)


def test_a_line_that_corresponds_to_the_poem_is_its_reading_or_translation(read):
    lines = f'<l xml:id="a">{A}</l><l corresp="#a">{"".join(KANA)}</l><l corresp="#a">In autumn fields</l>'
    [record] = read(tei(f"<lg>{lines}</lg>"), "a.xml").records
    assert (record.text, record.kana, record.translation) == (A, "".join(KANA), "In autumn fields")


def test_a_chapters_number_is_not_its_poems(read):
    body = f'<div n="1"><l>{A}</l></div><div n="2"><l>{A}</l><l>{B}</l></div>'
    assert [record.number for record in read(tei(body), "a.xml").records] == [None] * 3
