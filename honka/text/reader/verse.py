"""Reading a verse: a long one of 5-7-5 morae, or the short one of 7-7 that answers it in renga."""

from collections.abc import Sequence

from honka.text.lexicon.lexicon import Lexicon
from honka.text.metre import HAIKU, SHORT_VERSE, SHORT_VERSE_METRE
from honka.text.morae import count
from honka.text.reader.reader import read
from honka.text.reading import Reading
from honka.text.script.markup import Ruby

_FEWEST_IN_A_LONG_VERSE = 16
_MOST_IN_A_LONG_VERSE = 22  # Haikai run over far more freely than waka.
_FEWEST = sum(SHORT_VERSE)
_MISREAD = 2
"""The morae that a wrong reading may add or lose."""
_OTHER_PARTS = ((5, 7), (7, 5), (7, 5, 7), (5, 7, 7), (5, 7, 5, 7))


def read_verse(text: str, lexicon: Lexicon, kana: str | None = None, ruby: Sequence[Ruby] = ()) -> Reading:
    """As a haiku, unless it is too short for one and makes two lines of seven."""
    reading = read(text, lexicon, "haiku", kana, ruby)
    if _FEWEST - _MISREAD <= count(reading.kana) < sum(HAIKU):
        short = read(text, lexicon, "waka", kana, ruby, metre=SHORT_VERSE_METRE)
        lengths = line_lengths(short)
        if lengths == SHORT_VERSE or (
            _is_short_verse(lengths) and count(reading.kana) < _FEWEST_IN_A_LONG_VERSE
        ):
            return short
    return reading


def as_verse(as_waka: Reading, lexicon: Lexicon, kana: str | None = None) -> Reading | None:
    """A typed text as a verse, given how it reads as waka. None if it is some other part of a tanka."""
    lengths = line_lengths(as_waka)
    if not _FEWEST - _MISREAD <= sum(lengths) <= _MOST_IN_A_LONG_VERSE + _MISREAD:
        return None
    if lengths in (HAIKU, SHORT_VERSE) and all(word.known for word in as_waka.words):
        return as_waka
    reading = read_verse(as_waka.text, lexicon, kana)
    if lengths in _OTHER_PARTS and line_lengths(reading) != HAIKU:
        return None
    is_long = _FEWEST_IN_A_LONG_VERSE <= count(reading.kana) <= _MOST_IN_A_LONG_VERSE
    return reading if is_long or _is_short_verse(line_lengths(reading)) else None


def line_lengths(reading: Reading) -> tuple[int, ...]:
    return tuple(map(count, reading.lines))


def _is_short_verse(lengths: tuple[int, ...]) -> bool:
    return len(lengths) == len(SHORT_VERSE) and all(7 <= length <= 8 for length in lengths)
