"""The model-labelled pairs of waka, each with its relation."""

from typing import NamedTuple

from honka.training.labels.tsv import FOLDER, read_tsv

TEST_CORPORA = ("senzai", "shinkokin", "genji")
"""The sets that measure honka take their borrowers from these, so nothing is learnt from such a borrower."""


class LabelledPair(NamedTuple):
    borrower: str
    source: str
    relation: str
    sure: bool
    round: str
    """How the pair was chosen."""


def shipped_labels() -> list[LabelledPair]:
    return [
        LabelledPair(row["borrower"], row["source"], row["relation"], row["sure"] == "1", row["round"])
        for row in read_tsv(FOLDER / "relations.tsv")
    ]
