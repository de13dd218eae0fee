"""Finding kigo among the words of a haiku, and the one that sets its season."""

import re
from bisect import bisect_left, bisect_right
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import cache
from itertools import accumulate

from honka.haiku.kigo import NO_SEASON, Kigo
from honka.haiku.kigo_forms import flower_forms, inflected, spellings, split_forms, with_particles
from honka.haiku.scansion import KIREJI, SpokenWord
from honka.text.inflection import endings
from honka.text.lexicon import dictionary
from honka.text.lexicon.grammar import inflects, is_bound
from honka.text.script.kana import KANJI, is_kana, key_of, unvoiced
from honka.text.script.normalise import normalise
from honka.text.sound import sound_key
from honka.text.word_lists import table

_KANJI = re.compile(f"[{KANJI}]")
_KANA_TAIL = re.compile(f"[{KANJI}]+([ぁ-ゖ]{{3,}})")
_MOST_WORDS = 6


@dataclass(frozen=True, slots=True)
class KigoUse:
    """A kigo in a haiku."""

    kigo: Kigo
    text: str
    """As the haiku spells it."""
    first: int
    end: int
    """Its words are `words[first:end]`."""
    stressed: bool
    """Whether a kireji follows it, or it ends the haiku."""


class Saijiki:
    """A list of kigo. Of two with one spelling and reading, the earlier wins."""

    def __init__(self, kigo: Sequence[Kigo]) -> None:
        self._by_key: dict[str, list[Kigo]] = defaultdict(list)
        self._by_reading: dict[str, list[Kigo]] = defaultdict(list)
        # Dictionary forms come first, so that the noun 霞 wins over a form of the verb 霞む.
        for entry in kigo:
            self._add(entry, spellings(entry), [entry.reading])
        for entry in filter(lambda entry: entry.inflects, kigo):
            phrases = [
                each for word in spellings(entry) for each in (word, *with_particles(word, entry.inflects))
            ]
            forms = [form for phrase in phrases for form in inflected(phrase, entry.inflects)]
            self._add(entry, forms, inflected(entry.reading, entry.inflects))
        self._by_subject: dict[str, list[tuple[Kigo, set[str]]]] = defaultdict(list)
        for entry in kigo:
            self._add(entry, flower_forms(spellings(entry)[0]), [])
            for subject, rest in split_forms(entry):
                self._by_subject[subject].append((entry, rest))
        self._key_prefixes = {key[:size] for key in self._by_key for size in range(1, len(key) + 1)}

    def find(self, words: Sequence[SpokenWord]) -> list[KigoUse]:
        """The kigo among these words, in order. Where two overlap, the longer wins."""
        uses: list[KigoUse] = []
        matches = [*self._by_spelling(words), *self._by_sound(words)]
        # A split kigo may change the season of one that was found, but never adds a second.
        found = {first for _, first, _, _ in matches}
        matches[:0] = [match for match in self._split_in_two(words) if not found or match[1] in found]
        for _, first, end, entry in sorted(matches, key=lambda match: -match[0]):
            if all(end <= other.first or other.end <= first for other in uses):
                text = "".join(word.text for word in words[first:end])
                uses.append(KigoUse(entry, text, first, end, end == len(words) or words[end].chars in KIREJI))
        return sorted((use for use in uses if use.kigo.season != NO_SEASON), key=lambda use: use.first)

    def look_up(self, typed: str) -> Kigo | None:
        """The kigo with this spelling, or else with this reading."""
        chars = normalise(typed).chars
        spelt = (entry for entry in self._by_key.get(key_of(chars), []) if chars in spellings(entry))
        sound = sound_key(chars)
        sounded = (entry for entry in self._by_reading.get(sound, []) if sound_key(entry.reading) == sound)
        entry = next(spelt, None) or max(sounded, key=lambda entry: entry.reading == chars, default=None)
        return entry if entry and entry.season != NO_SEASON else None

    def _add(self, entry: Kigo, forms: Iterable[str], readings: Iterable[str]) -> None:
        for form in forms:
            self._by_key[key_of(form)].append(entry)
        for reading in readings:
            self._by_reading[sound_key(reading)].append(entry)

    def _by_spelling(self, words: Sequence[SpokenWord]) -> Iterator[tuple[int, int, int, Kigo]]:
        """Each match's length in characters, its first word, the word after its last, and its kigo."""
        chars = "".join(word.chars for word in words)
        key, edges = key_of(chars), [0, *accumulate(len(word.chars) for word in words)]
        for start in range(len(key)):
            stop = start + 1
            while stop <= len(key) and key[start:stop] in self._key_prefixes:
                if entries := self._by_key.get(key[start:stop]):
                    first, end = bisect_right(edges, start) - 1, bisect_left(edges, stop)
                    run, before, after = (
                        words[first:end],
                        chars[edges[first] : start],
                        chars[stop : edges[end]],
                    )
                    if before or after:
                        found = [entry for entry in entries if _is_part(entry, run, before, after)]
                    else:
                        found = self._whole(entries, run)
                    if found and not _is_in_a_name(chars, start, stop):
                        yield stop - start, first, end, found[0]
                stop += 1

    def _whole(self, entries: list[Kigo], words: Sequence[SpokenWord]) -> list[Kigo]:
        """Those of one spelling that these words may be, the one that sounds like them first."""
        chars, sounded = "".join(word.chars for word in words), self._by_reading.get(_sound(words), [])
        if is_kana(chars):
            return [entry for entry in entries if not is_bound(words[0].pos) and chars in spellings(entry)]
        alike = [entry for entry in entries if entry.source == entries[0].source and entry in sounded]
        counts_months = len(words) == 1 and words[0].kana in ("がつ", "げつ")
        return alike or ([] if counts_months else entries)

    def _split_in_two(self, words: Sequence[SpokenWord]) -> Iterator[tuple[int, int, int, Kigo]]:
        for index, word in enumerate(words):
            for entry, rest in self._by_subject.get(word.chars, ()):
                if any(
                    other.chars in rest and not is_bound(other.pos) for other in words if other is not word
                ):
                    yield len(word.chars), index, index + 1, entry

    def _by_sound(self, words: Sequence[SpokenWord]) -> Iterator[tuple[int, int, int, Kigo]]:
        for first, word in enumerate(words):
            # A long kigo in kana may have been cut into particles.
            shortest = 5 if is_bound(word.pos) and is_kana(word.chars) else 0
            for end in range(first + 1, min(first + _MOST_WORDS, len(words)) + 1):
                run = words[first:end]
                if entries := self._by_reading.get(_sound(run)):
                    chars = "".join(word.chars for word in run)
                    # すすき may be an unmarked 鱸, but is more likely 薄.
                    for entry in sorted(
                        entries,
                        key=lambda e: (
                            e.season != NO_SEASON,
                            _voicing_marks(e.reading) > _voicing_marks(chars),
                        ),
                    ):
                        if len(entry.reading) >= shortest and _is_in_kana(entry, run):
                            yield len(chars), first, end, entry
            if (tail := _KANA_TAIL.fullmatch(word.chars)) and not inflects(word.pos):
                for entry in self._by_reading.get(sound_key(tail[1]), [])[:1]:
                    yield len(tail[1]), first, first + 1, entry


