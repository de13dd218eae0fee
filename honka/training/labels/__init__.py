"""The model-labelled pairs that the shipped models learn from. README.md says how they were made."""

import csv
from pathlib import Path
from typing import NamedTuple


class LabelledPair(NamedTuple):
    borrower: str
    source: str
    relation: str
    sure: bool
    round: str
    """How the pair was chosen."""


def read_relations(path: Path) -> list[LabelledPair]:
    with path.open(encoding="utf-8", newline="") as table:
        return [
            LabelledPair(row["borrower"], row["source"], row["relation"], row["sure"] == "1", row["round"])
            for row in csv.DictReader(table, delimiter="\t")
        ]


def shipped_labels() -> list[LabelledPair]:
    return read_relations(Path(__file__).with_name("relations.tsv"))
