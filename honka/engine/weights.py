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

SHIPPED = Path(__file__).with_name("model")
Arrays = dict[str, NDArray[Any]]


def digest(arrays: Arrays, facts: dict[str, str]) -> str:
    total = hashlib.sha256(json.dumps({**facts, "digest": ""}, sort_keys=True).encode())
    for name in sorted(arrays):
        total.update(name.encode())
        total.update(np.ascontiguousarray(arrays[name]).data)
    return total.hexdigest()[:12]


def save_weights(path: Path, arrays: Arrays, facts: dict[str, str]) -> None:
    arrays = {name: np.ascontiguousarray(array) for name, array in arrays.items()}
    path.parent.mkdir(parents=True, exist_ok=True)
    with atomic_write(path) as file:
        file.write(save(arrays, {**facts, "digest": digest(arrays, facts)}))


def load_weights(path: Path) -> tuple[Arrays, dict[str, str]]:
    fix = Message("models.reinstall" if path.is_relative_to(SHIPPED) else "models.train_again")
    try:
        with safe_open(path, framework="numpy") as file:
            arrays = {name: file.get_tensor(name) for name in file.keys()}  # noqa: SIM118 (not a dict)
            facts = file.metadata() or {}
    except (SafetensorError, OSError) as error:
        raise ModelError("models.unreadable", path=path, reason=error, fix=fix) from error
    if facts.get("digest") != digest(arrays, facts):
        raise ModelError("models.damaged", path=path, fix=fix)
    return arrays, facts
