"""Voicing and kanji for texts that have none."""

from honka.text.kanji_form import kanji_form
from honka.text.lexicon.lexicon import Lexicon
from honka.text.reader.reader import read
from honka.text.script.kana import unvoiced
from honka.text.voicing import with_marks_restored

LEXICON = Lexicon()


def test_marks_are_restored_in_compounds_too():
    reading = with_marks_restored("みわたせははなももみちもなかりけりうらのとまやのあきのゆふくれ", LEXICON)
    assert reading.lines == ["みわたせば", "はなももみぢも", "なかりけり", "うらのとまやの", "あきのゆふぐれ"]


def test_no_letter_is_respelt():
    text = "まつやまのこなたかなたになみこえてしほるはかりもぬるるそてかな"
    assert unvoiced(with_marks_restored(text, LEXICON).kana) == text


def test_sure_words_get_kanji_and_the_reading_stays():
    reading = with_marks_restored("ひさかたのひかりのとけきはるのひにしつこころなくはなのちるらむ", LEXICON)
    form = kanji_form(reading, LEXICON)
    assert {"光", "花"} <= set(form)
    assert read(form, LEXICON).key == reading.key


def test_a_poem_with_kanji_of_its_own_gets_none():
    assert kanji_form(read("久方の光のどけき春の日にしづ心なく花の散るらむ", LEXICON), LEXICON) is None


def test_a_poem_with_manyogana_gets_only_the_kanji_that_they_show():
    reading = read("あづさゆみ はるやまちかく いへをれば つぎてきくらむ うぐひすのこゑ", LEXICON)
    assert "声" in kanji_form(reading, LEXICON)
    form = kanji_form(reading, LEXICON, "梓弓 春山近 家居之 續而聞良牟 鴬之音")
    assert "鶯" in form
    assert "声" not in form
