"""Labelled pairs: a query, and every id that counts as its source."""

import re
from dataclasses import dataclass
from pathlib import Path

from honka.errors import HonkaError
from honka.ingest.formats.table import read_table

_COLUMNS = {
    "query": ("borrower", "本歌取り", "本歌取", "本歌取り歌", "派生歌"),
    "sources": ("source", "honka", "本歌", "引歌"),
    "phrase": (),
}
_SUFFIXES = (".tsv", ".csv", ".xlsx", ".jsonl")


@dataclass(frozen=True)
class Label:
    gold_set: str
    query: str
    """An id or a text."""
    sources: tuple[str, ...]
    """Ids, or the texts of stored poems."""
    place: str
    phrase: str | None = None
    """For prose, the words that quote."""
    rejected: tuple[str, ...] = ()
    """Ids that are known not to be its source."""


def read_labels(path: Path) -> list[Label]:
    labels = []
    for row in read_table(path, _COLUMNS, required=("query", "sources")):
        query, sources = row.get("query"), row.get("sources")
        if not query or not sources:
            raise HonkaError(
                f"{row.place}: a row needs both a query and its sources. Fill it in or remove it."
            )
        # A comma parts ids, but may stand inside a poem's text.
        listed = re.split(r"(?<=[0-9a-z])\s*[,;、，]\s*|(?<=\d)\s+(?=\S+:)", sources)
        labels.append(Label(path.stem, query, tuple(filter(None, listed)), row.place, row.get("phrase")))
    return labels


def read_gold(folder: Path, prose: bool = False) -> list[Label]:
    """The sets in a folder. One with "prose" in its name holds quotations, and one with "haiku" is passed over."""
    paths = [
        path
        for path in sorted(folder.iterdir())
        if path.suffix.lower() in _SUFFIXES and "haiku" not in path.stem and ("prose" in path.stem) == prose
    ]
    return [label for path in paths for label in read_labels(path)]
