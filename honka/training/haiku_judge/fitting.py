"""Fitting the judge. A label is for a whole draft, and the fit finds which words were to blame."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
import torch
from torch import Tensor, nn
from torch.nn import functional

from honka.haiku.judge.associations import Associations, read_through
from honka.haiku.judge.judge import OVERUSE_BITS, TRAIT_BITS, Judge, evidence
from honka.haiku.model.examples import Token
from honka.haiku.model.lstm import Floats, Model
from honka.haiku.model.token_table import EDGE, TOPIC, place_after
from honka.haiku.model.vocabulary import Vocabulary
from honka.training.haiku_judge.drafts import LabelledDraft

_UNITS, _STEPS, _LEARNING_RATE = 32, 120, 0.02
# Chosen on a fifth of the labels.
_NETWORK_DECAY, _TRAIT_DECAY, _DROPOUT = 3.0, 14.0, 0.2


class Table(NamedTuple):
    """A row for each word of each draft."""

    drafts: Tensor
    measures: Tensor
    traits: Tensor


def fit_judge(associations: Associations, model: Model, drafts: Sequence[LabelledDraft]) -> Judge:
    table = _table(associations, model, [draft.tokens for draft in drafts])
    labels = torch.tensor([(draft.grammatical, draft.sound) for draft in drafts]).float()
    mean, spread = table.measures.mean(0), table.measures.std(0) + 1e-3
    measures = (table.measures - mean) / spread
    torch.manual_seed(0)
    hidden, output = nn.Linear(len(mean), _UNITS), nn.Linear(_UNITS, 2)
    nn.init.constant_(output.bias, -2.5)
    traits = nn.Parameter(torch.zeros(1 << TRAIT_BITS))
    optimiser = torch.optim.Adam([*hidden.parameters(), *output.parameters(), traits], _LEARNING_RATE)
    schedule = torch.optim.lr_scheduler.CosineAnnealingLR(optimiser, _STEPS)
    for _ in range(_STEPS):
        faults = output(functional.dropout(hidden(measures).relu(), _DROPOUT))
        faults = faults + traits.index_select(0, table.traits.flatten()).view_as(table.traits).sum(1, True)
        # The first risk is to grammar, and the two together are to grammar or sense.
        risks = torch.zeros_like(labels).index_add(0, table.drafts, functional.softplus(faults)).cumsum(1)
        loss = functional.binary_cross_entropy(torch.exp(-risks - 1e-4), labels, reduction="sum")
        loss += _NETWORK_DECAY * (hidden.weight.square().sum() + output.weight.square().sum())
        optimiser.zero_grad()
        (loss + _TRAIT_DECAY * traits.square().sum()).backward()  # type: ignore[no-untyped-call]
        optimiser.step()
        schedule.step()
    weights = {
        "hidden": hidden.weight / spread,
        "hidden_bias": hidden.bias - hidden.weight @ (mean / spread),
        "output": output.weight,
        "output_bias": output.bias,
        "traits": traits,
        "overuse": torch.zeros(1 << OVERUSE_BITS),
    }
    return Judge(associations, {name: tensor.numpy(force=True) for name, tensor in weights.items()})


def soundness(judge: Judge, model: Model, drafts: Sequence[Sequence[Token]]) -> Floats:
    """The judge's probability that each is grammatical and sensible."""
    risks = np.zeros(len(drafts), np.float32)
    for (rows, context, words), likelihood in zip(
        read_through(drafts), _likelihoods(model, drafts), strict=True
    ):
        risks[rows] += judge.risks(context, words[:, None], likelihood[rows, None])[:, 0]
    return np.exp(-risks)


def _table(associations: Associations, model: Model, drafts: Sequence[Sequence[Token]]) -> Table:
    steps = []
    for (rows, context, words), likelihood in zip(
        read_through(drafts), _likelihoods(model, drafts), strict=True
    ):
        found = evidence(associations, context, words[:, None], likelihood[rows, None])
        steps.append((rows, found.measures[..., 0].T, found.traits[..., 0].T))
    return Table(*(torch.tensor(np.concatenate(column)) for column in zip(*steps, strict=True)))


def _likelihoods(model: Model, drafts: Sequence[Sequence[Token]]) -> Floats:
    """Each word's log probability as the decoder finds it, by step and draft."""
    table, vocabulary = model.token_table, Vocabulary(model)
    ids = np.full((max(map(len, drafts)), len(drafts)), EDGE)
    for row, draft in enumerate(drafts):
        ids[: len(draft), row] = [table.token_id(token) for token in draft]
    topics = np.array([table.token_id(next(token for token in draft if token.season)) for draft in drafts])
    memory, before = model.start(len(drafts)), np.full(len(drafts), EDGE)
    spoken, pending = np.zeros(len(drafts), np.int64), np.ones(len(drafts), np.int64)
    likelihoods = np.zeros(ids.shape, np.float32)
    for step, token_ids in enumerate(ids):
        output = model.step(memory, before, place_after(spoken.clip(max=16), pending), topics)
        targets = np.where(token_ids == topics, TOPIC, token_ids)
        logits = (output * model.weights["writes"][targets]).sum(axis=1) + model.weights["bias"][targets]
        likelihoods[step] = logits - np.log(np.exp(vocabulary.logits(output)).sum(axis=1))
        before, spoken, pending = token_ids, spoken + table.morae[token_ids], pending * (targets != TOPIC)
    return likelihoods
