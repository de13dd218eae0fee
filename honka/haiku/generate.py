"""Writing haiku: draft more than are wanted, then keep the most fluent that pass and differ."""

from collections import Counter
from collections.abc import Callable
from dataclasses import dataclass
from itertools import islice

import numpy as np

from honka.errors import HonkaError
from honka.haiku.check import Checker, HaikuCheck
from honka.haiku.model.decoding import Constraints, Decoder, Draft
from honka.haiku.model.examples import Token, pieces_of
from honka.haiku.model.lstm import Model
from honka.haiku.model.sampling import roulette
from honka.haiku.neighbours import TOO_CLOSE, HaikuIndex, keys_of
from honka.haiku.scansion import Scansion
from honka.text.metre import HAIKU
from honka.text.script.kana import is_kana
from honka.text.script.normalise import is_japanese, normalise, strip_markup

MOST_HAIKU = 10_000
TEMPERATURE = 0.8

_DRAFTS_FOR_EACH = 3
_FEWEST_DRAFTS, _MOST_DRAFTS = 256, 4096
_BARREN_ROUNDS = 10
_HAIKU_FOR_EACH_REPEAT = 250
# Sets a lone first line in a haiku, so that the reader does not stretch it to seventeen morae.
_OTHER_LINES = " それからそれへ ゆくところ"


@dataclass(frozen=True, slots=True)
class Written:
    verse: Scansion
    check: HaikuCheck
    fluency: float


def brief_for(checker: Checker, season: str | None, kigo: str | None, opening: str | None) -> Constraints:
    """What a user asked for, or the reason why no haiku can meet it."""
    first = _opening(checker, opening) if opening is not None else []
    topics = [piece for piece in first if piece.season]
    if len(topics) > 1:
        raise HonkaError("haiku.opening_many_kigo", count=len(topics))
    if kigo is not None:
        wanted = _kigo(checker, kigo)
        if topics and topics[0].lemma != wanted.lemma:
            raise HonkaError("haiku.opening_has_kigo", kigo=topics[0].text)
        topics = topics or [wanted]
    if topics and season not in (None, topics[0].season):
        raise HonkaError(
            "haiku.kigo_of_other_season", kigo=topics[0].text, season=topics[0].season, asked=season
        )
    return Constraints(season, topics[0] if topics else None, tuple(first))


def write(
    model: Model, checker: Checker, brief: Constraints, count: int, seed: int, temperature: float
) -> list[Written]:
    """`count` haiku that pass every check when read afresh, the most fluent first."""
    if not 1 <= count <= MOST_HAIKU:
        raise HonkaError("haiku.bad_count", limit=MOST_HAIKU)
    if seed < 0 or not 0.1 <= temperature <= 2:
        raise HonkaError("haiku.bad_sampling")
    draft = _drafter(model, brief, temperature, np.random.default_rng(seed))
    anthology, barren = _Anthology(checker, brief, count), 0
    while anthology.lacking:
        before = anthology.lacking
        size = min(max(before * _DRAFTS_FOR_EACH, _FEWEST_DRAFTS), _MOST_DRAFTS)
        ranked = iter(sorted(dict.fromkeys(draft(size)), key=lambda draft: -draft.fluency))
        goal = max(before - size // _DRAFTS_FOR_EACH, 0)
        while anthology.lacking > goal and (best := list(islice(ranked, max(anthology.lacking - goal, 8)))):
            anthology.consider(best)
        barren = barren + 1 if anthology.lacking == before else 0
        if barren == _BARREN_ROUNDS:
            raise HonkaError("haiku.too_few_pass", count=count - before)
    return sorted(anthology.haiku, key=lambda written: -written.fluency)


class _Anthology:
    """The haiku kept so far. None is a near copy of another, and few share a line."""

    def __init__(self, checker: Checker, brief: Constraints, count: int) -> None:
        self.checker, self.brief, self.count = checker, brief, count
        self.haiku: list[Written] = []
        self._lines: Counter[str] = Counter()
        self._kigo: Counter[str] = Counter()

    @property
    def lacking(self) -> int:
        return self.count - len(self.haiku)

    def consider(self, drafts: list[Draft]) -> None:
        verses = [self.checker.read(draft.text) for draft in drafts]
        pool = [written.verse for written in self.haiku] + verses
        keys = [keys_of(verse) for verse in pool]
        names = [str(index) for index in range(len(pool))]
        # What the brief makes them all share leaves less in which to differ.
        too_close = TOO_CLOSE - 2 * bool(self.brief.opening) - bool(self.brief.kigo)
        rivals = HaikuIndex(names, names, keys).nearest(keys[len(self.haiku) :], len(pool), too_close)
        kept = set(names[: len(self.haiku)])
        results = self.checker.check_all(verses)
        for name, draft, verse, result, near in zip(
            names[len(kept) :], drafts, verses, results, rivals, strict=True
        ):
            if self.lacking and self._suits(result) and not any(rival.id in kept for rival in near):
                kept.add(name)
                self._lines.update(self._own_lines(result))
                self._kigo.update(result.kigo)
                self.haiku.append(Written(verse, result, draft.fluency))

    def _suits(self, result: HaikuCheck) -> bool:
        if not result.ok or self.brief.season not in (None, result.season):
            return False
        if self.brief.kigo and self.brief.kigo.text not in result.text:
            return False
        if self.brief.kigo and result.season != self.brief.kigo.season:
            return False
        if not self.brief.kigo and self._kigo[result.kigo[0]] > self.count // 20:
            return False
        return all(
            self._lines[line] <= self.count // _HAIKU_FOR_EACH_REPEAT for line in self._own_lines(result)
        )

    def _own_lines(self, result: HaikuCheck) -> list[str]:
        """Its lines, but for those that the brief leaves little choice in."""
        lines = result.lines[bool(self.brief.opening) :]
        return [line for line in lines if not (self.brief.kigo and self.brief.kigo.kana in line)]


def _drafter(
    model: Model, brief: Constraints, temperature: float, random: np.random.Generator
) -> Callable[[int], list[Draft]]:
    if model.with_readings:
        decoder = Decoder(model, temperature)
        return lambda count: decoder.write(brief, count, random)
    if brief.kigo or brief.opening:
        raise HonkaError("haiku.model_without_readings")
    return lambda count: [Draft(text, 0.0) for text in roulette(model, count, random) if is_japanese(text)]


def _opening(checker: Checker, line: str) -> list[Token]:
    joined = "".join(strip_markup(line).text.split())
    checker.read(joined)  # refuses what is no haiku at all
    words = checker.read(joined + _OTHER_LINES).line_words[0]
    if unknown := [word.text for word in words if not word.known]:
        raise HonkaError("haiku.opening_unreadable", word=unknown[0])
    if (morae := sum(word.morae for word in words)) != HAIKU[0]:
        kana = "".join(word.kana for word in words)
        raise HonkaError("haiku.opening_morae", kana=kana, morae=morae)
    return pieces_of(words, checker.saijiki.find(words), as_typed=True)


def _kigo(checker: Checker, word: str) -> Token:
    entry = checker.saijiki.look_up(word)
    if entry is None:
        raise HonkaError("haiku.unknown_kigo", word=word[:40])
    # Two kana alone may be any of several words, so such a kigo takes its usual spelling.
    chars = normalise(word).chars
    text = entry.word if is_kana(chars) and len(chars) < 3 else word.strip()
    piece = Token(text, entry.reading, entry.season, lemma=entry.word)
    if piece.morae > max(HAIKU):
        raise HonkaError("haiku.kigo_too_long", kigo=piece.text, morae=piece.morae)
    return piece
