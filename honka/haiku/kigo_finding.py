"""Finding kigo among the words of a haiku, and the one that sets its season."""

from collections import defaultdict
from collections.abc import Container, Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cache
from itertools import accumulate

from honka.haiku.kigo import BUILT_IN, NO_SEASON, SEASONS, Kigo
from honka.haiku.kigo_forms import flower_forms, inflected, readings, spellings, split_forms, with_particles
from honka.haiku.kigo_senses import (
    is_as_sounded,
    is_as_spelt,
    is_noun,
    is_part,
    is_particle,
    is_without_marks,
    opens_another_word,
    sound_of,
)
from honka.haiku.kireji import KIREJI
from honka.haiku.scansion import BREAKS
from honka.text.lexicon.grammar import inflects
from honka.text.script.kana import is_kana, unvoiced
from honka.text.script.normalise import normalise
from honka.text.sound import sound_key
from honka.text.spoken import SpokenWord
from honka.text.word_lists import table

_MOST_CACHED = 300_000

_Match = tuple[int, Kigo]
"""How many characters of some words are a kigo, and which."""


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
        self._by_spelling: dict[str, list[Kigo]] = defaultdict(list)
        self._by_sound: dict[str, list[Kigo]] = defaultdict(list)
        self._by_subject: dict[str, list[tuple[Kigo, set[str]]]] = defaultdict(list)
        self._by_unvoiced: dict[str, list[Kigo]] = defaultdict(list)
        self._kigo = kigo
        # Dictionary forms come first, so that the noun 霞 wins over a form of the verb 霞む.
        for entry in kigo:
            self._add(entry, spellings(entry), readings(entry))
            if (plain := unvoiced(entry.reading)) != sound_of(entry.reading):
                self._by_unvoiced[plain].append(entry)
        for entry in kigo:
            if entry.inflects:
                phrases = [each for word in spellings(entry) for each in (word, *with_particles(word))]
                forms = [form for phrase in phrases for form in inflected(phrase, entry.inflects)]
                self._add(entry, forms, inflected(entry.reading, entry.inflects))
                for subject, rest in split_forms(entry):
                    self._by_subject[subject].append((entry, rest))
            self._add(entry, flower_forms(spellings(entry)[0]), [])
        self._prefixes = {
            key[:size]
            for keys in (self._by_spelling, self._by_sound, self._by_unvoiced)
            for key in keys
            for size in range(1, len(key))
        }
        self._matches: dict[tuple[SpokenWord, ...], tuple[_Match | None, bool]] = {}

    def find(self, words: Sequence[SpokenWord], breaks: Container[int] = BREAKS) -> list[KigoUse]:
        """The kigo among these words, in order. `breaks` are the morae at which lines end."""
        words, matches = tuple(words), []
        for first in range(len(words)):
            for end in range(first + 1, len(words) + 1):
                match, may_go_on = self._matches.get(words[first:end]) or self._match(words[first:end])
                if match:
                    matches.append((*match, first, end))
                if not may_go_on:
                    break
        uses: list[KigoUse] = []
        if len(matches) > 1:
            # Where two overlap, one that stays in its line wins, and then the longer: 道ゆく|秋の風.
            ends = list(accumulate([word.morae for word in words]))
            matches.sort(
                key=lambda m: (m[0] < 5 and any(at in breaks for at in ends[m[2] : m[3] - 1]), -m[0])
            )
        for _, entry, first, end in matches:
            if all(end <= other.first or other.end <= first for other in uses):
                uses.append(_use(self._with_its_verb(entry, words, first, end), words, first, end))
        uses = [use for use in uses if use.kigo.season != NO_SEASON and _stands_alone(use, words)]
        if len(uses) < 2:
            return uses
        uses = _joined(sorted(uses, key=lambda use: use.first), words, breaks)
        return [use for use in uses if not _gives_way(use, uses, words)] or uses

    def look_up(self, typed: str) -> Kigo | None:
        """The kigo with this spelling, or else with this reading."""
        chars = normalise(typed).chars
        spelt = (entry for entry in self._by_spelling.get(chars, []) if chars in spellings(entry))
        sound = sound_key(chars)
        sounded = (entry for entry in self._kigo if sound_key(entry.reading) == sound)
        entry = next(spelt, None) or max(sounded, key=lambda entry: entry.reading == chars, default=None)
        return entry if entry and entry.season != NO_SEASON else None

    def _add(self, entry: Kigo, forms: Iterable[str], sounds: Iterable[str]) -> None:
        for form in forms:
            self._by_spelling[form].append(entry)
        for sound in sounds:
            self._by_sound[sound_of(sound)].append(entry)

    def _match(self, words: tuple[SpokenWord, ...]) -> tuple[_Match | None, bool]:
        """The kigo that is these words or one end of this word, and whether a longer one may start so."""
        chars, sound = (
            "".join([word.chars for word in words]),
            sound_of("".join([word.kana for word in words])),
        )
        spelt, sounded = self._by_spelling.get(chars, []), self._by_sound.get(sound, [])
        # Of one saijiki's kigo with this spelling, the one that is read so comes first.
        ranked = sorted(spelt, key=lambda entry: (entry.source != spelt[0].source, entry not in sounded))
        entry = next((each for each in ranked if is_as_spelt(each, words, each in sounded)), None)
        entry = entry or next((each for each in sounded if is_as_sounded(each, words)), None)
        unmarked = self._by_unvoiced.get(sound, ())
        entry = entry or next((each for each in unmarked if is_without_marks(each, words)), None)
        match = (
            (len(chars), entry) if entry else next(self._parts(words[0]), None) if len(words) == 1 else None
        )
        if len(self._matches) > _MOST_CACHED:
            self._matches = {}
        found = self._matches[words] = match, chars in self._prefixes or sound in self._prefixes
        return found

    def _parts(self, word: SpokenWord) -> Iterator[_Match]:
        chars = word.chars
        for size in range(len(chars) - 1, 0, -1) if not is_kana(chars) else ():
            head, tail = chars[:size], chars[-size:]
            ending = (
                self._by_sound.get(sound_of(tail), []) if is_kana(tail) else self._by_spelling.get(tail, [])
            )
            yield from ((size, entry) for entry in ending if is_part(entry, word, chars[:-size], ""))
            opening = self._by_spelling.get(head, [])
            yield from ((size, entry) for entry in opening if is_part(entry, word, "", chars[size:]))

    def _with_its_verb(self, entry: Kigo, words: Sequence[SpokenWord], first: int, end: int) -> Kigo:
        """雁も北へ帰る is 雁帰る, and so spring. The verb must follow its subject, with no other between."""
        phrases = self._by_subject.get(words[first].chars, ()) if end == first + 1 else ()
        if phrases and end + 1 < len(words) and words[end].chars in ("が", "は", "も"):
            for word in words[end + 1 :]:
                if inflects(word.pos):
                    return next((phrase for phrase, forms in phrases if word.chars in forms), entry)
                if word.chars in ("が", "は", "を", "や"):
                    break
        return entry


