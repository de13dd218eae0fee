"""Reading the tables in this folder, and others of their kind."""

import csv
from pathlib import Path

FOLDER = Path(__file__).parent


def read_tsv(path: Path) -> list[dict[str, str]]:
    """The rows of a table that has a header and quotes nothing."""
    with path.open(encoding="utf-8", newline="") as table:
        return list(csv.DictReader(table, delimiter="\t", quoting=csv.QUOTE_NONE))
