"""Holding a lattice to the readings that its text gives as ruby."""

import re
from dataclasses import replace

from honka.text.lexicon.align import align_word
from honka.text.lexicon.entry import LexiconEntry
from honka.text.lexicon.grammar import NOUN
from honka.text.lexicon.lexicon import Lexicon
from honka.text.lexicon.spelling import Difference, keys_of
from honka.text.reader.decoder import Edge
from honka.text.script.kana import KANJI, key_of, unvoiced, without_long_marks
from honka.text.script.normalise import Script

_KANJI = re.compile(f"[{KANJI}]")
_UNLISTED = 16.0
_LONGEST_WORD = 5


def hold_to_ruby(edges: list[list[Edge]], script: Script, lexicon: Lexicon) -> None:
    """Keep only the words that agree with the ruby, and offer the ruby itself as a word."""
    chars = script.chars
    given, inside = _shared_out(script)
    for start, here in enumerate(edges):
        kept = []
        for end, cost, entry in here:
            if not any(at in given for at in range(start, end)):
                kept.append((end, cost, entry))
            elif start not in inside and end not in inside:
                kana = "".join(given.get(at, chars[at]) for at in range(start, end))
                if agreeing := _agreeing(entry, kana):
                    kept.append((end, cost, agreeing))
        if start in given and start not in inside:
            end = next(end for end in range(start + 1, len(chars) + 1) if end not in inside)
            kept.append((end, 0.0, _as_given(lexicon, given[start])))
        edges[start] = kept
    for first, last, kana in script.ruby:
        if 1 < last - first <= _LONGEST_WORD:
            edges[first].append((last, 0.0, _as_given(lexicon, kana)))


def _shared_out(script: Script) -> tuple[dict[int, str], set[int]]:
    """The kana that start at each character under ruby, and the places where no word may end."""
    given: dict[int, str] = {}
    for first, last, kana in script.ruby:
        given |= dict.fromkeys(range(first, last), "")
        pieces = align_word(script.chars[first:last], kana)
        for start, _, part in pieces:
            given[first + start if start > pieces[0].start else first] += part
    return given, {at for at, kana in given.items() if not kana}


def _as_given(lexicon: Lexicon, kana: str) -> LexiconEntry:
    entry = lexicon.entry(kana, NOUN, "", 0.0, rarity=_UNLISTED)
    return replace(entry, word="", given=True)


def _agreeing(entry: LexiconEntry, kana: str) -> LexiconEntry | None:
    """The word with the reading given, if it is that word. `kana` keeps the kanji that have no ruby."""
    key = key_of(without_long_marks(kana))
    if key == key_of(entry.kana):
        return replace(entry, kana=entry.kana if kana == unvoiced(entry.kana) else kana, given=True)
    if key in keys_of(entry.kana):
        return replace(entry, difference=Difference(modern=True))
    if entry.modern and key_of(entry.modern) in keys_of(kana):
        return replace(entry, kana=kana, given=True)
    parts, whole = _KANJI.split(key), key_of(entry.kana)
    fits = len(parts) > 1 and whole.startswith(parts[0]) and whole.endswith(parts[-1])
    return entry if fits and all(part in whole for part in parts) else None
