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
from honka.haiku.model.sampling import POEMS_AT_ONCE, spin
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
        pieces, counts = model.vocabulary.pieces, np.array(model.vocabulary.counts)
        words = [t for t, piece in enumerate(pieces) if _is_printable(piece) and not piece.season]
        # Column 0 stands for the haiku's kigo. No other kigo has a column, so it has exactly one.
        self._tokens = np.array([TOPIC, *(token for token in words if counts[token] >= _FEWEST_USES)])
        self._writes = np.ascontiguousarray(model.weights["writes"][self._tokens].T)
        self._bias = model.weights["bias"][self._tokens]
        self._morae = model.vocabulary.morae[self._tokens]
        uses = np.append(model.facts["training_haiku"], counts[self._tokens[1:]])
        self._commonness = np.log(uses / uses.sum())
        columns = [pieces[token] for token in self._tokens]
        self._cuts = np.array([piece.text in KIREJI for piece in columns])
        self._leans_back = np.array([is_bound(piece.pos) for piece in columns])
        self._leans_forward = np.array([piece.pos.startswith("接頭") for piece in columns])
        self._mask = cache(self._make_mask)

    def write(self, brief: Constraints, count: int, random: np.random.Generator) -> list[Draft]:
        """Drafts as they come, neither ranked nor checked."""
        topics = self._topics(brief, count, random)
        batches = (topics[start : start + POEMS_AT_ONCE] for start in range(0, count, POEMS_AT_ONCE))
        return [draft for batch in batches for draft in self._write(brief.opening, batch, random)]

    def _topics(self, brief: Constraints, count: int, random: np.random.Generator) -> list[Token]:
        if brief.kigo:
            return [brief.kigo] * count
        vocabulary = self.model.vocabulary
        fit = [
            (piece, uses)
            for piece, uses in zip(vocabulary.pieces, vocabulary.counts, strict=True)
            if piece.season
            and _is_printable(piece)
            and uses >= _FEWEST_USES_OF_A_KIGO
            and brief.season in (None, piece.season)
            if _has_room(BREAKS[0] if brief.opening else 0, piece.morae)
        ]
        if not fit:
            raise HonkaError("haiku.no_kigo_for_season")
        # Flattened, since the commonest kigo leave least room to be original.
        chances = np.sqrt([uses for _, uses in fit])
        return [fit[index][0] for index in random.choice(len(fit), count, p=chances / chances.sum())]

    def _write(self, opening: Sequence[Token], kigo: list[Token], random: np.random.Generator) -> list[Draft]:
        model, count = self.model, len(kigo)
        topics = np.array([model.vocabulary.token(piece) for piece in kigo])
        memory, tokens = model.start(count), np.full(count, EDGE)
        spoken, pending = np.zeros(count, np.int64), np.array([piece.morae for piece in kigo])
        for piece in opening:
            model.step(memory, tokens, place_after(spoken, np.sign(pending)), topics)
            tokens[:], spoken, pending = (
                model.vocabulary.token(piece),
                spoken + piece.morae,
                pending * (not piece.season),
            )
        cut = np.full(count, bool(opening) and opening[-1].text in KIREJI)
        chosen, gains = np.full((count, BREAKS[-1]), -1), np.zeros(count)
        for step in range(BREAKS[-1]):
            rows = np.flatnonzero(spoken < BREAKS[-1])
            if not len(rows):
                break
            going = memory[rows]
            places = place_after(spoken[rows], np.sign(pending[rows]))
            output = model.step(going, tokens[rows], places, topics[rows])
            states = zip(spoken[rows].tolist(), pending[rows].tolist(), cut[rows].tolist(), strict=True)
            masks = np.array([self._mask(*state) for state in states])
            columns, gain = self._draw(output, masks, chosen[rows, :step], random)
            memory[rows], chosen[rows, step] = going, columns
            gains[rows] += gain
            tokens[rows] = np.where(columns, self._tokens[columns], topics[rows])
            spoken[rows] += np.where(columns, self._morae[columns], pending[rows])
            pending[rows] *= columns > 0
            cut[rows] |= self._cuts[columns] & np.isin(spoken[rows], BREAKS)
        start, spellings = "".join(piece.text for piece in opening), self.model.vocabulary.pieces
        texts = (
            start + "".join(spellings[self._tokens[c]].text if c else own.text for c in columns if c >= 0)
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
        masks[rows[:, None], earlier] += np.where(self._leans_back[earlier], 0, _FORBIDDEN)  # no word twice
        masks += logits
        masks -= masks.max(axis=1, keepdims=True)
        columns = spin(np.exp(np.maximum(masks / np.float32(self.temperature), -200)), random)
        return columns, logits[rows, columns] - np.log(total) - self._commonness[columns]

    def _make_mask(self, spoken: int, pending: int, cut: bool) -> Floats:
        """What may follow `spoken` morae, while a kigo of `pending` morae is yet to be placed."""
        line_end = min(end for end in BREAKS if end > spoken)
        ends = spoken + self._morae
        allowed = (ends <= line_end) & np.isin(ends, [end for end in range(18) if _has_room(end, pending)])
        allowed &= ~((ends == line_end) & (self._leans_forward | (self._cuts & cut)))
        if spoken in (0, *BREAKS):
            allowed &= ~self._leans_back
        allowed[0] = 0 < pending <= line_end - spoken
        return np.where(allowed, 0, 2 * _FORBIDDEN).astype(np.float32)


def _is_printable(piece: Token) -> bool:
    """Not a stand-in or a marker, nor spelt without its voicing marks, as Shiki often wrote."""
    unmarked = (
        is_kana(piece.text) and piece.text == unvoiced(piece.text) and piece.kana != unvoiced(piece.kana)
    )
    return bool(piece.text and piece.kana) and not unmarked


def _has_room(spoken: int, morae: int) -> bool:
    return any(end - max(start, spoken) >= morae for start, end in pairwise((0, *BREAKS)))
