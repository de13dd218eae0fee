"""A file of renga loads as verses, and tanka on two lines still load as tanka."""

import pytest

import honka
from honka.ingest.formats.document import FileOptions
from honka.ingest.formats.readers import read_document

VERSES = [
    "朝霧の晴れて里見る山路かな",
    "川音遠く秋風ぞ吹く",
    "月待つと旅の枕に目はさめて",
    "ふるさと人も衣うつらむ",
]
POETS = ["宗甲", "肖乙", "甲", "乙"]


def _read(tmp_path, lines, form=None, suffix=".txt"):
    path = tmp_path / f"renga{suffix}"
    path.write_text("\n".join(lines), encoding="utf-8")
    return read_document(path, FileOptions(form, {}, None, None))


@pytest.mark.parametrize("layout", ["{}　{}", "{}\t{}", "{}（{}）", "{},{}"])
def test_signed_verses_keep_their_poets(tmp_path, layout):
    document = _read(tmp_path, map(layout.format, VERSES, POETS))
    assert [(r.text, r.form, r.poet) for r in document.records] == [
        (verse, "haiku", poet) for verse, poet in zip(VERSES, POETS, strict=True)
    ]
    assert "ingest.taken_as_renga" in [note.code for note in document.notes]


def test_a_title_numbers_or_the_form_show_unsigned_verses(tmp_path):
    titled = _read(tmp_path, ["朝霧両吟百韻", "初折表", *VERSES[:2], "", "初裏", *VERSES[2:]])
    assert [record.book for record in titled.records] == ["初折表", "初折表", "初裏", "初裏"]
    numbered = _read(tmp_path, [f"{number} {verse}" for number, verse in enumerate(VERSES, 1)])
    for document in (titled, numbered, _read(tmp_path, VERSES, "haiku")):
        assert [(record.text, record.form) for record in document.records] == [(v, "haiku") for v in VERSES]


def test_tanka_on_two_lines_stay_tanka(tmp_path):
    numbered = [f"1 {VERSES[0]}", VERSES[1], f"2 {VERSES[2]}", VERSES[3]]
    for lines in (VERSES, numbered):
        assert [record.form for record in _read(tmp_path, lines).records] == ["waka"] * 2


def test_a_stray_line_is_reported(tmp_path):
    document = _read(tmp_path, ["両吟", *VERSES[:2], "ここ欠く", *VERSES[2:]])
    assert [fault.code for fault in document.faults] == ["row.not_a_verse"]


def test_a_table_with_a_poet_for_each_verse_loads_with_its_lines(starter, tmp_path):
    path = tmp_path / "renga.csv"
    path.write_text("\n".join(["本文,作者", *map("{},{}".format, VERSES, POETS)]), encoding="utf-8")
    honka.ingest_files([path], corpus="renga")
    verses = [honka.poem(f"renga:{number}") for number in range(1, 5)]
    assert {verse.form for verse in verses} == {"haiku"}
    assert [list(map(len, verse.reading.lines)) for verse in verses] == [[5, 7, 5], [7, 7]] * 2
