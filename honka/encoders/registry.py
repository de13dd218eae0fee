"""Encoders by name: the default, those trained under HONKA_HOME, and models on the Hugging Face Hub.

A trained encoder is a folder `encoders/NAME`. Its `encoder.json` names the subfolder with the weights, so
that replacing that one file replaces the encoder, wholly or not at all.
"""

import json
import re
import shutil
import tempfile
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import asdict, dataclass
from functools import lru_cache
from pathlib import Path
from typing import Literal

from filelock import FileLock, Timeout

from honka import settings
from honka.encoders.default import DEFAULT, NgramEncoder, default_encoder
from honka.encoders.protocol import Encoder
from honka.encoders.table import DamagedModelError
from honka.errors import HonkaError, NotFoundError

_NAME = re.compile(r"\w[\w.-]{0,59}")
_CARD = "encoder.json"
_WEIGHTS = "weights-"


@dataclass(frozen=True)
class Card:
    """What `encoder.json` says of a trained encoder."""

    kind: Literal["ngram", "transformer"]
    version: str
    trained: str
    segment: bool = False
    bf16: bool = False
    weights: str = ""


def load_encoder(name: str) -> Encoder:
    if name == DEFAULT:
        return default_encoder()
    if "/" in name:
        return _pretrained(str(Path(name).resolve()) if Path(name).is_dir() else name)
    if name not in trained_names():
        raise NotFoundError("encoder.not_found", name=name[:60], folder=_root())
    return _trained(name, _root() / name, card_of(name))


def trained_names() -> list[str]:
    return sorted(card.parent.name for card in _root().glob(f"*/{_CARD}"))


def card_of(name: str) -> Card:
    path = _root() / name / _CARD
    try:
        return Card(**json.loads(path.read_bytes()))
    except (ValueError, TypeError) as error:
        raise DamagedModelError("encoder.damaged", path=path.parent) from error


@contextmanager
def training_folder(name: str) -> Iterator[Path]:
    """The folder for an encoder of this name, which no other training writes to meanwhile."""
    if name.lower() == DEFAULT or not _NAME.fullmatch(name):
        raise HonkaError("encoder.bad_name", name=name[:60], default=DEFAULT)
    folder = _root() / name
    folder.mkdir(parents=True, exist_ok=True)
    try:
        held = FileLock(folder / "training.lock").acquire(timeout=0)
    except Timeout as error:
        raise HonkaError("encoder.in_training", name=name) from error
    with held:
        yield folder


def publish(folder: Path, write: Callable[[Path], Card]) -> None:
    """Have `write` save weights in a new subfolder, then make them the encoder's."""
    weights = Path(tempfile.mkdtemp(prefix=_WEIGHTS, dir=folder))
    shutil.copymode(folder, weights)
    card = asdict(write(weights)) | {"weights": weights.name}
    (weights / _CARD).write_text(json.dumps(card, ensure_ascii=False, indent=2), encoding="utf-8")
    (weights / _CARD).replace(folder / _CARD)
    for older in set(folder.glob(f"{_WEIGHTS}*")) - {weights}:
        shutil.rmtree(older)


def _root() -> Path:
    return settings.home() / "encoders"


@lru_cache(maxsize=2)
def _trained(name: str, folder: Path, card: Card) -> Encoder:
    weights = folder / card.weights
    if card.kind == "ngram":
        return NgramEncoder(name, weights)

    from honka.encoders.transformer import TransformerEncoder

    if not weights.is_dir():
        raise DamagedModelError("encoder.damaged", path=folder)
    try:
        encoder = TransformerEncoder(name, weights, card.segment, card.bf16)
    except HonkaError as error:
        raise DamagedModelError("encoder.damaged", path=folder) from error
    if encoder.version != card.version:
        raise DamagedModelError("encoder.damaged", path=folder)
    return encoder


@lru_cache(maxsize=1)
def _pretrained(model: str) -> Encoder:
    from honka.encoders.transformer import TransformerEncoder, expects_words

    return TransformerEncoder(model, model, expects_words(model))
