import pytest

from honka.errors import HonkaError
from honka.ingest.formats.tei import read_tei
from honka.ingest.record import Variant
from tests.ingest.formats.samples import HAIKU, LINES, SPACED, A, B


def tei(body, doctype=""):
    header = "<teiHeader><fileDesc><titleStmt><title>歌集</title></titleStmt></fileDesc></teiHeader>"
    return f'{doctype}<TEI xmlns="http://www.tei-c.org/ns/1.0">{header}<text><body>{body}</body></text></TEI>'


def tagged(tag, lines):
    return "".join(f"<{tag}>{line}</{tag}>" for line in lines)


def test_the_style_of_the_kokinshu():
    app = '<app><lem wit="#国">あらみ</lem><rdg wit="#前">あらめ</rdg></app>'
    document = read_tei(
        tei(f"""<div type="部立"><head type="巻名">巻第一</head><head type="部立名">秋歌</head>
        <div><note type="詞書" target="#n1 #n2">題
            <lb/>しらず</note><note type="作者名"><persName>あめのみかど</persName></note>
        <l n="1" xml:id="n1" resp="#天智天皇">{tagged("seg", LINES[0]).replace("あらみ", app)}</l>
        <note type="左注" target="#n1">ある人のいはく</note></div>
        <div><note type="作者名">持統天皇</note>
        <l n="2" xml:id="n2">{tagged("seg", LINES[1])}</l></div></div>""")
    )
    assert document.title == "歌集"
    assert [(each.number, each.text, each.poet, each.headnote, each.book) for each in document.records] == [
        ("1", SPACED[0], "天智天皇", "題しらず", "秋歌"),
        ("2", SPACED[1], "持統天皇", "題しらず", "秋歌"),
    ]
    assert document.records[0].variants == (Variant("苫をあらめ", line=3, witness="前"),)


def test_the_style_of_the_genji():
    poem = f'<lg type="waka">{tagged("l", LINES[0])}</lg>'
    text = tei(
        f"<p>\n<lb/><seg>いつれの御時にか女</seg>\n <pb/>\n<seg>御　　{poem}と</seg>\n<seg>のたまふ</seg></p>"
    )
    assert [record.text for record in read_tei(text).records] == SPACED[:1]
    assert [(record.form, record.text) for record in read_tei(text, "prose").records] == [
        ("prose", "いつれの御時にか女御"),
        ("waka", SPACED[0]),
        ("prose", "とのたまふ"),
    ]


def test_a_group_of_whole_poems_is_not_one_poem():
    assert [record.text for record in read_tei(tei(f"<lg>{tagged('l', [A, B])}</lg>")).records] == [A, B]


def test_an_indented_file_with_spaces_between_its_lines_keeps_its_variants_by_line():
    segments = "\n  ".join(f"<seg>{line}</seg>" for line in LINES[0])
    app = "<app>\n <lem>露</lem>\n <rdg>雨</rdg>\n</app>"
    [record] = read_tei(tei(f"<l>\n  {segments.replace('露', app)}\n</l>")).records
    assert (record.text, record.variants) == (SPACED[0], (Variant("雨にぬれつつ", line=5),))


def test_editorial_markup_gives_the_edited_text():
    marked = "<choice><sic>春</sic><corr>秋</corr></choice>の"
    marked += "<ruby><rb>田</rb><rt>た</rt></ruby><del>は</del>の<gap/>"
    assert read_tei(tei(f"<l>{marked}<note>注</note></l>")).records[0].text == "秋の｜田《た》の〓"


def test_a_stale_declaration_does_not_garble_the_text(read):
    text = '<?xml version="1.0" encoding="UTF-8"?>\n' + tei(f"<l>{A}</l>")
    assert read(text.encode("cp932"), "poems.xml").records[0].text == A


def test_entities_come_only_from_the_file_itself(write):
    assert read_tei(tei("<l>&a;</l>", f'<!DOCTYPE TEI [<!ENTITY a "{A}">]>')).records[0].text == A
    outside = write(B, "outside.txt").as_uri()
    dtd = write(f'<!ENTITY a "{B}">', "outside.dtd").as_uri()
    for doctype in (
        f'<!DOCTYPE TEI [<!ENTITY a SYSTEM "{outside}">]>',
        f'<!DOCTYPE TEI SYSTEM "{dtd}">',
        f'<!DOCTYPE TEI [<!ENTITY % p SYSTEM "{dtd}"> %p;]>',
    ):
        with pytest.raises(HonkaError, match="none is read from outside"):
            read_tei(tei("<l>&a;</l>", doctype))


def test_broken_xml_names_its_line():
    with pytest.raises(HonkaError, match=r"poems\.xml, line 2"):
        read_tei(tei("\n<l>秋の田の</lg>"), name="poems.xml")


def test_the_real_kokinshu(mirror):
    [path] = mirror.glob("kokubunken/kokinwakashu/*.xml")
    poems = {record.number: record for record in read_tei(path.read_bytes()).records if record.number}
    assert len(poems) == 1111
    assert poems["63"].poet == "在原業平"
    assert (poems["49"].poet, poems["49"].book, len(poems["49"].text.split())) == ("紀貫之", "春哥上", 5)


def test_haiku_in_one_group_and_lines_in_none_are_not_taken_for_tanka(read):
    haiku = tei(f"<lg>{tagged('l', HAIKU)}</lg>")
    assert [record.text for record in read(haiku, "poems.xml", form="haiku").records] == HAIKU
    with pytest.raises(HonkaError, match='form="haiku"'):
        read(haiku, "poems.xml")
    assert "in an <lg>" in read(tei(tagged("l", LINES[0])), "poems.xml").faults[0]
