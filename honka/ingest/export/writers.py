"""The formats of an export, and writing one whole or not at all."""

from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import IO

from honka.errors import HonkaError
from honka.files import atomic_write
from honka.ingest.export.csv_file import write_csv
from honka.ingest.export.tei_file import write_tei
from honka.ingest.load.entries import Entry
from honka.ingest.record import CorpusInfo

Writer = Callable[[CorpusInfo, Iterable[Entry], IO[bytes]], None]
WRITERS: dict[str, Writer] = {"csv": write_csv, "tei": write_tei, "xml": write_tei}
"""By the format's name or a file's suffix."""


def writer_for(file_format: str | None, path: Path | None) -> Writer:
    name = (file_format or (path.suffix[1:] if path else "") or "csv").lower()
    if name not in WRITERS:
        raise HonkaError("export.unknown_format", format=name)
    return WRITERS[name]


@contextmanager
def whole_file(path: Path, overwrite: bool) -> Iterator[IO[bytes]]:
    """A stream that becomes the file only when all of it has been written."""
    if path.exists() and not path.is_file():  # A pipe or a device cannot be replaced.
        with path.open("wb") as stream:
            yield stream
        return
    if path.exists() and not overwrite:
        raise HonkaError("export.exists", path=path)
    try:
        with atomic_write(path) as stream:
            yield stream
    except OSError as error:
        raise HonkaError("export.cannot_write", path=path, reason=error.strerror) from error
