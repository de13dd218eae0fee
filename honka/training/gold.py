"""Labelled pairs: a query, and every id that counts as its source."""

from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass
from pathlib import Path

from honka.errors import HonkaError, at_place
from honka.message import Message
from honka.reviewing.pair_files import pair_in, read_pairs

_SUFFIXES = (".tsv", ".csv", ".xlsx", ".xls", ".ods", ".jsonl")
_LEFT_BY_PROGRAMS = (".", "~$")
"""How macOS and LibreOffice, and Excel while a workbook is open, begin the names of their own files."""
_OTHER_RELATIONS = {"related": "similar", "variant": "variant", "exchange": "exchange"}


@dataclass(frozen=True)
class Label:
    gold_set: str
    query: str
    """An id or a text."""
    sources: tuple[str, ...]
    """Ids, or the texts of stored poems."""
    place: str
    rejected: tuple[str, ...] = ()
    """Ids that are known not to be its source."""
    others: tuple[tuple[str, str], ...] = ()
    """Ids that have another relation to it, each with that: similar, variant or exchange."""

    @property
    def names(self) -> set[str]:
        return {self.query, *self.sources, *self.rejected, *(name for name, _ in self.others)}


def read_labels(path: Path) -> list[Label]:
    labels = []
    for row in read_pairs(path):
        with at_place(row.place):
            labels.append(Label(path.stem, *pair_in(row), row.place))
    return labels


def read_gold(folder: Path, prose: bool = False) -> list[Label]:
    """The sets in a folder. "prose" in a name means quotations, and "haiku" that it is passed over."""
    if not folder.is_dir():
        raise HonkaError("training.not_a_folder", folder=folder)
    paths = [
        path
        for path in sorted(folder.iterdir())
        if path.suffix.lower() in _SUFFIXES
        and not path.name.startswith(_LEFT_BY_PROGRAMS)
        and "haiku" not in path.stem.lower()
        and ("prose" in path.stem.lower()) == prose
    ]
    return [label for path in paths for label in read_labels(path)]


def labels_of_verdicts(verdicts: Iterable[tuple[str, str, str]]) -> list[Label]:
    """From (borrower, source, verdict). Only "unsure" gives no label."""
    judged: dict[str, dict[str, list[str]]] = defaultdict(lambda: defaultdict(list))
    for borrower, source, verdict in verdicts:
        if verdict != "unsure":
            judged[borrower][verdict].append(source)
    return [
        Label(
            "verdicts",
            borrower,
            tuple(said["honka"]),
            Message("place.verdict", id=borrower),
            tuple(said["rejected"]),
            tuple(
                (source, relation)
                for verdict, relation in _OTHER_RELATIONS.items()
                for source in said[verdict]
            ),
        )
        for borrower, said in judged.items()
    ]
