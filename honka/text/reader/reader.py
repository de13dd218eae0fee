"""From a text to its reading and lines."""

from collections.abc import Sequence

from honka.errors import HonkaError
from honka.text.lexicon.lexicon import Lexicon
from honka.text.metre import Metre
from honka.text.reader.guess import guess
from honka.text.reader.repeats import repeated_chars
from honka.text.reader.ruby_base import widened
from honka.text.reader.supplied_kana import from_words as from_words
from honka.text.reader.supplied_kana import with_kana
from honka.text.reading import Form, Reading
from honka.text.script.markup import Ruby
from honka.text.script.normalise import normalise

MAX_CHARACTERS = 100_000


def check_size(*texts: str | None) -> None:
    if any(len(text or "") > MAX_CHARACTERS for text in texts):
        raise HonkaError("read.too_long", limit=MAX_CHARACTERS)


def read(
    text: str,
    lexicon: Lexicon,
    form: Form = "waka",
    kana: str | None = None,
    ruby: Sequence[Ruby] = (),
    *,
    metre: Metre | None = None,
) -> Reading:
    """Read a text as typed. Its `kana`, its ruby and its line separators win over any guess.

    Spaces or slashes in `kana` mark lines. `ruby` is what `strip_markup` took out of the text.
    """
    check_size(text, kana)
    script = normalise(text, ruby)
    if script.long_repeats:
        script = normalise(text, ruby, repeated_chars(script, lexicon))
    script.ruby = widened(script)
    if not script.chars:
        return Reading(text, "", (), (), ())
    if kana and (supplied := normalise(kana)).chars:
        return with_kana(text, script, supplied, lexicon, form, metre)
    return guess(text, script, lexicon, form, metre)
