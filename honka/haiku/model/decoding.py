"""Writing under the constraints: a token that would break the form is never drawn."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache
from itertools import pairwise
from typing import NamedTuple

import numpy as np

from honka.errors import HonkaError
from honka.haiku.model.examples import Token
from honka.haiku.model.lstm import Floats, Integers, Model
from honka.haiku.model.sampling import POEMS_AT_ONCE, draw_columns
from honka.haiku.model.token_table import EDGE, TOPIC, place_after
from honka.haiku.scansion import BREAKS, KIREJI
from honka.text.lexicon.grammar import is_bound
from honka.text.script.kana import is_kana, unvoiced

_FEWEST_USES, _FEWEST_USES_OF_A_KIGO = 6, 4
_FORBIDDEN = np.float32(-1e4)


@dataclass(frozen=True, slots=True)
class Constraints:
    """What each haiku must have."""

    season: str | None = None
    kigo: Token | None = None
    opening: tuple[Token, ...] = ()
    """The first line. If it has a kigo, that is `kigo` too."""


class Draft(NamedTuple):
    text: str
    fluency: float
    """How much likelier its words are in their places than in haiku at large, in nats a word."""


class Decoder:
    def __init__(self, model: Model, temperature: float) -> None:
        self.model, self.temperature = model, temperature
        tokens, counts = model.token_table.tokens, np.array(model.token_table.counts)
        words = [t for t, token in enumerate(tokens) if _is_printable(token) and not token.season]
        # Column 0 stands for the haiku's kigo. No other kigo has a column, so it has exactly one.
        self._token_ids = np.array(
            [TOPIC, *(token_id for token_id in words if counts[token_id] >= _FEWEST_USES)]
        )
        self._writes = np.ascontiguousarray(model.weights["writes"][self._token_ids].T)
        self._bias = model.weights["bias"][self._token_ids]
        self._morae = model.token_table.morae[self._token_ids]
        uses = np.append(model.facts["training_haiku"], counts[self._token_ids[1:]])
        self._commonness = np.log(uses / uses.sum())
        columns = [tokens[token_id] for token_id in self._token_ids]
        self._is_kireji = np.array([token.text in KIREJI for token in columns])
        self._is_bound = np.array([is_bound(token.pos) for token in columns])
        self._is_prefix = np.array([token.pos.startswith("接頭") for token in columns])
        self._mask = cache(self._make_mask)

    def write(self, constraints: Constraints, count: int, random: np.random.Generator) -> list[Draft]:
        """Drafts as they come, neither ranked nor checked."""
        topics = self._topics(constraints, count, random)
        batches = (topics[start : start + POEMS_AT_ONCE] for start in range(0, count, POEMS_AT_ONCE))
        return [draft for batch in batches for draft in self._write(constraints.opening, batch, random)]

    def _topics(self, constraints: Constraints, count: int, random: np.random.Generator) -> list[Token]:
        if constraints.kigo:
            return [constraints.kigo] * count
        token_table = self.model.token_table
        fit = [
            (token, uses)
            for token, uses in zip(token_table.tokens, token_table.counts, strict=True)
            if token.season
            and _is_printable(token)
            and uses >= _FEWEST_USES_OF_A_KIGO
            and constraints.season in (None, token.season)
            if _has_room(BREAKS[0] if constraints.opening else 0, token.morae)
        ]
        if not fit:
            raise HonkaError("haiku.no_kigo_for_season")
        # Flattened, since the commonest kigo leave least room to be original.
        chances = np.sqrt([uses for _, uses in fit])
        return [fit[index][0] for index in random.choice(len(fit), count, p=chances / chances.sum())]

    def _write(self, opening: Sequence[Token], kigo: list[Token], random: np.random.Generator) -> list[Draft]:
        model, count = self.model, len(kigo)
        topics = np.array([model.token_table.token_id(token) for token in kigo])
        memory, token_ids = model.start(count), np.full(count, EDGE)
        spoken, pending = np.zeros(count, np.int64), np.array([token.morae for token in kigo])
        for token in opening:
            model.step(memory, token_ids, place_after(spoken, np.sign(pending)), topics)
            token_ids[:], spoken, pending = (
                model.token_table.token_id(token),
                spoken + token.morae,
                pending * (not token.season),
            )
        has_kireji = np.full(count, bool(opening) and opening[-1].text in KIREJI)
        chosen, gains = np.full((count, BREAKS[-1]), -1), np.zeros(count)
        for step in range(BREAKS[-1]):
            rows = np.flatnonzero(spoken < BREAKS[-1])
            if not len(rows):
                break
            going = memory[rows]
            places = place_after(spoken[rows], np.sign(pending[rows]))
            output = model.step(going, token_ids[rows], places, topics[rows])
            states = zip(
                spoken[rows].tolist(), pending[rows].tolist(), has_kireji[rows].tolist(), strict=True
            )
            masks = np.array([self._mask(*state) for state in states])
            columns, gain = self._draw(output, masks, chosen[rows, :step], random)
            memory[rows], chosen[rows, step] = going, columns
            gains[rows] += gain
            token_ids[rows] = np.where(columns, self._token_ids[columns], topics[rows])
            spoken[rows] += np.where(columns, self._morae[columns], pending[rows])
            pending[rows] *= columns > 0
            has_kireji[rows] |= self._is_kireji[columns] & np.isin(spoken[rows], BREAKS)
        start, spellings = "".join(token.text for token in opening), self.model.token_table.tokens
        texts = (
            start + "".join(spellings[self._token_ids[c]].text if c else own.text for c in columns if c >= 0)
            for own, columns in zip(kigo, chosen.tolist(), strict=True)
        )
        return list(map(Draft, texts, (gains / (chosen >= 0).sum(axis=1)).tolist()))

    def _draw(
        self, output: Floats, masks: Floats, earlier: Integers, random: np.random.Generator
    ) -> tuple[Integers, Floats]:
        """A column for each poem, and what it adds to the poem's fluency."""
        rows = np.arange(len(output))
        logits = output @ self._writes + self._bias
        logits -= logits.max(axis=1, keepdims=True)
        total = np.exp(logits).sum(axis=1)
        masks[rows[:, None], earlier] += np.where(self._is_bound[earlier], 0, _FORBIDDEN)  # no word twice
        masks += logits
        masks -= masks.max(axis=1, keepdims=True)
        columns = draw_columns(np.exp(np.maximum(masks / np.float32(self.temperature), -200)), random)
        return columns, logits[rows, columns] - np.log(total) - self._commonness[columns]

    def _make_mask(self, spoken: int, pending: int, has_kireji: bool) -> Floats:
        """What may follow `spoken` morae, while a kigo of `pending` morae is yet to be placed."""
        line_end = min(end for end in BREAKS if end > spoken)
        ends = spoken + self._morae
        allowed = (ends <= line_end) & np.isin(ends, [end for end in range(18) if _has_room(end, pending)])
        allowed &= ~((ends == line_end) & (self._is_prefix | (self._is_kireji & has_kireji)))
        if spoken in (0, *BREAKS):
            allowed &= ~self._is_bound
        allowed[0] = 0 < pending <= line_end - spoken
        return np.where(allowed, 0, 2 * _FORBIDDEN).astype(np.float32)


def _is_printable(token: Token) -> bool:
    """Not a stand-in or a marker, nor spelt without its voicing marks, as Shiki often wrote."""
    unmarked = (
        is_kana(token.text) and token.text == unvoiced(token.text) and token.kana != unvoiced(token.kana)
    )
    return bool(token.text and token.kana) and not unmarked


def _has_room(spoken: int, morae: int) -> bool:
    return any(end - max(start, spoken) >= morae for start, end in pairwise((0, *BREAKS)))
