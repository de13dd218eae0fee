"""Writing under the constraints: a word that would break the form is never drawn, and the judge steers."""

import math
from bisect import bisect_right
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, fields
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from honka.errors import HonkaError
from honka.haiku.judge.context import Context, Words, ends_line, words_of
from honka.haiku.judge.judge import Judge
from honka.haiku.kireji import KIREJI
from honka.haiku.model.examples import Token
from honka.haiku.model.lstm import Floats, Integers, Model
from honka.haiku.model.sampling import POEMS_AT_ONCE, draw_columns
from honka.haiku.model.token_table import EDGE, place_after
from honka.haiku.model.vocabulary import Vocabulary, has_room
from honka.haiku.scansion import BREAKS

_KIGO_FLATTENING = 0.3
_CANDIDATES = 16
"""How many words the model proposes at each step."""
_HEED = 11.0
"""How much the choice among them avoids the judge's risk."""
_ABANDONED, _FIRST_ABANDONING = 0.15, 3
"""The share of drafts, the riskiest, that is given up at each step from this one on."""
_RETRIED, _LAST_LINES = 0.4, 3
"""The share of drafts, the safest, that goes on to the last line, and how many last lines each is given."""


@dataclass(frozen=True, slots=True)
class Constraints:
    """What each haiku must have."""

    season: str | None = None
    kigo: Token | None = None
    opening: tuple[Token, ...] = ()
    """The first line. If it has a kigo, that is `kigo` too."""
    opening_text: str = ""


class Draft(NamedTuple):
    text: str
    fluency: float = 0.0
    """How much likelier its words are in their places than in haiku at large, in nats a word."""
    sense: float | None = None
    """The judge's probability that it is grammatical and makes sense."""
    merit: float = 0.0
    """The logarithm of that, less a charge for words that the judge is too fond of."""
    tokens: tuple[Token, ...] = ()

    @property
    def lines(self) -> tuple[str, ...]:
        """In kana."""
        lines, spoken = [""] * len(BREAKS), 0
        for token in self.tokens:
            lines[bisect_right(BREAKS, spoken)] += token.kana
            spoken += token.morae
        return tuple(lines)


@dataclass(slots=True)
class _Batch:
    """Drafts in the making, a row for each."""

    kigo: Integers
    """Which of the batch's kigo it has."""
    topic: Integers
    """That kigo's token."""
    pending: Integers
    """That kigo's morae, until it is placed."""
    has_kireji: NDArray[np.bool_]
    last: Integers
    """The token that the language model is yet to read."""
    memory: Floats
    context: Context
    columns: Integers
    """The words so far, as columns of the vocabulary."""
    gain: Floats
    risk: Floats

    @property
    def spoken(self) -> Integers:
        return self.context.spoken[:, 0]

    def __getitem__(self, rows: NDArray[Any]) -> "_Batch":
        return _Batch(*(getattr(self, field.name)[rows] for field in fields(self)))


