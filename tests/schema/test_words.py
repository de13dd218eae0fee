"""The stored words of every text."""

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import honka
from honka.api.session import loading, with_words
from honka.ingest.load.loader import load
from honka.ingest.record import CorpusInfo, Record
from honka.text.lexicon.lexicon import Lexicon
from honka.text.reader.reader import read
from honka.text.reading import Word
from honka.text.words.marks import marked_key, spellings_of
from honka.text.words.tokens import tokens_of

TAGS = "郭公/郭公/名/ほととぎす なく/鳴く/カ四/なく 夏/夏/名/なつ の/の/格助/の よ/よ/名/よ"
TAGGED = tuple(
    Word(a, kana, lemma, pos) for a, lemma, pos, kana in (each.split("/") for each in TAGS.split())
)
RECORDS = [
    Record("郭公なく夏のよ", "1", words=TAGGED),
    Record("さくらはなちれはそいととめてたけれうきよになにかひさしかるへき", "2", unvoiced=True),
    Record("庭を見れば、桜花散りたり。", "3", form="prose", kana="にはをみればさくらばなちりたり"),
    Record("古池や蛙飛び込む水の音", "4", form="haiku"),
]
WHOLE = """
    SELECT e.id FROM entry e LEFT JOIN words w USING (pk) GROUP BY e.id, e.kana
    HAVING string_agg(w.kana, '' ORDER BY w.position) IS DISTINCT FROM e.kana
"""


def stored(records=RECORDS, **options):
    with loading() as db:
        load(db, CorpusInfo("mine", "Mine"), records, **options)


def words(number, columns="lemma"):
    rows = honka.sql(f"SELECT {columns} FROM words WHERE poem = %s ORDER BY position", [f"mine:{number}"])
    return [tuple(row.values()) if len(row) > 1 else row[columns] for row in rows]


def test_every_text_has_its_words_tagged_or_read(db):
    stored()
    assert not honka.sql(WHOLE)
    assert words(1, "text, lemma, pos, tagged") == [
        ("郭公", "時鳥", "名詞", True),
        ("なく", "鳴く", "動詞", True),
        ("夏", "夏", "名詞", True),
        ("の", "の", "助詞", True),
        ("よ", "夜", "名詞", False),  # the tags do not tell 夜 from 世
    ]
    assert {"桜花", "散る", "世"} <= set(words(2)) and not any(words(2, "tagged"))
    assert words(3) == ["庭", "を", "見る", "ば", "桜花", "散る", "たり"]
    assert ("蛙", "かはづ") in words(4, "lemma, lemma_kana")


def test_words_follow_a_correction_and_a_removal(db):
    stored()
    stored([Record("庭を見れば、梅咲きたり。", "3", form="prose")])
    assert "咲く" in words(3) and "散る" not in words(3)
    counted = "SELECT (SELECT sum(count) FROM word_count) = (SELECT count(*) FROM words)"
    assert db.execute(counted).fetchone() == (True,)
    honka.remove("mine")
    assert not db.execute("SELECT FROM word_form UNION ALL SELECT FROM word_spelling").rowcount


def test_a_run_of_kanji_that_the_reader_has_learnt_is_still_several_words(db):
    lesson = Record("秋風吹けば春知りぬ", "1", form="prose", kana="あきかぜふけばはるしりぬ")
    stored([lesson, Record("春知りて", "2", form="prose", kana="はるしりて")])
    stored([Record("秋風吹けど春知りたり", "3", form="prose")])
    assert words(3) == ["秋風", "吹く", "ど", "春", "知る", "たり"]


def test_words_that_another_version_found_are_found_again(db):
    stored()
    db.execute("UPDATE word_form SET lemma = '古'; UPDATE state SET value = '0' WHERE name = 'words'")
    with with_words():
        assert words(3)[0] == "庭" and not honka.sql(WHOLE)


LEXICON = Lexicon()
PIECES = [*"花散春夜時雨人の山ゝ々〓、 ー1aっ", "ちれ", "紅葉", "見る", "けり", "《あき》", "𠮷"]


@pytest.mark.parametrize("form", ["waka", "haiku", "prose"])
@settings(derandomize=True, deadline=None, max_examples=40)
@given(st.lists(st.sampled_from(PIECES), max_size=14).map("".join), st.sampled_from([None, "はるのよのゆめ"]))
def test_the_words_of_any_text_add_up_to_its_reading(form, text, kana):
    reading = read(text, LEXICON, form, kana)
    tokens = tokens_of(reading, LEXICON, form)
    assert "".join(token.kana for token in tokens) == reading.kana
    assert "".join(map(marked_key, tokens))[1::2] == reading.key
    assert all(token.lemma and token.lemma_kana for token in tokens)
    assert all(each.marked in marked_key(token) for token in tokens for each in spellings_of(token))
