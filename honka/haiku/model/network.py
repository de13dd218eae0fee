"""The paper's two-layer LSTM, in torch, for training. `lstm.py` runs the result without torch."""

import re
from collections import Counter
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
import torch
from numpy.typing import NDArray
from torch import Tensor, nn
from torch.nn import functional

from honka.haiku.model.examples import Token
from honka.haiku.model.kinds import kind_of
from honka.haiku.model.settings import TrainingSettings
from honka.haiku.model.token_table import PLACES, TokenTable
from honka.haiku.model.tokenising import Encoded
from honka.text.script.kana import KANJI, key_of

_PADDING = -1
_KANJI = re.compile(f"[{KANJI}]")
_EXTRA_NEGATIVES = 512


class TokenBatch(NamedTuple):
    inputs: Tensor
    targets: Tensor
    places: Tensor
    topics: Tensor


def batch_of(poems: Sequence[Encoded], device: torch.device) -> TokenBatch:
    width = max(len(poem.inputs) for poem in poems)

    def padded(rows: list[list[int]], padding: int) -> Tensor:
        return torch.tensor([row + [padding] * (width - len(row)) for row in rows], device=device)

    return TokenBatch(
        padded([poem.inputs for poem in poems], 0),
        padded([poem.targets for poem in poems], _PADDING),
        padded([poem.places for poem in poems], 0),
        torch.tensor([poem.topic for poem in poems], device=device),
    )


class Network(nn.Module):
    """With readings, it also sees the haiku's kigo and its place in the metre, and words share features."""

    features: Tensor
    frequencies: Tensor

    def __init__(
        self, token_table: TokenTable, settings: TrainingSettings, training: Sequence[Encoded]
    ) -> None:
        super().__init__()
        self.with_readings, units = settings.tokens == "reading", settings.units
        features = _shared_features(
            token_table.tokens if self.with_readings else [Token("")] * len(token_table)
        )
        counts = np.bincount(
            [token for poem in training for token in poem.targets], minlength=len(token_table)
        )
        self.register_buffer("features", features, persistent=False)
        self.register_buffer("frequencies", torch.tensor(counts / counts.sum()).float(), persistent=False)
        self.reads = nn.EmbeddingBag(int(features.max()) + 1, units, mode="sum", padding_idx=0)
        self.writes = None if self.with_readings else nn.EmbeddingBag(len(features) + 1, units, mode="sum")
        self.places = nn.Embedding(PLACES, units) if self.with_readings else None
        for table in filter(None, [self.reads, self.writes, self.places]):
            nn.init.normal_(table.weight, std=0.04 if self.with_readings else 0.1)
        self.bias = nn.Parameter(torch.tensor(np.log((counts + 0.3) / counts.sum())).float())
        self.lstm = nn.LSTM(
            units * (1 + self.with_readings), units, 2, batch_first=True, dropout=settings.dropout
        )
        self.dropout = nn.Dropout(settings.dropout)

    def forward(self, batch: TokenBatch) -> Tensor:
        """The summed cross-entropy. Training estimates it by sampled softmax, which is faster."""
        wanted = batch.targets != _PADDING
        targets = batch.targets[wanted]
        tokens, correction = self._candidates(targets)
        # One lookup for all, since each makes a gradient as large as the table.
        needed = torch.cat([tokens, batch.inputs.flatten(), batch.topics])
        looked_up, where = torch.unique(needed, return_inverse=True)
        rows = self.reads(self.features[looked_up]).index_select(0, where)
        outputs, inputs, topics = rows.split([len(tokens), batch.inputs.numel(), len(batch.topics)])
        inputs = inputs.view(*batch.inputs.shape, -1)
        if self.places is not None:
            inputs = torch.cat([inputs + self.places(batch.places), topics[:, None].expand_as(inputs)], dim=2)
        if self.writes is not None:
            outputs = self.writes(self.features[tokens])
        hidden = self.dropout(self.lstm(self.dropout(inputs))[0][wanted])
        logits = functional.linear(hidden, outputs, self.bias[tokens] - correction)
        return functional.cross_entropy(logits, torch.searchsorted(tokens, targets), reduction="sum")

    def _candidates(self, targets: Tensor) -> tuple[Tensor, Tensor]:
        """The batch's own tokens and some at random, each with the log of its chance of being among them."""
        share = min(_EXTRA_NEGATIVES / len(self.bias), 1.0) if self.training else 1.0
        chosen = torch.rand_like(self.bias) < share
        chosen[targets] = True
        tokens = chosen.nonzero().flatten()
        return tokens, torch.log1p(-(1 - share) * (1 - self.frequencies[tokens]) ** len(targets))

    @torch.no_grad()
    def arrays(self) -> dict[str, NDArray[np.float16]]:
        """The weights as `lstm.Model` takes them."""
        tensors = {
            "reads": self.reads(self.features),
            "bias": self.bias,
            **dict(self.lstm.named_parameters()),
        }
        if self.writes is not None:
            tensors["writes"] = self.writes(self.features)
        if self.places is not None:
            tensors["places"] = self.places.weight
        return {name: tensor.detach().half().cpu().numpy() for name, tensor in tensors.items()}


def _shared_features(tokens: Sequence[Token]) -> Tensor:
    """The rows that add up to each token's vector: its own, and one for each trait that others share."""
    traits = [list(enumerate(_traits(token))) if token.kana else [] for token in tokens]
    counts = Counter(trait for own in traits for trait in own if trait[1])
    shared = {trait: len(tokens) + 1 + row for row, trait in enumerate(t for t, n in counts.items() if n > 1)}
    width = max(map(len, traits))
    rows = [[shared.get(trait, 0) for trait in own] + [0] * (width - len(own)) for own in traits]
    return torch.tensor([[token + 1, *row] for token, row in enumerate(rows)])


def _traits(token: Token) -> tuple[str, ...]:
    kanji, last = _KANJI.findall(token.text) or [""], token.text[-1:]
    inflection = f"{token.pos} {last}" if last and not _KANJI.match(last) else ""
    sound = key_of(token.kana) if token.text else ""
    spelling = (sound, inflection, kanji[0], kanji[-1])
    return str(token.morae), token.pos, token.season, token.lemma, kind_of(token), *spelling
