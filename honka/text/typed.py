"""Reading what a user typed, which unlike a source's text may be Chinese or come with modern kana."""

from honka.text.lexicon.lexicon import Lexicon
from honka.text.reader.reader import check_size, read
from honka.text.reading import Form, Reading
from honka.text.respelling import in_historical_kana
from honka.text.script.chinese import refuse_kanji_alone


def read_typed(text: str, lexicon: Lexicon, form: Form = "waka", kana: str | None = None) -> Reading:
    check_size(text, kana)
    if not kana:
        refuse_kanji_alone(text, form)
        return read(text, lexicon, form)
    return read(text, lexicon, form, in_historical_kana(text, kana, lexicon, form))
