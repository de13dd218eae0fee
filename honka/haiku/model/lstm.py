"""A trained model: its file, and its forward pass in NumPy."""

import hashlib
import json
import re
from dataclasses import dataclass
from functools import cached_property, lru_cache
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

from honka import settings
from honka.errors import HonkaError, ModelError, NotFoundError
from honka.haiku.model.examples import Token
from honka.haiku.model.token_table import TokenTable
from honka.model_files import load_unchecked, save_weights

SHIPPED = "default"

Floats = NDArray[np.float32]
Integers = NDArray[np.int64]

_FORMAT = "honka haiku model 1"
_NAME = re.compile(r"\w[\w.-]{0,59}")


@dataclass(frozen=True)
class Model:
    token_table: TokenTable
    arrays: dict[str, NDArray[np.float16]]
    facts: dict[str, Any]
    """How it was trained, and its held-out perplexity per character."""

    @property
    def with_readings(self) -> bool:
        return "places" in self.arrays

    @cached_property
    def version(self) -> str:
        digest = hashlib.sha256(self._description.encode())
        for name in sorted(self.arrays):
            digest.update(self.arrays[name].tobytes())
        return digest.hexdigest()[:16]

    @cached_property
    def weights(self) -> dict[str, Floats]:
        weights = {name: array.astype(np.float32) for name, array in self.arrays.items()}
        return {"writes": weights["reads"], **weights}

    def start(self, count: int) -> Floats:
        """The memory of `count` poems not yet begun: poem, layer, output or cell, unit."""
        return np.zeros((count, 2, 2, self.arrays["reads"].shape[1]), np.float32)

    def step(self, memory: Floats, token_ids: Integers, places: Integers, topics: Integers) -> Floats:
        """Read one token of each poem into `memory`, and return the last layer's output."""
        weights = self.weights
        signal: Floats = weights["reads"][token_ids]
        if self.with_readings:
            signal = np.hstack([signal + weights["places"][places], weights["reads"][topics]])
        for layer in range(2):
            gates = signal @ weights[f"weight_ih_l{layer}"].T
            gates += np.ascontiguousarray(memory[:, layer, 0]) @ weights[f"weight_hh_l{layer}"].T
            gates += weights[f"bias_ih_l{layer}"] + weights[f"bias_hh_l{layer}"]
            input_gate, forget_gate, candidate, output_gate = np.split(gates, 4, axis=1)
            memory[:, layer, 1] = _sigmoid(forget_gate) * memory[:, layer, 1] + _sigmoid(
                input_gate
            ) * np.tanh(candidate)
            memory[:, layer, 0] = signal = _sigmoid(output_gate) * np.tanh(memory[:, layer, 1])
        return signal

    def save(self, path: Path) -> None:
        metadata = {"format": _FORMAT, "version": self.version, "description": self._description}
        save_weights(path, self.arrays, metadata)

    @cached_property
    def _description(self) -> str:
        token_table = self.token_table
        parts = [token_table.tokens, token_table.counts, list(token_table.rare.items()), self.facts]
        return json.dumps(parts, ensure_ascii=False, separators=(",", ":"))


def model_path(name: str) -> Path:
    if name == SHIPPED:
        return Path(__file__).with_name("default.safetensors")
    if not _NAME.fullmatch(name):
        raise HonkaError("haiku_model.bad_name", name=name[:60])
    return settings.home() / "haiku" / f"{name}.safetensors"


def model_names() -> list[str]:
    return [SHIPPED, *sorted(path.stem for path in (settings.home() / "haiku").glob("*.safetensors"))]


def load_model(name: str) -> Model:
    path = model_path(name)
    if not path.is_file():
        raise NotFoundError("haiku_model.not_found", name=name, choices=model_names())
    return _load(path, path.stat().st_mtime_ns)


@lru_cache(maxsize=2)
def _load(path: Path, modified: int) -> Model:
    damaged = ModelError("haiku_model.damaged", path=path)
    try:
        arrays, metadata = load_unchecked(path)
        tokens, counts, rare, facts = json.loads(metadata["description"])
        model = Model(TokenTable([Token(*token) for token in tokens], counts, dict(rare)), arrays, facts)
    except (ModelError, ValueError, KeyError, TypeError) as error:
        raise damaged from error
    if (metadata.get("format"), metadata.get("version")) != (_FORMAT, model.version):
        raise damaged
    return model


def _sigmoid(values: Floats) -> Floats:
    return np.asarray(np.tanh(values * 0.5) * 0.5 + 0.5)
