"""How the kana that someone typed differ from a word's historical, voiced spelling."""

import re
from functools import lru_cache
from itertools import accumulate, compress, pairwise
from typing import NamedTuple

from honka.text.lexicon.align import align_word, loose_key
from honka.text.morae import modern
from honka.text.script.kana import is_kana, key_of, unvoiced

_PARTICLES = {"は": "わ", "へ": "え"}
_LONG_O = re.compile("(?<=[おこごそぞとどのほぼもよろ])お")
_OLD_LETTERS = "ゐゑを"
_UNLISTED_MARK = 4.5
_OTHER_LETTER = 2.0


class Difference(NamedTuple):
    cost: float = 0.0
    """Of the differences that no way of writing explains."""
    unmarked: int = 0
    """Voicing marks left out."""
    modern: bool = False
    """Typed in modern kana, where the historical ones differ."""
    merged: int = 0
    """い, え or お typed for ゐ, ゑ or を."""
    historical: bool = False
    """Typed in historical kana, where the modern ones differ."""
    irregular: bool = False
    """Typed as only manuscripts spell it: ゆへ for ゆゑ."""


SAME = Difference()


@lru_cache(maxsize=1 << 16)
def modern_spellings(spelling: str) -> tuple[str, ...]:
    """The ways to write it by sound, among them what romanisation gives: わ for は, and おう for ō."""
    if len(spelling) == 1:
        found = [_PARTICLES.get(spelling) or modern(spelling)]
    else:
        found = [modern(spelling, verb=True), modern(spelling), _LONG_O.sub("う", modern(spelling))]
        # The second word of a compound keeps its first sound: おほはら is おおはら.
        found += [
            modern(spelling[:at]) + modern(spelling[at:])
            for at in range(2, len(spelling))
            if spelling[at] in "はひふへほうお"
        ]
    return tuple(each for each in dict.fromkeys(found) if key_of(each) != key_of(spelling))


@lru_cache(maxsize=1 << 16)
def modern_noun(spelling: str, kana: str) -> str:
    """A noun in modern kana, kanji by kanji, so that 朝日 stays あさひ."""
    cuts = [0, *accumulate(len(piece.kana) for piece in align_word(spelling, kana))]
    opens = [
        not is_kana(spelling[start]) and part not in ("ふ", "う")
        for start, _, part in align_word(spelling, kana)
    ]
    heads = sorted({0, *compress(cuts, opens), len(kana)})
    return "".join(modern(kana[start:end]) for start, end in pairwise(heads))


def keys_of(spelling: str) -> set[str]:
    return {key_of(each) for each in (spelling, *modern_spellings(spelling))}


def difference(typed: str, spelling: str) -> Difference | None:
    """None if `typed` is no way of writing `spelling`."""
    key, by_sound = key_of(typed), modern_spellings(spelling)
    expected = next((each for each in (spelling, *by_sound) if key_of(each) == key), None)
    if expected is None:
        return (
            Difference(irregular=True)
            if loose_key(typed) == loose_key(spelling) and typed == unvoiced(typed)
            else None
        )
    is_modern = expected != spelling
    cost, unmarked, merged = 0.0, 0, 0
    for mine, usual in zip(typed, expected, strict=True):
        if mine == usual or mine == "ん":
            continue
        if unvoiced(usual) == mine:
            unmarked += 1
        elif unvoiced(mine) == unvoiced(usual):
            cost += _UNLISTED_MARK
        elif usual in _OLD_LETTERS:
            merged += 1
        elif mine in _OLD_LETTERS:
            cost += _OTHER_LETTER
        elif mine in "ぁぃぅぇぉっゃゅょゎ":
            cost += _UNLISTED_MARK
    if is_modern and unmarked:
        return None  # modern spelling always marks voicing
    historical = bool(by_sound) and not is_modern and len(spelling) > 1
    found = Difference(cost, unmarked, is_modern, merged, historical)
    return SAME if found == SAME else found
