"""Unsupervised SimCSE (Gao, Yao and Chen, 2021): a text's partner is itself under another dropout mask."""

import math
import time
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import numpy as np

from honka.encoders.transformer import TransformerEncoder, writing_to
from honka.errors import HonkaError, requires_extra
from honka.files import atomic_write
from honka.message import Message
from honka.progress import note, track

with requires_extra("neural"):
    import torch

_TEMPERATURE = 0.05
_TRAINING_TOKENS = 64
_SECONDS_BETWEEN_CHECKPOINTS = 300

Scores = dict[str, Any]


@dataclass(frozen=True)
class Epoch:
    corpus: str
    texts: Sequence[str]


class Training:
    """Trains an encoder in place. A resumed run takes the very steps of an unbroken one."""

    def __init__(
        self,
        encoder: TransformerEncoder,
        checkpoint: Path,
        recipe: str,
        *,
        batch_size: int,
        learning_rate: float,
        freeze_embeddings: bool,
        seed: int,
    ) -> None:
        self.encoder, self.checkpoint, self.recipe = encoder, checkpoint, recipe
        self.batch_size, self.seed = batch_size, seed
        encoder.model.get_input_embeddings().requires_grad_(not freeze_embeddings)
        self.weights = {name: w for name, w in encoder.model.named_parameters() if w.requires_grad}
        self.optimiser = torch.optim.AdamW(self.weights.values(), lr=learning_rate, fused=True)
        self.history: list[Scores] = []
        """One row before training, and one after each epoch."""
        self.losses: list[float] = []
        """One for each finished step of the epoch under way."""
        if checkpoint.exists():
            self._resume()

    def run(self, epochs: Sequence[Epoch], test: Callable[[], Scores], report: Callable[[], None]) -> None:
        if len(self.history) - 1 + bool(self.losses) > len(epochs):
            raise HonkaError("encoder.past_epochs")
        if not self.history:
            self.history.append({"epoch": 0, "corpus": None, "loss": None, **test()})
        for number in range(len(self.history), len(epochs) + 1):
            epoch = epochs[number - 1]
            try:
                self._train(number, epoch.texts)
            except torch.OutOfMemoryError as error:
                raise HonkaError("encoder.gpu_memory") from error
            loss = round(float(np.mean(self.losses)), 6)
            self.history.append({"epoch": number, "corpus": epoch.corpus, "loss": loss, **test()})
            self.losses = []
            self._save()
            report()

    def _train(self, number: int, texts: Sequence[str]) -> None:
        order = np.random.default_rng([self.seed, number]).permutation(len(texts))
        batches = np.array_split(order, math.ceil(len(texts) / self.batch_size))
        self.encoder.model.train()
        saved = time.monotonic()
        for step in track(range(len(self.losses), len(batches)), f"Epoch {number}"):
            torch.manual_seed(hash((self.seed, number, step)))
            self.losses.append(self._step([texts[row] for row in batches[step]]))
            if time.monotonic() - saved > _SECONDS_BETWEEN_CHECKPOINTS:
                self._save()
                saved = time.monotonic()

    def _step(self, texts: list[str]) -> float:
        vectors = self.encoder.pooled(self.encoder.tokens(texts * 2, _TRAINING_TOKENS))
        first, second = torch.nn.functional.normalize(vectors).chunk(2)
        partners = torch.arange(len(texts), device=vectors.device)
        loss = torch.nn.functional.cross_entropy(first @ second.T / _TEMPERATURE, partners)
        if not loss.isfinite():
            raise HonkaError("encoder.diverged")
        self.optimiser.zero_grad()
        torch.autograd.backward(loss)
        torch.nn.utils.clip_grad_norm_(self.weights.values(), 1.0)
        self.optimiser.step()
        return loss.item()

    def _save(self) -> None:
        state = {
            "recipe": self.recipe,
            "weights": {name: weights.detach() for name, weights in self.weights.items()},
            "optimiser": self.optimiser.state_dict(),
            "history": self.history,
            "losses": self.losses,
        }
        with writing_to(self.checkpoint.parent), atomic_write(self.checkpoint) as file:
            torch.save(state, file)

    def _resume(self) -> None:
        try:
            state = torch.load(self.checkpoint, map_location="cpu", weights_only=True)
        except Exception as error:  # what a damaged file raises depends on where the damage is
            raise HonkaError("encoder.checkpoint_damaged", path=self.checkpoint) from error
        if state["recipe"] != self.recipe:
            raise HonkaError("encoder.other_settings", name=self.encoder.name)
        self.encoder.model.load_state_dict(state["weights"], strict=False)
        self.optimiser.load_state_dict(state["optimiser"])
        self.history, self.losses = state["history"], state["losses"]
        note(Message("encoder.resuming", epoch=len(self.history) - 1, steps=len(self.losses)))
