"""Writing haiku: draft more than are wanted, then keep the most fluent that pass and differ."""

from collections import Counter
from collections.abc import Callable
from dataclasses import dataclass
from itertools import islice

import numpy as np

from honka.errors import HonkaError
from honka.haiku.check import Checker, HaikuCheck
from honka.haiku.model.decoding import Constraints, Decoder, Draft
from honka.haiku.model.examples import Token, tokens_of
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
_MOST_FRUITLESS_ROUNDS = 10
_HAIKU_FOR_EACH_REPEAT = 250
# Sets a lone first line in a haiku, so that the reader does not stretch it to seventeen morae.
_OTHER_LINES = " それからそれへ ゆくところ"


@dataclass(frozen=True, slots=True)
class CheckedDraft:
    scansion: Scansion
    check: HaikuCheck
    fluency: float


def constraints_for(
    checker: Checker, season: str | None, kigo: str | None, opening: str | None
) -> Constraints:
    """What a user asked for. It raises if no haiku can meet that."""
    first = _opening(checker, opening) if opening is not None else []
    topics = [token for token in first if token.season]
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
    model: Model, checker: Checker, constraints: Constraints, count: int, seed: int, temperature: float
) -> list[CheckedDraft]:
    """`count` haiku that pass every check when read afresh, the most fluent first."""
    if not 1 <= count <= MOST_HAIKU:
        raise HonkaError("haiku.bad_count", limit=MOST_HAIKU)
    if seed < 0 or not 0.1 <= temperature <= 2:
        raise HonkaError("haiku.bad_sampling")
    draft = _drafter(model, constraints, temperature, np.random.default_rng(seed))
    selection, fruitless_rounds = _Selection(checker, constraints, count), 0
    while selection.lacking:
        before = selection.lacking
        size = min(max(before * _DRAFTS_FOR_EACH, _FEWEST_DRAFTS), _MOST_DRAFTS)
        ranked = iter(sorted(dict.fromkeys(draft(size)), key=lambda draft: -draft.fluency))
        goal = max(before - size // _DRAFTS_FOR_EACH, 0)
        while selection.lacking > goal and (best := list(islice(ranked, max(selection.lacking - goal, 8)))):
            selection.consider(best)
        fruitless_rounds = fruitless_rounds + 1 if selection.lacking == before else 0
        if fruitless_rounds == _MOST_FRUITLESS_ROUNDS:
            raise HonkaError("haiku.too_few_pass", count=count - before)
    return sorted(selection.haiku, key=lambda generated: -generated.fluency)


class _Selection:
    """The haiku kept so far. None is a near copy of another, and few share a line."""

    def __init__(self, checker: Checker, constraints: Constraints, count: int) -> None:
        self.checker, self.constraints, self.count = checker, constraints, count
        self.haiku: list[CheckedDraft] = []
        self._lines: Counter[str] = Counter()
        self._kigo: Counter[str] = Counter()

    @property
    def lacking(self) -> int:
        return self.count - len(self.haiku)

    def consider(self, drafts: list[Draft]) -> None:
        scansions = [self.checker.read(draft.text) for draft in drafts]
        pool = [generated.scansion for generated in self.haiku] + scansions
        keys = [keys_of(scansion) for scansion in pool]
        names = [str(index) for index in range(len(pool))]
        # A required opening or kigo is common to all, so a smaller distance must do.
        too_close = TOO_CLOSE - 2 * bool(self.constraints.opening) - bool(self.constraints.kigo)
        too_similar = HaikuIndex(names, names, keys).nearest(keys[len(self.haiku) :], len(pool), too_close)
        kept = set(names[: len(self.haiku)])
        results = self.checker.check_all(scansions)
        for name, draft, scansion, result, neighbours in zip(
            names[len(kept) :], drafts, scansions, results, too_similar, strict=True
        ):
            if self.lacking and self._suits(result) and not any(each.id in kept for each in neighbours):
                kept.add(name)
                self._lines.update(self._free_lines(result))
                self._kigo.update(result.kigo)
                self.haiku.append(CheckedDraft(scansion, result, draft.fluency))

    def _suits(self, result: HaikuCheck) -> bool:
        if not result.ok or self.constraints.season not in (None, result.season):
            return False
        if self.constraints.kigo and self.constraints.kigo.text not in result.text:
            return False
        if self.constraints.kigo and result.season != self.constraints.kigo.season:
            return False
        if not self.constraints.kigo and self._kigo[result.kigo[0]] > self.count // 20:
            return False
        return all(
            self._lines[line] <= self.count // _HAIKU_FOR_EACH_REPEAT for line in self._free_lines(result)
        )

    def _free_lines(self, result: HaikuCheck) -> list[str]:
        """Its lines, without the required opening and the line of the required kigo."""
        lines = result.lines[bool(self.constraints.opening) :]
        return [line for line in lines if not (self.constraints.kigo and self.constraints.kigo.kana in line)]


def _drafter(
    model: Model, constraints: Constraints, temperature: float, random: np.random.Generator
) -> Callable[[int], list[Draft]]:
    if model.with_readings:
        decoder = Decoder(model, temperature)
        return lambda count: decoder.write(constraints, count, random)
    if constraints.kigo or constraints.opening:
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
    return tokens_of(words, checker.saijiki.find(words), as_typed=True)


def _kigo(checker: Checker, word: str) -> Token:
    entry = checker.saijiki.look_up(word)
    if entry is None:
        raise HonkaError("haiku.unknown_kigo", word=word[:40])
    # Two kana alone may be any of several words, so such a kigo takes its usual spelling.
    chars = normalise(word).chars
    text = entry.word if is_kana(chars) and len(chars) < 3 else word.strip()
    token = Token(text, entry.reading, entry.season, lemma=entry.word)
    if token.morae > max(HAIKU):
        raise HonkaError("haiku.kigo_too_long", kigo=token.text, morae=token.morae)
    return token