class Decoder:
    def __init__(self, model: Model, judge: Judge, temperature: float) -> None:
        self.model, self.judge, self.temperature = model, judge, temperature
        self.vocabulary = Vocabulary(model)
        self._words = words_of([Token("・", "ー"), *self.vocabulary.tokens[1:]])
        self._overuse = judge.overuse(self._words)

    def write(self, constraints: Constraints, count: int, random: np.random.Generator) -> list[Draft]:
        """`count` drafts are begun. The riskiest are given up, and the safest end in several ways.

        They are neither ranked nor checked.
        """
        topics = self._topics(constraints, count, random)
        batches = (topics[start : start + POEMS_AT_ONCE] for start in range(0, count, POEMS_AT_ONCE))
        return [draft for batch in batches for draft in self._write(constraints, batch, random)]

    def _topics(self, constraints: Constraints, count: int, random: np.random.Generator) -> list[Token]:
        if constraints.kigo:
            return [constraints.kigo] * count
        spoken = BREAKS[0] if constraints.opening else 0
        fit = [
            token
            for token in self.vocabulary.kigo
            if constraints.season in (None, token.season) and has_room(spoken, token.morae)
        ]
        if not fit:
            raise HonkaError("haiku.no_kigo_for_season")
        # Flattened, since the commonest kigo leave least room to be original.
        chances = np.array([self.vocabulary.kigo[token] for token in fit]) ** _KIGO_FLATTENING
        return [fit[index] for index in random.choice(len(fit), count, p=chances / chances.sum())]

    def _write(
        self, constraints: Constraints, kigo: Sequence[Token], random: np.random.Generator
    ) -> Iterator[Draft]:
        batch, kigo_words = self._opened(constraints.opening, kigo), words_of(kigo)
        for step in range(BREAKS[-1]):
            self._extend(batch, kigo_words, step, random)
            finished = batch[np.flatnonzero(batch.spoken == BREAKS[-1])]
            yield from self._drafts(finished, constraints, kigo)
            batch = batch[np.repeat(np.arange(len(batch.risk)), _copies(batch, step))]
            if not len(batch.risk):
                return

    def _opened(self, opening: Sequence[Token], kigo: Sequence[Token]) -> _Batch:
        count, token_id = len(kigo), self.model.token_table.token_id
        batch = _Batch(
            kigo=np.arange(count, dtype=np.int64),
            topic=np.array([token_id(token) for token in kigo]),
            pending=np.array([token.morae for token in kigo]),
            has_kireji=np.full(count, any(token.text in KIREJI for token in opening[1:])),
            last=np.full(count, EDGE),
            memory=self.model.start(count),
            context=Context.start(count),
            columns=np.full((count, BREAKS[-1]), -1),
            gain=np.zeros(count, np.float32),
            risk=np.zeros(count, np.float32),
        )
        for token in opening:
            self._step(batch)
            batch.last[:] = token_id(token)
            batch.context = batch.context.after(words_of([token]).repeat(count))
            batch.pending *= not token.season
        return batch

    def _step(self, batch: _Batch) -> Floats:
        places = place_after(batch.spoken, np.sign(batch.pending))
        return self.model.step(batch.memory, batch.last, places, batch.topic)

    def _extend(self, batch: _Batch, kigo_words: Words, step: int, random: np.random.Generator) -> None:
        """Add a word to every draft."""
        vocabulary = self.vocabulary
        allowed = vocabulary.allowed(batch.spoken, batch.pending, batch.has_kireji)
        columns, likelihood = self._propose(self._step(batch), allowed, batch.columns[:, :step], random)
        words = self._words.take(columns)
        words[columns == 0] = kigo_words[batch.kigo[np.nonzero(columns == 0)[0]]]
        risk = self.judge.risks(batch.context, words, likelihood)
        picked = self._pick(columns, likelihood, risk, random)
        batch.columns[:, step] = columns = columns[picked]
        batch.context = batch.context.after(words[picked])
        batch.last = np.where(columns, vocabulary.token_ids[columns], batch.topic)
        batch.pending *= columns > 0
        batch.has_kireji |= vocabulary.is_kireji[columns] & ends_line(batch.spoken)
        batch.gain += likelihood[picked] - vocabulary.commonness[columns]
        batch.risk += risk[picked]

    def _drafts(self, batch: _Batch, constraints: Constraints, kigo: Sequence[Token]) -> Iterator[Draft]:
        charges = np.where(batch.columns > 0, self._overuse[batch.columns], 0).sum(axis=1)
        rows = (batch.kigo, batch.columns, batch.gain, batch.risk, charges)
        for own, columns, gain, risk, charge in zip(*(row.tolist() for row in rows), strict=True):
            words = [
                self.vocabulary.tokens[column] if column else kigo[own] for column in columns if column >= 0
            ]
            text = constraints.opening_text + "".join(word.text for word in words)
            yield Draft(
                text, gain / len(words), math.exp(-risk), -risk - charge, (*constraints.opening, *words)
            )

    def _propose(
        self, output: Floats, allowed: Floats, earlier: Integers, random: np.random.Generator
    ) -> tuple[Integers, Floats]:
        """Some columns for each draft, drawn by their probabilities, and the logarithms of those."""
        rows = np.arange(len(output))[:, None]
        chances = self.vocabulary.logits(output)
        np.exp(chances, out=chances)
        allowed[rows, earlier] *= self.vocabulary.is_bound[earlier]  # no word twice
        allowed *= chances
        columns = draw_columns(allowed, random, _CANDIDATES)
        return columns, np.log(chances[rows, columns] / chances.sum(axis=1, keepdims=True))

    def _pick(
        self, columns: Integers, likelihood: Floats, risk: Floats, random: np.random.Generator
    ) -> tuple[Integers, Integers]:
        """The index of one candidate for each draft. They were drawn at a temperature of 1."""
        merit = (1 / self.temperature - 1) * likelihood - _HEED * (risk + self._overuse[columns])
        return np.arange(len(merit), dtype=np.int64), (merit + random.gumbel(size=merit.shape)).argmax(axis=1)


def _copies(batch: _Batch, step: int) -> Integers:
    """How often each draft goes on. Most go wrong in the last line, so the best get several tries at it."""
    copies = (batch.spoken < BREAKS[-1]).astype(np.int64)
    if step >= _FIRST_ABANDONING:
        copies *= batch.risk <= np.quantile(batch.risk, 1 - _ABANDONED, method="higher")
    if (at_last_line := batch.spoken == BREAKS[-2]).any():
        best = batch.risk <= np.quantile(batch.risk[at_last_line], _RETRIED, method="higher")
        copies[at_last_line] = _LAST_LINES * best[at_last_line]
    return copies
