"""Sections, themes, replies and voiced texts, which the database infers."""

import honka
from honka.ingest.catalogue.starter import starter_waka
from honka.ingest.load.loader import load
from honka.ingest.record import CorpusInfo, Record
from honka.schema.poem import get_poems
from honka.text.script.kana import katakana, unvoiced

TEXTS = [record.text for _, records in starter_waka() for record in records]
BOOKS = {
    "春歌上": ("春上", "spring"),
    "巻第一 春哥上": ("春上", "spring"),
    "巻四秋歌上": ("秋上", "autumn"),
    "後撰集 秋中": ("秋中", "autumn"),
    "冬の部": ("冬", "winter"),
    "夏十五首": ("夏", "summer"),
    "戀歌２": ("恋二", "love"),
    "雑秋": ("雑秋", "autumn"),
    "雑歌下": ("雑下", "miscellany"),
    "雑躰": ("雑体", "miscellany"),
    "春相聞": ("春相聞", "love"),
    "秋雑歌": ("秋雑", "autumn"),
    "挽歌": ("挽歌", "lament"),
    "別": ("離別", "parting"),
    "羇旅歌": ("羈旅", "travel"),
    "慶賀": ("賀", "celebration"),
    "釋教歌": ("釈教", "religion"),
    "東歌": ("東歌", None),
    "紅葉賀": (None, None),
    "離別・羈旅": (None, None),
    "巻1": (None, None),
}


def test_books_are_normalised(db):
    query = "SELECT book, section_of(book), theme_of(section_of(book)) FROM unnest(%s::text[]) book"
    assert {book: tuple(rest) for book, *rest in db.execute(query, [list(BOOKS)])} == BOOKS


def test_a_book_that_names_a_section_wins_over_the_division(db):
    books = ["巻1", "恋歌一"]
    load(
        db, CorpusInfo("mine", "mine"), [Record(TEXTS[at], book=books[at], division="挽歌") for at in (0, 1)]
    )
    found = db.execute("SELECT book, section, theme FROM poems ORDER BY position").fetchall()
    assert found == [("巻1", "挽歌", "lament"), ("恋歌一", "恋一", "love")]


def test_a_headnote_marks_a_reply(db):
    replies = ["返し", "御返し", "又かへし", "女の返し", "かの女にかはりて返しによめる", "返事"]
    others = [
        "かへしものの歌",
        "文をとりあつめて返すとて",
        "とふらひつかはせりければ返事によめる",
        "山に登りて帰り",
        None,
    ]
    headnotes = ["返し", *replies, *others]
    load(
        db,
        CorpusInfo("mine", "mine"),
        [Record(TEXTS[at], headnote=each) for at, each in enumerate(headnotes)],
    )
    found = [
        answered for (answered,) in db.execute("SELECT reply_to FROM poems ORDER BY position").fetchall()
    ]
    assert found == [None, *(f"mine:{at}" for at in range(1, 7)), *[None] * len(others)]


def test_prose_marks_a_reply_and_a_given_number_wins(db, run):
    records = [
        Record(TEXTS[0], "1"),
        Record("とよみてやりけり。女、返し、", "2", "prose"),
        Record(TEXTS[1], "3"),
        Record("と思すには、例の、引き返し、", "4", "prose"),
        Record(TEXTS[2], "5"),
        Record(TEXTS[3], "6", headnote="返し", reply_to="1"),
    ]
    load(db, CorpusInfo("tale", "tale"), records)
    assert [honka.poem(f"tale:{number}").reply_to for number in "356"] == ["tale:1", None, "tale:1"]
    assert honka.poem_details("tale:1").replies == ("tale:3", "tale:6")
    assert "reply to     tale:1" in run("show", "tale:3").stdout


def test_sql_and_python_voice_a_text_alike(starter):
    given = [record for _, records in starter_waka() for record in records]
    records = [Record(unvoiced(record.text), kana=record.kana) for record in given]
    records += [
        Record(katakana(unvoiced(given[1].text)), kana=given[1].kana),
        Record("たゝ独", kana="ただひとり"),
    ]
    load(starter, CorpusInfo("mine", "mine"), records)
    voiced = dict(starter.execute("SELECT pk, voiced FROM poems WHERE corpus = 'mine' ORDER BY position"))
    assert {pk: poem.voiced for pk, poem in get_poems(starter, voiced).items()} == voiced
    assert list(voiced.values()) == [*TEXTS, katakana(given[1].text), "たゞ独"]
