"""A reading that was given in modern kana, in the historical kana on which matching works."""

from collections.abc import Iterator, Sequence
from itertools import accumulate, pairwise
from typing import NamedTuple

from rapidfuzz.distance import Levenshtein

from honka.text.lexicon.align import loose_key
from honka.text.lexicon.lexicon import Lexicon
from honka.text.lexicon.spelling import modern_spellings
from honka.text.morae import pronounce
from honka.text.reader.reader import read
from honka.text.reading import Form, Word
from honka.text.script.kana import is_kana, key_of, without_long_marks
from honka.text.script.markup import Ruby
from honka.text.script.normalise import normalise

_LONGEST = 5000
_GUESSED_FROM_KANA = 0.5
"""With no kanji to show the word, an old form may pass for a modern spelling: しらえぬ. One is not enough."""
_ONLY_HISTORICAL = "ゐゑをむ"


class _Found(NamedTuple):
    """A word, in historical kana, that stands at `start:end` of the given reading."""

    start: int
    end: int
    kana: str
    modern: float
    """Up to 1 if it was given in modern kana, -1 if in historical kana, and 0 if the two are the same."""


def in_historical_kana(
    text: str, kana: str, lexicon: Lexicon, form: Form = "waka", ruby: Sequence[Ruby] = ()
) -> str:
    """`kana` as it is, unless more of its words are spelt in the modern way than in the historical one.

    The text shows which words are meant. Where the reading departs from honka's own, its kana alone do.
    """
    script = normalise(kana)
    given = without_long_marks(script.chars)
    if not is_kana(given) or not 0 < len(given) <= _LONGEST or "ゐ" in given or "ゑ" in given:
        return kana
    found = list(_found_in(given, read(text, lexicon, form, None, ruby).words))
    covered = {at for word in found for at in range(word.start, word.end)}
    if len(covered) < len(given):
        others = _found_in(given, read(kana, lexicon, form).words)
        found += [word for word in others if covered.isdisjoint(range(word.start, word.end))]
    if sum(word.modern for word in found) <= _GUESSED_FROM_KANA:
        return kana
    pieces = list(given)
    for start, end, historical, _ in found:
        pieces[start:end] = [historical, *[""] * (end - start - 1)]
    for at in script.gaps:
        pieces[at] = kana[script.ends[at - 1] : script.starts[at]] + pieces[at]
    return "".join(pieces)


def _found_in(given: str, words: Sequence[Word]) -> Iterator[_Found]:
    spoken = [pronounce(word) for word in words]
    moved = {0: 0}
    for _, first, last, start, end in Levenshtein.opcodes(
        loose_key("".join(spoken)), loose_key(given)
    ).as_list():
        moved |= {at: min(start + at - first, end) for at in range(first + 1, last)} | {last: end}
    cuts = (moved[cut] for cut in accumulate(map(len, spoken), initial=0))
    for word, sound, (start, end) in zip(words, spoken, pairwise(cuts), strict=True):
        typed = given[start:end]
        if not typed:
            continue
        if key_of(typed) == key_of(word.kana):
            letters = (
                old if old in _ONLY_HISTORICAL else new for old, new in zip(word.kana, typed, strict=True)
            )
            yield _Found(start, end, "".join(letters), -(key_of(sound) != key_of(typed)))
        elif key_of(typed) in map(key_of, (sound, *modern_spellings(word.kana))):
            yield _Found(start, end, word.kana, _GUESSED_FROM_KANA if is_kana(word.surface) else 1)
