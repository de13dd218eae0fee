"""The ranker and the classifiers that a user has trained.

Each is kept in the table `trained_model` with its labels. A file in HONKA_HOME/models serves only where the
database has no such model: it comes from 0.1.0, from another database, or from a login that may not write.

Weights suit only what they were `fitted_for`: a version of the shipped ranker, or of the encoder.
"""

from collections.abc import Callable, Iterable
from contextlib import suppress
from functools import cache, lru_cache
from pathlib import Path

from safetensors.numpy import load

from honka import settings
from honka.errors import HonkaError
from honka.message import Message
from honka.model_files import Arrays, load_weights
from honka.progress import note
from honka.schema.statements import Connection

RANKER = "honka"
"""The method that uses the ranker. The others name classifiers."""
_STORED = "SELECT arrays, facts FROM trained_model WHERE method = %s"

Model = tuple[Arrays, dict[str, str]]


class OutdatedModelError(HonkaError):
    """A model that was fitted for another release or encoder. A search uses another, and says so."""


class OutdatedFileError(OutdatedModelError):
    """One that has no labels, and so will stay outdated."""


def model_path(method: str) -> Path:
    name = "ranker" if method == RANKER else f"paper-{method}"
    return settings.home() / "models" / f"{name}.safetensors"


def own_model(db: Connection, method: str, fitted_for: str) -> Model | None:
    """None if the user has trained none."""
    if stored := db.execute(_STORED, [method], binary=True).fetchone():
        arrays, facts = stored
        if facts["fitted_for"] != fitted_for:
            raise OutdatedModelError("models.not_refitted", method=method)
        return load(arrays), facts
    path = model_path(method)
    if not path.exists():
        return None
    arrays, facts = _read(path, path.stat().st_mtime_ns)
    # In the classifiers of 0.1.0, which still work, the fact is named "encoder".
    if facts.get("fitted_for", facts.get("encoder")) != fitted_for:
        raise OutdatedFileError("models.outdated_file", method=method, path=path)
    return arrays, facts


def trained(db: Connection, methods: Iterable[str], fitted_for: Callable[[str], str]) -> set[str]:
    """Those with a model that suits, or with labels from which the next search refits one."""
    found = {method for (method,) in db.execute("SELECT method FROM trained_model")}
    if (settings.home() / "models").is_dir():
        for method in set(methods) - found:
            with suppress(HonkaError):
                if model_path(method).exists() and own_model(db, method, fitted_for(method)):
                    found.add(method)
    return found


@lru_cache(maxsize=8)
def _read(path: Path, modified: int) -> Model:
    return load_weights(path)


def note_once(path: Path, message: Message) -> None:
    """Say something of a file once. An empty file beside it records that it was said."""
    marker = path.with_suffix(".noted")
    if not (marker.exists() and marker.stat().st_mtime >= path.stat().st_mtime):
        _note_once_in_this_process(message)
        with suppress(OSError):
            marker.touch()


_note_once_in_this_process = cache(note)
