"""The stems of verbs and adjectives, arranged by the endings that may be typed after them."""

from collections.abc import Mapping
from functools import cache
from typing import NamedTuple

from honka.text.inflection import endings
from honka.text.lexicon.align import loose_key
from honka.text.lexicon.learning import LISTED
from honka.text.script.kana import is_kana

# The chance of each spelling of a form.
_FROM_STEM, _WITHOUT_OKURIGANA = 0.25, 0.02


class Stem(NamedTuple):
    spelling: str
    kana: str
    tag: str
    lemma: str
    seen: int


class Stems(NamedTuple):
    """Those that have one key."""

    all: list[Stem]
    by_ending: dict[str, list[tuple[Stem, str, str, float]]]
    """By the loose key of what is typed: each stem, its ending, the written part of that, and its chance."""
    unfinished_endings: set[str]


_NO_STEMS = Stems([], {}, set())


def stems_among(counts: Mapping[str, int]) -> Stems:
    if not counts:
        return _NO_STEMS
    stems = Stems([Stem._make((*item.split("\t"), count)) for item, count in counts.items()], {}, set())
    for stem in stems.all:
        for typed, ending, shown, chance in _written_endings(stem.tag, not is_kana(stem.spelling[-1])):
            stems.by_ending.setdefault(typed, []).append((stem, ending, shown, chance))
        stems.unfinished_endings.update(_unfinished_endings(stem.tag))
    return stems


@cache
def _written_endings(tag: str, after_kanji: bool) -> list[tuple[str, str, str, float]]:
    found = []
    for ending in endings(tag.removeprefix(LISTED)):
        found.append((loose_key(ending), ending, ending, _FROM_STEM))
        if after_kanji and ending and ending[0] not in "かがさただなはばまやらわ":
            found.append((loose_key(ending[1:]), ending, ending[1:], _WITHOUT_OKURIGANA))
    return found


@cache
def _unfinished_endings(tag: str) -> set[str]:
    whole = endings(tag.removeprefix(LISTED))
    return {loose_key(ending[:size]) for ending in whole for size in range(len(ending))}
