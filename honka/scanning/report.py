"""What a scan found that is new."""

from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from datetime import datetime
from pathlib import Path
from typing import Any, NamedTuple

from honka.errors import NotFoundError
from honka.files import whole_file
from honka.message import Message
from honka.reviewing.listing import Selection, list_pairs
from honka.reviewing.pair import Pair
from honka.scanning.comparison import Comparison
from honka.schema.statements import Connection, statements_beside

_SQL = statements_beside(__file__)
_COPIES_SHOWN = 100
_LIKELY = 0.5


class Group(NamedTuple):
    """A part of the report."""

    title: Message
    shown: int
    kind: str
    relation: str = ""


GROUPS = {
    "borrowing": Group(Message("scan_report.new_borrowing"), 300, "borrowing", "honka"),
    "quotation": Group(Message("scan_report.new_quotation"), 300, "quotation"),
    "variant": Group(Message("scan_report.new_variant"), 30, "borrowing", "variant"),
    "exchange": Group(Message("scan_report.new_exchange"), 30, "borrowing", "exchange"),
    "similar": Group(Message("scan_report.new_similar"), 30, "borrowing", "similar"),
    "reversed": Group(Message("scan_report.new_reversed"), 30, "borrowing", "reversed"),
    "stock": Group(Message("scan_report.new_stock"), 30, "stock"),
    "none": Group(Message("scan_report.new_none"), 0, "borrowing", "none"),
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

    def summary(self) -> Iterator[Message]:
        """Sentences for the text and the HTML alike."""
        if self.scan is None:
            yield Message("scan_report.nothing_new")
            return
        texts = [Message("scan_report.poems", count=self.scan.poems)]
        if self.scan.passages:
            texts.append(Message("scan_report.passages", count=self.scan.passages))
        yield Message(
            "scan_report.resumed" if self.resumed else "scan_report.looked_at",
            number=self.scan.number,
            texts=texts,
        )
        if self.comparison:
            yield Message("scan_report.keeps", top=self.comparison.top, min_score=self.comparison.min_score)
        if self.new and self.scan.poems and "borrowing" not in self.new:
            yield Message("scan_report.no_honkadori")
        for name, group in GROUPS.items():
            if name not in self.new:
                continue
            found = Message("scan_report.group", title=group.title, count=self.new[name])
            if name in ("borrowing", "quotation"):
                found = Message("scan_report.likely", found=found, count=self.likely[name])
            yield found
        if not self.new:
            yield Message("scan_report.no_pair")
        if self.known:
            yield Message("scan_report.known", count=self.known)
        if self.copies:
            yield Message("scan_report.copies", count=self.copies)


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
