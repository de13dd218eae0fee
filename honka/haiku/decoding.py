"""Writing under the constraints: a word that would break the form is never drawn, and the judge steers."""

from bisect import bisect_right
from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from honka.errors import HonkaError
from honka.haiku.judge.context import Context, ends_line, words_of
from honka.haiku.judge.judge import Judge
from honka.haiku.model.examples import Token
from honka.haiku.model.lstm import Floats, Integers, Model
from honka.haiku.model.sampling import POEMS_AT_ONCE, draw_columns
from honka.haiku.model.token_table import EDGE, place_after
from honka.haiku.model.vocabulary import Vocabulary, has_room
from honka.haiku.scansion import BREAKS, KIREJI

_KIGO_FLATTENING = 0.3
_CANDIDATES = 16
"""How many words the model proposes at each step."""
_HEED, _RARITY = 9.0, 0.15
"""How much the choice among them avoids the judge's risk, and favours rare words to offset that."""
_ABANDONED, _FIRST_ABANDONING = 0.15, 3
"""The share of drafts, the riskiest, that is given up at each step from this one on."""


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


class Decoder:
    def __init__(self, model: Model, judge: Judge, temperature: float) -> None:
        self.model, self.judge, self.temperature = model, judge, temperature
        self.vocabulary = Vocabulary(model)
        self._words = words_of([Token("・", "ー"), *self.vocabulary.tokens[1:]])
        self._overuse = judge.overuse(self._words)

    def write(self, constraints: Constraints, count: int, random: np.random.Generator) -> list[Draft]:
        """`count` drafts are begun, and about half are finished. They are neither ranked nor checked."""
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
    ) -> list[Draft]:
        opening = constraints.opening
        model, vocabulary, count = self.model, self.vocabulary, len(kigo)
        topics, kigo_words = np.array([model.token_table.token_id(token) for token in kigo]), words_of(kigo)
        memory, token_ids, context = model.start(count), np.full(count, EDGE), Context.start(count)
        pending = kigo_words["morae"].astype(np.int64)
        for token in opening:
            model.step(memory, token_ids, place_after(context.spoken[:, 0], np.sign(pending)), topics)
            token_ids[:], context = (
                model.token_table.token_id(token),
                context.after(words_of([token]).repeat(count)),
            )
            pending *= not token.season
        has_kireji = np.full(count, any(token.text in KIREJI for token in opening[1:]))
        chosen, gains, risks = np.full((count, BREAKS[-1]), -1), np.zeros(count), np.zeros(count)
        rows, finished = np.arange(count), np.zeros(count, bool)
        for step in range(BREAKS[-1]):
            spoken = context.spoken[:, 0]
            output = model.step(memory, token_ids, place_after(spoken, np.sign(pending[rows])), topics[rows])
            allowed = vocabulary.allowed(spoken, pending[rows], has_kireji[rows])
            columns, likelihood = self._propose(output, allowed, chosen[rows, :step], random)
            words = self._words[columns]
            words[columns == 0] = kigo_words[rows[np.nonzero(columns == 0)[0]]]
            risk = self.judge.risks(context, words, likelihood)
            picked = self._pick(columns, likelihood, risk, random)
            columns, context = columns[picked], context.after(words[picked])
            chosen[rows, step] = columns
            gains[rows] += likelihood[picked] - vocabulary.commonness[columns]
            risks[rows] += risk[picked]
            pending[rows] *= columns > 0
            has_kireji[rows] |= vocabulary.is_kireji[columns] & ends_line(context.spoken[:, 0])
            finished[rows] = context.spoken[:, 0] == BREAKS[-1]
            going = context.spoken[:, 0] < BREAKS[-1]
            if step >= _FIRST_ABANDONING:
                going &= risks[rows] <= np.quantile(risks[rows], 1 - _ABANDONED, method="higher")
            token_ids = np.where(columns, vocabulary.token_ids[columns], topics[rows])[going]
            rows, memory, context = rows[going], memory[going], context[going]
            if not len(rows):
                break
        drafts, charges = [], np.where(chosen > 0, self._overuse[chosen], 0).sum(axis=1)
        for row in np.flatnonzero(finished).tolist():
            written = [vocabulary.tokens[c] if c else kigo[row] for c in chosen[row].tolist() if c >= 0]
            text = constraints.opening_text + "".join(token.text for token in written)
            scores = gains[row] / len(written), np.exp(-risks[row]), -risks[row] - charges[row]
            fluency, sense, merit = map(float, scores)
            drafts.append(Draft(text, fluency, sense, merit, (*opening, *written)))
        return drafts

    def _propose(
        self, output: Floats, allowed: Floats, earlier: Integers, random: np.random.Generator
    ) -> tuple[Integers, Floats]:
        """Some columns for each draft, drawn by their probabilities, and the logarithms of those."""
        rows = np.arange(len(output))[:, None]
        chances = np.exp(self.vocabulary.logits(output))
        allowed[rows, earlier] *= self.vocabulary.is_bound[earlier]  # no word twice
        allowed *= chances
        columns = draw_columns(allowed, random, _CANDIDATES)
        return columns, np.log(chances[rows, columns] / chances.sum(axis=1, keepdims=True))

    def _pick(
        self, columns: Integers, likelihood: Floats, risk: Floats, random: np.random.Generator
    ) -> tuple[Integers, Integers]:
        """The index of one candidate for each draft. They were drawn at a temperature of 1."""
        merit = (1 / self.temperature - 1) * likelihood - _HEED * (risk + self._overuse[columns])
        merit -= _RARITY * self.vocabulary.commonness[columns]
        return np.arange(len(merit), dtype=np.int64), (merit + random.gumbel(size=merit.shape)).argmax(axis=1)
