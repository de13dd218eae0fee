"""Model files: arrays and a few facts in safetensors, with a digest that shows damage."""

import hashlib
import json
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray
from safetensors import SafetensorError, safe_open
from safetensors.numpy import save

from honka.errors import ModelError
from honka.files import atomic_write
from honka.message import Message

Arrays = dict[str, NDArray[Any]]


def digest(arrays: Arrays, facts: dict[str, str]) -> str:
    total = hashlib.sha256(json.dumps({**facts, "digest": ""}, sort_keys=True).encode())
    for name in sorted(arrays):
        total.update(name.encode())
        total.update(np.ascontiguousarray(arrays[name]).data)
    return total.hexdigest()[:12]


def packed(arrays: Arrays, facts: dict[str, str] | None = None) -> bytes:
    # safetensors writes an array's memory as it lies, whatever its strides.
    return save({name: np.asarray(array, order="C") for name, array in arrays.items()}, facts)


def save_weights(path: Path, arrays: Arrays, facts: dict[str, str]) -> None:
    path.parent.mkdir(parents=True, exist_ok=True)
    with atomic_write(path) as file:
        file.write(packed(arrays, {**facts, "digest": digest(arrays, facts)}))


def load_weights(path: Path) -> tuple[Arrays, dict[str, str]]:
    arrays, facts = load_unchecked(path)
    if facts.get("digest") != digest(arrays, facts):
        raise ModelError("models.damaged", path=path, fix=_fix(path))
    return arrays, facts


def load_unchecked(path: Path) -> tuple[Arrays, dict[str, str]]:
    """For the haiku models and their checkpoints, which 0.1.0 wrote without this digest."""
    try:
        with safe_open(path, framework="numpy") as file:
            arrays = {name: file.get_tensor(name) for name in file.keys()}  # noqa: SIM118 (not a dict)
            return arrays, file.metadata() or {}
    except (SafetensorError, OSError) as error:
        raise ModelError("models.unreadable", path=path, reason=error, fix=_fix(path)) from error


def _fix(path: Path) -> Message:
    return Message("models.reinstall" if path.is_relative_to(Path(__file__).parent) else "models.train_again")
