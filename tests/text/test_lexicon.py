"""Learning from corpora, and `honka read`."""

import json

import honka
from honka.ingest.load.loader import load
from honka.ingest.record import CorpusInfo, Record
from honka.schema.lexicon import load_lexicon
from honka.text.lexicon.dictionary import lattice_nodes, morpheme
from honka.text.lexicon.learning import count_listed, count_readings
from honka.text.lexicon.lexicon import Lexicon
from honka.text.lexicon.shipped import listed_words
from honka.text.lexicon.unidic_entries import historical_kana
from honka.text.reader.reader import from_words, read
from honka.text.reading import Word
from honka.text.word_lists import table

MINE = CorpusInfo("mine", "Mine")


def kana_of(text, db):
    return read(text, load_lexicon(db)).kana


def test_a_given_reading_is_learnt_until_its_corpus_goes(db):
    guessed = kana_of("鞆音の", db)
    with db.transaction():
        load(db, MINE, [Record("鞆音の聞こゆる野辺に", kana="ほむたねのきこゆるのべに")])
    assert kana_of("鞆音の", db) == "ほむたねの" != guessed
    honka.remove("mine")
    assert kana_of("鞆音の", db) == guessed


def test_a_corpus_without_voicing_marks_takes_none_from_a_new_word(db):
    with db.transaction():
        load(db, MINE, [Record("鼠の走る野辺に", kana="ねすみのはしるのへに")])
    [word] = [morpheme(node) for _, is_best, node in lattice_nodes("鼠") if is_best]
    assert historical_kana(word, word.kana, load_lexicon(db)) == "ねずみ"


def test_a_load_that_is_rolled_back_teaches_nothing(db):
    with db.transaction(force_rollback=True):
        load(db, MINE, [Record("鞆音《ほむたね》の聞こゆる野辺に")])
        assert kana_of("鞆音の", db) == "ほむたねの"
    assert kana_of("鞆音の", db) != "ほむたねの"


def test_listed_pages_made_on_demand_hold_every_word():
    words = [Word(surface, kana, pos=pos) for each, kana, pos in table("words") for surface in each.split()]
    for name, page in count_listed(words).pages.items():
        assert set(page) <= {key for made in listed_words().get(name, None) for key in made}


def test_guesses_teach_nothing():
    assert count_readings([read("九重のにほひなりせば桜花", Lexicon())]).rows() == []


def test_a_tagged_verb_is_known_in_its_other_forms():
    lexicon = Lexicon.learnt_from([from_words([Word("しじぬき", "しじぬき", "繁貫く", "カ四")])] * 5)
    assert read("繁貫けば", lexicon).kana == "しじぬけば"


def test_pages_fetched_one_by_one_read_as_all_at_once(starter):
    texts = [text for (text,) in starter.execute("SELECT text FROM poems ORDER BY id LIMIT 10")]
    lazily = [read(text, load_lexicon(starter)) for text in texts]
    assert lazily == [read(text, load_lexicon(starter).preload()) for text in texts]


def test_the_command_answers_each_line_of_a_file(starter, run):
    result = run(
        "read", "--file", "-", "--format", "jsonl", input="春知初むる甲斐やあらまし\nhello world\n古今49\n"
    )
    verse, english, stored = map(json.loads, result.stdout.splitlines())
    assert result.exit_code == 1
    assert (verse["kana"], verse["lines"]) == (
        "はるしりそむるかひやあらまし",
        ["はるしりそむる", "かひやあらまし"],
    )
    assert "no Japanese" in english["error"]
    assert stored["lines"][1] == "はるしりそむる"


def test_the_command_takes_a_reading(db, run):
    assert "かへる / とぶ" in run("read", "蛙飛ぶ", "--form", "haiku", "--kana", "かへる とぶ").stdout
    assert "kana or romaji" in run("read", "蛙飛ぶ", "--kana", "蛙").stderr


def test_each_spelling_reads_alike_with_the_hachidaishu(hachidaishu):
    texts = [
        "九重の匂なりせば櫻花春知初むる甲斐やあらまし",
        "kokonoe no nioi nariseba sakurabana haru shirisomuru kai ya aramashi",
    ]
    assert {honka.read(text).kana for text in texts} == {
        "ここのへのにほひなりせばさくらばなはるしりそむるかひやあらまし"
    }