def _sound(words: Sequence[SpokenWord]) -> str:
    return sound_key("".join([word.kana for word in words]))


def _is_part(entry: Kigo, words: Sequence[SpokenWord], before: str, after: str) -> bool:
    """Whether a kigo is one end of a compound and sounds as it does alone: 焼栗 holds 栗, and 青春 no 春."""
    chars = "".join(word.chars for word in words)
    own = chars[len(before) : len(chars) - len(after)]
    if before and after:
        return False
    if not before and is_kana(after[0]) and (len(after) == 1 or inflects(words[-1].pos)):
        # What follows is okurigana, and 薄く holds no 薄.
        return after in endings("形動ナリ") or (len(own) > 1 and after in "りる")
    sound, reading = _sound(words), sound_key(entry.reading)
    if is_kana(own) and (len(own) < 3 or after or own not in spellings(entry)):
        return False
    return sound.endswith(reading) if before else sound.startswith(reading)


def _is_in_a_name(chars: str, start: int, stop: int) -> bool:
    """Whether the dictionary takes these characters for part of a name such as 秋田."""
    if not _KANJI.search(chars[max(start - 1, 0) : start] + chars[stop : stop + 1]):
        return False
    for at, on_best_path, node in dictionary.lattice_nodes(chars):
        if on_best_path and at <= start and (word := dictionary.morpheme(node)):
            end = at + len(word.surface)
            if word.detail == "固有名詞" and stop <= end and end - at > stop - start:
                return True
    return False


def _is_in_kana(entry: Kigo, words: Sequence[SpokenWord]) -> bool:
    """Whether words that sound like a kigo are that kigo, written more or less in kana."""
    chars = "".join(word.chars for word in words)
    kanji_of_spellings = [set(_KANJI.findall(spelling)) for spelling in spellings(entry)]
    kanji, size, last = set(_KANJI.findall(chars)), sum(word.morae for word in words), words[-1]
    if not any(kanji == own or (kanji < own and len(kanji) < len(chars)) for own in kanji_of_spellings):
        return False  # 風 is not 風邪.
    if is_bound(last.pos) and is_kana(last.chars) and (entry.inflects or (last.morae == 1 and size < 4)):
        return False  # 花の is not 花野.
    if kanji and last.chars == "や":
        return False  # 秋の蚊や is not 秋の蚊帳.
    if _voicing_marks(chars[1:]) > _voicing_marks(entry.reading) or key_of(words[0].kana[0]) != key_of(
        entry.reading[0]
    ):
        return False  # こぼる is not 凍る.
    # In kana, a short word has homophones: ゆき is 雪 or 行き.
    lemma = set(_KANJI.findall(normalise(last.lemma).chars))
    agrees = bool(lemma) and lemma <= set().union(*kanji_of_spellings)
    if inflects(last.pos) and not entry.inflects and size < 5:
        return agrees and size > 2
    return bool(kanji) or size > 2 or (agrees and len(words) == 1 and last.kana == entry.reading)


def _voicing_marks(kana: str) -> int:
    return sum(map(str.__ne__, kana, unvoiced(kana)))


def main_kigo(uses: Sequence[KigoUse]) -> Kigo | None:
    """The kigo that sets the season. Of equals, it is the later."""
    if any(use.kigo.season == "新年" and use.kigo.word not in _all_year_kigo() for use in uses):
        uses = [use for use in uses if "春" not in use.kigo.word] or uses  # The old New Year was in spring.
    return sorted(uses, key=_strength)[-1].kigo if uses else None


def _strength(use: KigoUse) -> float:
    """The weights were chosen on those of Shiki's haiku that have kigo of two seasons."""
    kigo = use.kigo
    names_season, seen_all_year = kigo.season in kigo.word, kigo.word in _all_year_kigo()
    return (
        6 * (names_season - seen_all_year) + 2 * use.stressed + len(kigo.reading) + (kigo.category == "人事")
    )


@cache
def _all_year_kigo() -> set[str]:
    return {word for [word] in table("kigo_yielding")}
