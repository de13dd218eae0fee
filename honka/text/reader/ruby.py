"""Constraining a lattice to the readings that its text gives as ruby."""

import re
from dataclasses import replace
from functools import lru_cache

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


def constrain_to_ruby(edges: list[list[Edge]], script: Script, lexicon: Lexicon) -> None:
    """Keep only the words that agree with the ruby, and offer the ruby itself as a word."""
    chars = script.chars
    kana_at, mid_word = kana_by_character(script)
    for start, here in enumerate(edges):
        kept = []
        given = {end: _kana_over(start, end, chars, kana_at) for end in {end for end, _, _ in here}}
        for end, cost, entry in here:
            if (kana := given[end]) is None:
                kept.append((end, cost, entry))
            elif start not in mid_word and end not in mid_word and (agreeing := _agreeing(entry, kana)):
                kept.append((end, cost, agreeing))
        if start in kana_at and start not in mid_word:
            end = next(end for end in range(start + 1, len(chars) + 1) if end not in mid_word)
            kept.append((end, 0.0, _ruby_entry(lexicon, kana_at[start])))
        edges[start] = kept
    for first, last, kana in script.ruby:
        if 1 < last - first <= _LONGEST_WORD:
            edges[first].append((last, 0.0, _ruby_entry(lexicon, kana)))


def kana_by_character(script: Script) -> tuple[dict[int, str], set[int]]:
    """The kana that start at each character under ruby, and the places where no word may end."""
    kana_at: dict[int, str] = {}
    for first, last, kana in script.ruby:
        kana_at |= dict.fromkeys(range(first, last), "")
        pieces = align_word(script.chars[first:last], kana)
        for start, _, part in pieces:
            kana_at[first + start if start > pieces[0].start else first] += part
    return kana_at, {at for at, kana in kana_at.items() if not kana}


def _kana_over(start: int, end: int, chars: str, kana_at: dict[int, str]) -> str | None:
    """These characters with their ruby in their place, or None if they have none."""
    if kana_at.keys().isdisjoint(range(start, end)):
        return None
    return "".join([kana_at.get(at, chars[at]) for at in range(start, end)])


def _ruby_entry(lexicon: Lexicon, kana: str) -> LexiconEntry:
    def build() -> LexiconEntry:
        return replace(lexicon.entry(kana, NOUN, "", 0.0, rarity=_UNLISTED), word="", from_ruby=True)

    return lexicon.cached(("ruby", kana), build)


@lru_cache(maxsize=1 << 16)
def _agreeing(entry: LexiconEntry, kana: str) -> LexiconEntry | None:
    """The word with the reading given, if it is that word. `kana` keeps the kanji that have no ruby."""
    key = key_of(without_long_marks(kana))
    if key == key_of(entry.kana):
        return replace(entry, kana=entry.kana if kana == unvoiced(entry.kana) else kana, from_ruby=True)
    if key in keys_of(entry.kana) or _has_modern_stem(entry, key):
        return replace(entry, difference=Difference(modern=True))
    if entry.modern and key_of(entry.modern) in keys_of(kana):
        return replace(entry, kana=kana, from_ruby=True)
    parts, whole = _KANJI.split(key), key_of(entry.kana)
    fits = len(parts) > 1 and whole.startswith(parts[0]) and whole.endswith(parts[-1])
    return entry if fits and all(part in whole for part in parts) else None


def _has_modern_stem(entry: LexiconEntry, key: str) -> bool:
    """Modern ruby over historical okurigana: 匂《にお》ひ."""
    return key[-1] == key_of(entry.kana[-1]) and key[:-1] in keys_of(entry.kana[:-1] or "?")
