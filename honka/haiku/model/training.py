"""The training loop, with a checkpoint after every epoch and early stopping."""

import hashlib
import json
import math
from collections.abc import Sequence
from dataclasses import asdict, replace
from pathlib import Path
from typing import Any

import numpy as np
import torch
from torch.optim.swa_utils import AveragedModel, get_ema_multi_avg_fn

from honka.errors import HonkaError
from honka.haiku.model.examples import Examples, TrainingPoem
from honka.haiku.model.lstm import Model
from honka.haiku.model.network import Network, batch_of
from honka.haiku.model.settings import TrainingSettings
from honka.haiku.model.tokenising import Encoded, Tokeniser
from honka.message import Message
from honka.model_files import load_unchecked, save_weights
from honka.progress import note, track

_FEWEST_HAIKU = 50


class Run:
    """One model in training. Its weights are averaged over the last steps, and the best average is kept."""

    def __init__(self, settings: TrainingSettings, examples: Examples) -> None:
        self.settings = settings
        # The paper learns from well-formed haiku alone. With readings, a long line does no harm.
        training = [poem for poem in examples.training if poem.well_formed or settings.tokens == "reading"]
        if len(training) < _FEWEST_HAIKU or not examples.validation or not examples.test:
            raise HonkaError("haiku_model.too_few_haiku", count=len(training))
        self.tokeniser = Tokeniser(settings, training)
        self.training, self.validation, self.test, self.pretraining = map(
            self._encode, (training, examples.validation, examples.test, examples.pretraining)
        )
        self.device = torch.device("cuda" if torch.cuda.is_available() else "cpu")
        torch.manual_seed(settings.seed)
        self.network = Network(self.tokeniser.token_table, settings, self.training)
        steps = math.ceil(len(training) / settings.batch_size)
        decay = get_ema_multi_avg_fn(1 - 1 / max(steps / 3, 1))  # type: ignore[no-untyped-call]
        self.average = AveragedModel(self.network, multi_avg_fn=decay)
        self.best = Network(self.tokeniser.token_table, settings, self.training)
        self.all = torch.nn.ModuleList([self.network, self.average, self.best]).to(self.device)
        self.optimiser = torch.optim.Adam(self.network.parameters(), settings.learning_rate, fused=True)
        self.epoch = -settings.pretrain_epochs if self.pretraining else 0
        """Pretraining counts up to 0."""
        self.history: list[float] = []
        """The validation perplexity after each epoch on haiku."""

    def train(self, checkpoint: Path, resume: bool) -> Model:
        if resume:
            self._restore(checkpoint)
        while self.epoch < self.settings.epochs and self._stale_epochs() < self.settings.patience:
            name = (
                Message("haiku_model.epoch", epoch=self.epoch + 1)
                if self.epoch >= 0
                else Message("haiku_model.pretraining")
            )
            self._learn(self.training if self.epoch >= 0 else self.pretraining, name)
            self.epoch += 1
            perplexity = self._perplexity(self.average, self.validation)
            if not math.isfinite(perplexity):
                raise HonkaError("haiku_model.diverged")
            if self.epoch > 0:
                self.history.append(perplexity)
                if not self._stale_epochs():
                    self.best.load_state_dict(self.average.module.state_dict())
            self._save(checkpoint)
            note(Message("haiku_model.validated", stage=name, perplexity=perplexity))
        facts = {
            "settings": asdict(self.settings),
            "training_haiku": len(self.training),
            "pretraining_poems": len(self.pretraining),
            "test_haiku": len(self.test),
            "validation_perplexities": self.history,
            "perplexity": self._perplexity(self.best, self.test),
        }
        return Model(self.tokeniser.token_table, self.best.arrays(), facts)

    def _encode(self, examples: Sequence[TrainingPoem]) -> list[Encoded]:
        return [self.tokeniser.encode(example) for example in examples]

    def _stale_epochs(self) -> int:
        return len(self.history) - 1 - int(np.argmin(self.history)) if self.history else 0

    def _learn(self, poems: Sequence[Encoded], name: str) -> None:
        # Seeded by the epoch, so that a resumed run goes as an unbroken one would.
        random = np.random.default_rng([self.settings.seed, self.epoch + self.settings.pretrain_epochs])
        torch.manual_seed(int(random.integers(1 << 32)))
        order = np.argsort([len(poem.inputs) for poem in poems] + random.uniform(0, 2, len(poems)))
        size = self.settings.batch_size
        self.network.train()
        for start in track(random.permutation(np.arange(0, len(poems), size)), name):
            batch = batch_of([poems[index] for index in order[start : start + size]], self.device)
            self.optimiser.zero_grad()
            (self.network(batch) / batch.inputs.numel()).backward()
            torch.nn.utils.clip_grad_norm_(self.network.lstm.parameters(), 1.0)
            self.optimiser.step()
            self.average.update_parameters(self.network)

    @torch.no_grad()
    def _perplexity(self, network: torch.nn.Module, poems: Sequence[Encoded]) -> float:
        network.eval()
        batches = (batch_of(poems[start : start + 128], self.device) for start in range(0, len(poems), 128))
        loss = sum(float(network(batch)) for batch in batches) + sum(poem.side_loss for poem in poems)
        return float(torch.tensor(loss / sum(poem.characters for poem in poems)).exp())

    def _fingerprint(self) -> str:
        """What must be the same for a run to go on. It may be given more epochs."""
        same = (replace(self.settings, epochs=1, patience=1), self.training, self.pretraining)
        return hashlib.sha256(repr(same).encode()).hexdigest()

    def _save(self, path: Path) -> None:
        tensors = dict(self.all.state_dict())
        for index, state in self.optimiser.state_dict()["state"].items():
            tensors |= {f"adam.{index}.{name}": tensor for name, tensor in state.items()}
        progress = {"epoch": self.epoch, "history": self.history, "fingerprint": self._fingerprint()}
        arrays = {name: tensor.numpy(force=True) for name, tensor in tensors.items()}
        save_weights(path, arrays, {"progress": json.dumps(progress)})

    def _restore(self, path: Path) -> None:
        try:
            arrays, facts = load_unchecked(path)
            progress = json.loads(facts["progress"])
        except (HonkaError, ValueError, KeyError) as error:
            raise HonkaError("haiku_model.checkpoint_damaged", path=path) from error
        if progress["fingerprint"] != self._fingerprint():
            raise HonkaError("haiku_model.other_settings")
        tensors = {name: torch.tensor(array) for name, array in arrays.items()}
        adam: dict[int, dict[str, Any]] = {}
        for name in [name for name in tensors if name.startswith("adam.")]:
            _, index, part = name.split(".")
            adam.setdefault(int(index), {})[part] = tensors.pop(name)
        self.all.load_state_dict(tensors)
        self.optimiser.load_state_dict(self.optimiser.state_dict() | {"state": adam})
        self.epoch, self.history = progress["epoch"], progress["history"]
        note(
            Message("haiku_model.resuming", epoch=self.epoch)
            if self.epoch > 0
            else Message("haiku_model.resuming_pretraining")
        )
