"""What a batch finds, and storing it."""

import hashlib
from collections.abc import Sequence
from typing import NamedTuple

from honka.engine.index.dates import Direction
from honka.engine.rank.verse_ranker import verse_ranker
from honka.engine.results import Assessment, Evidence
from honka.reviewing.pair import stored_evidence
from honka.scanning.comparison import Comparison
from honka.schema.bulk import copy_rows
from honka.schema.poem import Poem
from honka.schema.statements import Connection, statements_beside

_SQL = statements_beside(__file__)
_COMMON = (
    "source_work",
    "source",
    "score",
    "evidence",
    "first_scan",
    "digest",
    "comparison",
    "model",
    "revision",
)
_OF_POEMS = ("kind", "direction", "source_older", "relation", "relations", "reasons", "third_poem")


class Finding(NamedTuple):
    borrower: Poem
    source: Poem
    source_work: int
    score: float
    evidence: Evidence
    order: tuple[Direction, float | None] = ("unknown", None)
    """Its direction, and the probability that the source is the older."""
    assessment: Assessment | None = None
    """None for a quotation."""


class ScannedText(NamedTuple):
    """A row of the table `scanned`."""

    entry: int
    year: int
    floors: list[float]
    candidates: bytes
    windows: bytes | None = None


class Findings(NamedTuple):
    found: list[Finding]
    scanned: list[ScannedText]
    """One for each text that was scanned."""


def store(db: Connection, comparison: Comparison, form: str, revision: int, findings: Findings) -> None:
    """Replace all that the comparison holds for these texts. Call it in a transaction."""
    model = (
        verse_ranker().version
        if form == "haiku"
        else comparison.prose_model
        if form == "prose"
        else comparison.model
    )
    stamp = comparison.pk, model, revision
    entries = [row.entry for row in findings.scanned]
    db.execute(_SQL["clear"], {"comparison": comparison.pk, "entries": entries}, prepare=False)
    scanned = ((*row, *stamp) for row in findings.scanned)
    copy_rows(db, "scanned", (*ScannedText._fields, "comparison", "model", "revision"), scanned)

    thirds = [each.assessment.third_poem for each in findings.found if each.assessment]
    pk_of: dict[str | None, int] = dict(
        db.execute("SELECT id, pk FROM entry WHERE id = ANY(%s::text[])", [thirds], prepare=False).fetchall()
    )
    rows = []
    for found, scan in zip(findings.found, _first_scans(db, findings.found), strict=True):
        borrower, source, work, score, evidence, order, assessed = found
        score = assessed.relations["honka"] if assessed else round(score, 4)
        row = [borrower.pk, work, source.pk, score, stored_evidence(evidence), scan, _digest(found), *stamp]
        if assessed:
            row += [evidence.kind, *order, assessed.relation, assessed.relations]
            row += [list(assessed.reasons), pk_of.get(assessed.third_poem)]
        rows.append(row)
    if form == "prose":
        copy_rows(db, "quotation", ("passage", *_COMMON), rows)
    else:
        copy_rows(db, "pair", ("borrower", *_COMMON, *_OF_POEMS), rows)


def _first_scans(db: Connection, found: Sequence[Finding]) -> list[int]:
    """The scan that first paired each two texts, as any of their copies and either way round."""
    [(this_scan,)] = db.execute("SELECT max(number) FROM scan")
    works = list({each.borrower.work for each in found})
    rows = db.execute(_SQL["discovered"], {"works": works}, prepare=False)
    known: dict[frozenset[int], int] = {frozenset(pair): scan for *pair, scan in rows}
    scans = [known.get(frozenset((each.borrower.work, each.source.work)), int(this_scan)) for each in found]
    if found:
        db.execute(
            _SQL["discover"],
            [[each.borrower.pk for each in found], [each.source.pk for each in found], scans],
        )
    return scans


def _digest(found: Finding) -> bytes:
    """The same as texts_digest in SQL."""
    return hashlib.sha256(f"{found.borrower.text}\n{found.source.text}".encode()).digest()[:8]
