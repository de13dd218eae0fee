"""Writing haiku: draft many more than are wanted, then keep the judge's best that pass and differ."""

import math
from collections import Counter
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from itertools import islice

import numpy as np

from honka.errors import HonkaError
from honka.haiku.brief import is_met
from honka.haiku.check import Checker, HaikuCheck
from honka.haiku.decoding import Constraints, Decoder, Draft
from honka.haiku.judge.judge import Judge
from honka.haiku.model.lstm import Model
from honka.haiku.model.plain_haiku import plain_haiku
from honka.haiku.model.sampling import roulette
from honka.haiku.neighbours import TOO_CLOSE, HaikuIndex, Keys, keys_of, least_distances
from honka.haiku.scansion import Scansion
from honka.text.script.normalise import is_japanese

MOST_HAIKU = 10_000
TEMPERATURE = 1.3
"""Above 1, to win back some of the variety that the judge costs."""

_DRAFTS_FOR_EACH = 24
_FEWEST_WANTED, _MOST_WANTED = 20, 500
"""A round of drafts is made as if for so many haiku."""
_SHORTLISTED = 0.5
_ORIGINALITY, _FAR_ENOUGH = 0.22, 9
"""What each step of distance from the corpus adds to a draft's merit, up to this distance."""
_READ_AT_ONCE = 32
_MOST_FRUITLESS_ROUNDS = 10
_HAIKU_FOR_EACH_REPEAT = 300


@dataclass(frozen=True, slots=True)
class CheckedDraft:
    scansion: Scansion
    check: HaikuCheck
    draft: Draft


def usual_temperature(model: Model) -> float:
    """No judge chooses among the drafts of a model without readings."""
    return TEMPERATURE if model.with_readings else 1.0


def write(
    model: Model,
    judge: Judge,
    checker: Checker,
    constraints: Constraints,
    count: int,
    seed: int,
    temperature: float,
) -> list[CheckedDraft]:
    """`count` haiku that pass every check when read afresh, the likeliest to make sense first."""
    if not 1 <= count <= MOST_HAIKU:
        raise HonkaError("haiku.bad_count", limit=MOST_HAIKU)
    if seed < 0 or not 0.1 <= temperature <= 2:
        raise HonkaError("haiku.bad_sampling")
    draft = _drafter(model, judge, constraints, temperature, np.random.default_rng(seed))
    selection, fruitless_rounds = _Selection(checker, constraints, count), 0
    while before := selection.lacking:
        wanted = min(max(before, _FEWEST_WANTED), _MOST_WANTED)
        goal = max(before - wanted, 0)
        ranked = filter(selection.may_suit, _ranked(draft(wanted * _DRAFTS_FOR_EACH), checker.corpus))
        while selection.lacking > goal and (
            best := list(islice(ranked, min(selection.lacking - goal, _READ_AT_ONCE)))
        ):
            selection.consider(best)
        fruitless_rounds = fruitless_rounds + 1 if selection.lacking == before else 0
        if fruitless_rounds == _MOST_FRUITLESS_ROUNDS:
            raise HonkaError("haiku.too_few_pass", count=count - before)
    return sorted(selection.haiku, key=lambda kept: -(kept.draft.sense or 0))


def _ranked(drafts: Iterable[Draft], corpus: HaikuIndex) -> Iterator[Draft]:
    """The best first. The judge likes what it has seen, so distance from the corpus counts too."""
    by_merit = sorted({draft.text: draft for draft in drafts}.values(), key=lambda draft: -draft.merit)
    size = max(math.ceil(len(by_merit) * _SHORTLISTED), 1)
    known = [*corpus.written, *("".join(text.split()) for text in plain_haiku())]
    for start in range(0, len(by_merit), size):
        shortlist = by_merit[start : start + size]
        distances = least_distances([draft.text for draft in shortlist], known)
        merits = [draft.merit for draft in shortlist] + _ORIGINALITY * distances.clip(max=_FAR_ENOUGH)
        yield from (shortlist[at] for at in np.argsort(-merits, kind="stable") if distances[at] > TOO_CLOSE)


class _Selection:
    """The haiku kept so far. None is a near copy of another, and few share a line or a kigo."""

    def __init__(self, checker: Checker, constraints: Constraints, count: int) -> None:
        self.checker, self.constraints, self.count = checker, constraints, count
        self.haiku: list[CheckedDraft] = []
        self._keys: list[Keys] = []
        self._uses: Counter[str] = Counter()

    @property
    def lacking(self) -> int:
        return self.count - len(self.haiku)

    def may_suit(self, draft: Draft) -> bool:
        """Going by the draft's own words, which spares reading it."""
        return self._is_fresh(draft.lines, [token.lemma for token in draft.tokens if token.season])

    def consider(self, drafts: list[Draft]) -> None:
        scansions = [self.checker.read(draft.text) for draft in drafts]
        keys = [keys_of(scansion) for scansion in scansions]
        names = [str(index) for index in range(len(self.haiku) + len(keys))]
        # A required opening or kigo is common to all, so a smaller distance must do.
        too_close = TOO_CLOSE - 2 * bool(self.constraints.opening) - bool(self.constraints.kigo)
        too_similar = HaikuIndex(names, names, self._keys + keys).nearest(keys, len(keys) + 1, too_close)
        kept = set(names[: len(self.haiku)])
        results = self.checker.check_all(scansions)
        for name, draft, scansion, result, neighbours in zip(
            names[len(kept) :], drafts, scansions, results, too_similar, strict=True
        ):
            is_copy = any(each.id in kept for each in neighbours)
            kigo = [entry.word for entry in result.kigo_entries]
            if is_met(self.constraints, result) and self._is_fresh(result.lines, kigo) and not is_copy:
                kept.add(name)
                self._keys.append(keys_of(scansion))
                self._uses.update([*self._free_lines(result.lines), *(f"*{word}" for word in kigo)])
                self.haiku.append(CheckedDraft(scansion, result, draft))

    def _is_fresh(self, lines: tuple[str, ...], kigo: list[str]) -> bool:
        repeats = self.count // _HAIKU_FOR_EACH_REPEAT
        # One season has a fifth of the kigo, and the New Year fewer still.
        kigo_repeats = self.count // 20 if self.constraints.season else repeats
        # A middle line seldom recurs by chance, so it may repeat less.
        limits = {line: repeats // 4 if line in lines[1:2] else repeats for line in self._free_lines(lines)}
        return all(self._uses[line] <= limit for line, limit in limits.items()) and (
            bool(self.constraints.kigo) or all(self._uses[f"*{word}"] <= kigo_repeats for word in kigo)
        )

    def _free_lines(self, lines: tuple[str, ...]) -> list[str]:
        """Without the required opening and the line of the required kigo."""
        kigo = self.constraints.kigo
        return [line for line in lines[bool(self.constraints.opening) :] if not (kigo and kigo.kana in line)]


def _drafter(
    model: Model, judge: Judge, constraints: Constraints, temperature: float, random: np.random.Generator
) -> Callable[[int], list[Draft]]:
    if model.with_readings:
        decoder = Decoder(model, judge, temperature)
        return lambda count: decoder.write(constraints, count, random)
    if constraints.kigo or constraints.opening:
        raise HonkaError("haiku.model_without_readings")
    # The judge reads words with their readings, which these models do not give.
    return lambda count: [
        Draft(text) for text in roulette(model, count // 2, random, temperature) if is_japanese(text)
    ]
