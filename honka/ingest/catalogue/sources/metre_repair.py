"""Mending tagged tanka by their metre.

The tagged data analyses some puns twice, which doubles their words, and reads some kanji by the wrong one of
their readings (結ふ as ゆふ for むすぶ). A change is made only if the poem scans with it and not without.
"""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from itertools import accumulate

from honka.text.metre import TANKA
from honka.text.reading import Word
from honka.text.script.kana import is_kana

Words = tuple[Word, ...]

_LONGEST_PUN = 7
_LONGEST_TANKA = 48
"""In kana, with its puns doubled. Longer is a chōka."""


def other_readings(words: Iterable[Word]) -> dict[str, list[Word]]:
    """The words that each spelling with kanji stands for, commonest first."""
    readings = defaultdict(list)
    for word, _ in Counter(words).most_common():
        if word.surface and not is_kana(word.surface):
            readings[word.surface].append(word)
    return readings


def repaired(words: Words, readings: Mapping[str, Sequence[Word]]) -> Words:
    if _scans(words) or sum(len(word.kana) for word in words) > _LONGEST_TANKA:
        return words
    once = list(_undoubled(words))
    for candidate in (*once, *(twice for each in once for twice in _undoubled(each))):
        if _scans(candidate):
            return candidate
    reread = {_kana(candidate): candidate for candidate in _reread(words, readings) if _scans(candidate)}
    return reread.popitem()[1] if len(reread) == 1 else words


def fits(line: str, aim: int) -> bool:
    """A line runs a mora over only if it holds a bare vowel, which is Motoori Norinaga's rule."""
    return len(line) == aim or (len(line) == aim + 1 and any(kana in "あいうえお" for kana in line[1:]))


def _scans(words: Words) -> bool:
    """Whether some five lines end at the ends of words, each of its length or one over."""
    word_ends = set(accumulate(len(word.kana) for word in words))
    ends = {0}
    for aim in TANKA:
        ends = {end + aim + over for end in ends for over in (0, 1)} & word_ends
    return max(word_ends, default=0) in ends


def _undoubled(words: Words) -> Iterator[Words]:
    """Without the second of two neighbouring runs of words that are spelt alike."""
    for middle in range(1, len(words)):
        before = {_spelling(words[start:middle]) for start in range(max(middle - _LONGEST_PUN, 0), middle)}
        for end in range(min(middle + _LONGEST_PUN, len(words)), middle, -1):
            if _spelling(words[middle:end]) in before and len(_kana(words[middle:end])) > 1:
                yield words[:middle] + words[end:]


def _reread(words: Words, readings: Mapping[str, Sequence[Word]]) -> Iterator[Words]:
    for at, word in enumerate(words):
        for other in readings.get(word.surface, ()):
            yield (*words[:at], other, *words[at + 1 :])


def _spelling(words: Words) -> str:
    return "".join(word.surface for word in words)


def _kana(words: Words) -> str:
    return "".join(word.kana for word in words)
