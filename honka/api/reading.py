"""Reading a text: its kana, words and lines."""

from typing import get_args

from honka.api.session import session
from honka.errors import HonkaError
from honka.schema.lexicon import load_lexicon
from honka.schema.poem import find_poem
from honka.text.reader import reader
from honka.text.reading import Form, Reading
from honka.text.script.kana import UNKNOWN, is_kana
from honka.text.script.normalise import is_japanese, normalise
from honka.text.typed import read_typed


def read(text: str, form: Form = "waka", kana: str | None = None) -> Reading:
    """The reading and lines of a text, with the help of the loaded corpora, or those stored for an id.

    `kana` is your own reading of the text, with spaces or slashes between lines if you wish.
    """
    if form not in get_args(Form):
        raise HonkaError("read.unknown_form", form=form, choices=get_args(Form))
    reader.check_size(text, kana)
    if kana is not None and not is_kana(normalise(kana).chars.replace("ー", "").replace(UNKNOWN, "") or "?"):
        raise HonkaError("read.reading_not_kana")
    with session() as db:
        if poem := find_poem(db, text) if len(text) < 100 else None:
            return read_typed(poem.text, load_lexicon(db), poem.form, kana) if kana else poem.reading
        if not is_japanese(text):
            raise HonkaError("read.not_japanese")
        return read_typed(text, load_lexicon(db), form, kana)
