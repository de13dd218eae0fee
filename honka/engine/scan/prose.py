"""Finding the poems that a batch of passages quotes."""

from honka.engine.scan.comparison import Comparison
from honka.engine.scan.findings import Findings
from honka.engine.shelf import Shelf
from honka.schema.statements import Connection


def version(db: Connection, comparison: Comparison) -> str:
    return ""


def affected(shelf: Shelf, comparison: Comparison, since: int) -> set[int]:
    raise NotImplementedError


def scan_passages(shelf: Shelf, comparison: Comparison, entries: list[int]) -> Findings:
    raise NotImplementedError