def _use(entry: Kigo, words: Sequence[SpokenWord], first: int, end: int) -> KigoUse:
    text = "".join([word.text for word in words[first:end]])
    return KigoUse(entry, text, first, end, end == len(words) or words[end].chars in KIREJI)


def _stands_alone(use: KigoUse, words: Sequence[SpokenWord]) -> bool:
    return use.end == len(words) or not opens_another_word(use.kigo, use.text, words[use.end])


def _joined(uses: list[KigoUse], words: Sequence[SpokenWord], breaks: Container[int]) -> list[KigoUse]:
    """Two that make a compound in one line are one kigo, as are a season and the thing in it: 秋の金魚."""
    ends, joined = list(accumulate(word.morae for word in words)), uses[:1]
    for use in uses[1:]:
        last = joined[-1]
        between = [word.chars for word in words[last.end : use.first]]
        is_compound = not between and is_noun(words[last.end - 1]) and is_noun(words[use.first])
        # Two plants or two animals stand side by side: 萩桔梗.
        is_compound = is_compound and (
            last.kigo.category != use.kigo.category or "花" in (last.text, use.text)
        )
        names_season = last.kigo.word in SEASONS and between in ([], ["の"])
        if (is_compound or names_season) and ends[use.first - 1] not in breaks:
            main = last if names_season else max(last, use, key=_strength)
            joined[-1] = replace(_use(main.kigo, words, last.first, use.end), stressed=use.stressed)
        else:
            joined.append(use)
    return joined


def _gives_way(use: KigoUse, uses: Sequence[KigoUse], words: Sequence[SpokenWord]) -> bool:
    """Beside another kigo, an everyday word is not meant as one, and 花 may be the flower just named."""
    if use.kigo.source not in BUILT_IN:
        return False
    if use.kigo.word == "花":
        is_named = use.first > 0 and is_particle(words[use.first - 1]) and words[use.first - 1].chars == "の"
        return is_named or any(other.kigo.category == "植物" and other.kigo != use.kigo for other in uses)
    return _yielding().get(use.kigo.word) == "everyday"


def main_kigo(uses: Sequence[KigoUse]) -> Kigo | None:
    """The kigo that sets the season. Of equals, it is the later."""
    if len(uses) < 2:
        return uses[0].kigo if uses else None
    if any(use.kigo.season == "新年" and use.kigo.word not in _yielding() for use in uses):
        uses = [use for use in uses if "春" not in use.kigo.word] or uses  # The old New Year was in spring.
    return sorted(uses, key=_strength)[-1].kigo


def _strength(use: KigoUse) -> float:
    """The weights were chosen on those of Shiki's haiku that have kigo of two seasons."""
    kigo = use.kigo
    names_season, seen_all_year = kigo.season in kigo.word, kigo.word in _yielding()
    return (
        6 * (names_season - seen_all_year) + 2 * use.stressed + len(kigo.reading) + (kigo.category == "人事")
    )


@cache
def _yielding() -> dict[str, str]:
    return {word: kind for kind, words in table("kigo_yielding") for word in words.split()}
