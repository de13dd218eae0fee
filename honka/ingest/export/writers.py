"""The formats in which a corpus is exported."""

from collections.abc import Callable, Iterable
from pathlib import Path
from typing import IO

from honka.errors import HonkaError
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
