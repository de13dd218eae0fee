"""What a scan found that is new."""

from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from datetime import datetime
from pathlib import Path
from typing import Any, NamedTuple

from honka.errors import NotFoundError
from honka.files import whole_file
from honka.reviewing.listing import Selection, list_pairs
from honka.reviewing.pair import Pair
from honka.scanning.comparison import Comparison
from honka.schema.statements import Connection, statements_beside

_SQL = statements_beside(__file__)
_COPIES_SHOWN = 100
_LIKELY = 0.5


class Group(NamedTuple):
    """A part of the report."""

    title: str
    shown: int
    kind: str
    relation: str = ""


GROUPS = {
    "borrowing": Group("New possible borrowings", 300, "borrowing", "honka"),
    "quotation": Group("New possible quotations in prose", 300, "quotation"),
    "variant": Group("New variants (異伝)", 30, "borrowing", "variant"),
    "exchange": Group("New exchanges (贈答)", 30, "borrowing", "exchange"),
    "similar": Group("New similar poems (類歌)", 30, "borrowing", "similar"),
    "reversed": Group("New pairs that may borrow the other way", 30, "borrowing", "reversed"),
    "stock": Group("New pairs that share only stock phrases", 30, "stock"),
    "none": Group("New pairs that are probably unrelated", 0, "borrowing", "none"),
}


@dataclass(frozen=True, slots=True)
class Scan:
    """A row of the table `scan`."""

    number: int
    started_at: datetime
    finished_at: datetime | None
    poems: int
    """How many it looked for sources for."""
    passages: int


@dataclass(frozen=True, slots=True)
class ScanReport:
    scan: Scan | None = None
    """None if there was nothing new to scan."""
    new: dict[str, int] = field(default_factory=dict)
    """How many pairs it was the first to find, leaving out known ones.

    The keys are borrowing for honkadori, quotation, stock, and the names of the other relations.
    """
    likely: dict[str, int] = field(default_factory=dict)
    """How many of those have a score of 0.5 or more."""
    known: int = 0
    """How many of those that it found first were already known to scholarship."""
    best: dict[str, list[Pair]] = field(default_factory=dict)
    """By the same keys, the likeliest of the new pairs."""
    copies: int = 0
    """How many poems that stand in several places have arrived or changed since the scan before."""
    some_copies: list[tuple[str, list[str]]] = field(default_factory=list)
    """The text and the ids of the first of those."""
    credits: list[tuple[str, str | None, str | None]] = field(default_factory=list)
    """The title, credit and licence of each corpus that `best` cites."""
    comparison: Comparison | None = None
    resumed: bool = False
    path: Path | None = None
    """The HTML file."""

    def as_dict(self) -> dict[str, Any]:
        scan = self.scan
        return {
            "scan": scan and scan.number,
            "poems": scan.poems if scan else 0,
            "passages": scan.passages if scan else 0,
            "new_borrowings": self.new.get("borrowing", 0),
            "new_stock": self.new.get("stock", 0),
            "new_quotations": self.new.get("quotation", 0),
            "known": self.known,
            "copies": self.copies,
            "report": self.path and str(self.path),
            "new_variants": self.new.get("variant", 0),
            "new_exchanges": self.new.get("exchange", 0),
            "new_similar": self.new.get("similar", 0),
            "new_reversed": self.new.get("reversed", 0),
            "new_unrelated": self.new.get("none", 0),
        }

    def summary(self) -> Iterator[str]:
        """Sentences for the text and the HTML alike."""
        if self.scan is None:
            yield "Nothing is new since the last scan."
            return
        scanned = [
            counted(self.scan.poems, "poem"),
            *[counted(self.scan.passages, "passage")] * bool(self.scan.passages),
        ]
        yield f"Scan {self.scan.number}{' (resumed)' * self.resumed} looked at {' and '.join(scanned)}."
        if self.comparison:
            yield (
                f"It keeps up to {counted(self.comparison.top, 'source')} for each, "
                f"with a probability of {self.comparison.min_score:g} or more, "
                "and as many of other relations."
            )
        if self.new and self.scan.poems and "borrowing" not in self.new:
            yield "It found no new honkadori."
        for name, group in GROUPS.items():
            if name in self.new:
                likely = f" ({self.likely[name]:,} more likely than not)"
                yield f"{group.title}: {self.new[name]:,}{likely * (name in ('borrowing', 'quotation'))}"
        if not self.new:
            yield "It found no new pair."
        for label, count in (
            ("Found, but already known", self.known),
            ("Poems with copies, which never count as borrowings", self.copies),
        ):
            if count:
                yield f"{label}: {count:,}"


def counted(count: int, noun: str) -> str:
    return f"{count:,} {noun}{'s' * (count != 1)}"


def all_scans(db: Connection) -> list[Scan]:
    return [Scan(*row) for row in db.execute(_SQL["scans"])]


def report_of(db: Connection, number: int) -> ScanReport:
    scan = next((scan for scan in all_scans(db) if scan.number == number), None)
    if scan is None:
        raise NotFoundError("scan.not_found", number=number)
    counts = db.execute(_SQL["counts"], {"scan": number, "likely": _LIKELY}, prepare=False).fetchall()
    new = {kind: count for kind, known, count, _ in counts if not known}
    best = {
        name: list(list_pairs(db, Selection(kind=kind, relation=relation, scan=number, known=False), shown))
        for name, (_, shown, kind, relation) in GROUPS.items()
        if shown and name in new
    }
    copies = db.execute(_SQL["copies"], [number, _COPIES_SHOWN]).fetchall()
    cited = {
        poem.corpus for pairs in best.values() for pair in pairs for poem in (pair.borrower, pair.source)
    }
    cited |= {text_id.partition(":")[0] for _, ids, _ in copies for text_id in ids}
    return ScanReport(
        scan,
        new,
        {kind: likely for kind, known, _, likely in counts if not known},
        sum(count for _, known, count, _ in counts if known),
        best,
        copies[0][2] if copies else 0,
        [(text, ids) for text, ids, _ in copies],
        db.execute(_SQL["credits"], [list(cited)]).fetchall(),
    )


def write_html(report: ScanReport, path: Path) -> ScanReport:
    """One file that loads nothing from outside."""
    from jinja2 import Environment, StrictUndefined

    environment = Environment(
        autoescape=True, undefined=StrictUndefined, trim_blocks=True, lstrip_blocks=True
    )
    template = environment.from_string(Path(__file__).with_suffix(".html").read_text(encoding="utf-8"))
    page = template.render(report=report, groups=GROUPS, now=datetime.now().astimezone())
    with whole_file(path, overwrite=True) as stream:
        stream.write(page.encode())
    return replace(report, path=path)
