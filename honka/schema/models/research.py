"""What scans find, and what users make of it."""

from datetime import datetime
from typing import Any

from sqlalchemy import (
    ARRAY,
    BigInteger,
    CheckConstraint,
    DateTime,
    Double,
    Identity,
    Integer,
    Text,
    UniqueConstraint,
    func,
)
from sqlalchemy.dialects.postgresql import JSONB
from sqlalchemy.orm import Mapped

from honka.schema.models.base import Base, column, owner

_MOMENT = DateTime(timezone=True)
_IS_VERDICT = "verdict IN ('honka', 'related', 'rejected', 'unsure', 'variant', 'exchange')"
_IMPORTED_FROM = (
    "The name of the file that it came from, or empty if that was not kept. Null if given by hand."
)


class Scan(Base):
    """A run of honka scan that had work to do. One that is interrupted keeps its number when resumed."""

    __tablename__ = "scan"

    number: Mapped[int] = column("Counted from 1.", primary_key=True, autoincrement=False)
    started_at: Mapped[datetime] = column("When it began.", _MOMENT, server_default=func.now())
    finished_at: Mapped[datetime | None] = column("When it ended. Null until then.", _MOMENT)
    revision: Mapped[int] = column("The last load that it saw.", BigInteger)
    poems: Mapped[int] = column("How many poems it set out to find sources for.", server_default="0")
    passages: Mapped[int] = column("The same for passages of prose.", server_default="0")


class Comparison(Base):
    """A choice of corpora to scan. Each keeps pairs of its own, so that none displaces another's."""

    __tablename__ = "comparison"
    __table_args__ = (UniqueConstraint("borrowers", "sources"),)

    pk: Mapped[int] = column("Internal key.", Identity(), primary_key=True)
    borrowers: Mapped[list[str]] = column("The corpora whose texts may borrow. Empty for all.", ARRAY(Text))
    sources: Mapped[list[str]] = column(
        "The corpora in which sources are sought. Empty for all.", ARRAY(Text)
    )
    top: Mapped[int] = column("How many sources are kept for each poem.")
    min_score: Mapped[float] = column("The least probability that is kept.")
    model: Mapped[str] = column("Version of the model for poems.")
    prose_model: Mapped[str] = column("Version of the model for prose. Empty if there was no prose.")
    revision: Mapped[int] = column("The last load whose work is done or waits in scan_batch.", BigInteger)


class ScanBatch(Base):
    """Texts that wait to be scanned. The transaction that stores their pairs deletes the row."""

    __tablename__ = "scan_batch"

    pk: Mapped[int] = column("Internal key.", BigInteger, Identity(), primary_key=True)
    comparison: Mapped[int] = owner("What they are scanned for.", "comparison.pk")
    form: Mapped[str] = column("waka or prose.")
    entries: Mapped[list[int]] = column("The texts.", ARRAY(Integer))


class Scanned(Base):
    """What a scan remembers of a text, so that the next one scores only what is new. It can be rebuilt."""

    __tablename__ = "scanned"

    entry: Mapped[int] = owner("The text.", "entry.pk", primary_key=True)
    comparison: Mapped[int] = owner("What it was scanned for.", "comparison.pk", primary_key=True)
    model: Mapped[str] = column("Version of the model that scanned it.")
    revision: Mapped[int] = column("The last load before that.", BigInteger)
    year: Mapped[int] = column("The date that it was given. 0 if unknown.")
    floors: Mapped[list[float]] = column(
        "For each source of candidates, the strength that a new one must reach.", ARRAY(Double)
    )
    candidates: Mapped[bytes] = column("Its candidates and their scores, in the scan's binary form.")
    windows: Mapped[bytes | None] = column("For prose, the terms and the floor of each window, likewise.")


class Pair(Base):
    """A poem and a likely source, as a scan found them. Read the view borrowings instead."""

    __tablename__ = "pair"
    __table_args__ = (
        CheckConstraint("kind IN ('borrowing', 'stock')", name="kind"),
        CheckConstraint("direction IN ('forward', 'backward', 'unknown')", name="direction"),
    )

    borrower: Mapped[int] = owner("The earliest copy of the poem that borrows.", "entry.pk", primary_key=True)
    source_work: Mapped[int] = column("The earliest copy of the source.", primary_key=True)
    comparison: Mapped[int] = owner("The comparison that keeps it.", "comparison.pk", primary_key=True)
    source: Mapped[int] = owner("The copy of the source that is shown.", "entry.pk", index=True)
    score: Mapped[float] = column("The probability that the one borrows from the other.", index=True)
    kind: Mapped[str] = column("stock if they share only stock phrases, and otherwise borrowing.")
    direction: Mapped[str] = column("What dates say of it: forward, backward or unknown.")
    source_older: Mapped[float | None] = column("The probability, by dates, that the source is the older.")
    evidence: Mapped[Any] = column("The shared words, and Teika's rules.", JSONB, nullable=False)
    model: Mapped[str] = column("Version of the model that scored it.")
    first_scan: Mapped[int] = column("The scan that first found it.")
    revision: Mapped[int] = column("The last load before it was scored.", BigInteger)
    digest: Mapped[bytes] = column("SHA-256 of the two texts, cut to 8 bytes, to tell when one has changed.")
    relation: Mapped[str | None] = column(
        "The likeliest relation. Null if release 0.1.0 found the pair.", index=True
    )
    relations: Mapped[Any] = column("The probability of each relation.", JSONB, nullable=True)
    reasons: Mapped[list[str] | None] = column("Codes for the facts that bear on the relation.", ARRAY(Text))
    third_poem: Mapped[int | None] = column(
        "An older poem that has the shared words too, in entry or in removed_text."
    )


class Quotation(Base):
    """A passage of prose and a poem that it may quote. Read the view quotations instead."""

    __tablename__ = "quotation"

    passage: Mapped[int] = owner("The passage.", "entry.pk", primary_key=True)
    source_work: Mapped[int] = column("The earliest copy of the poem.", primary_key=True)
    comparison: Mapped[int] = owner("The comparison that keeps it.", "comparison.pk", primary_key=True)
    source: Mapped[int] = owner("The copy of the poem that is shown.", "entry.pk", index=True)
    score: Mapped[float] = column("The probability that the passage quotes the poem.", index=True)
    evidence: Mapped[Any] = column("The shared words.", JSONB, nullable=False)
    model: Mapped[str] = column("Version of the model that scored it.")
    first_scan: Mapped[int] = column("The scan that first found it.")
    revision: Mapped[int] = column("The last load before it was scored.", BigInteger)
    digest: Mapped[bytes] = column("SHA-256 of the two texts, cut to 8 bytes, to tell when one has changed.")


class Discovery(Base):
    """Every pair and quotation that a scan has ever kept, so that none is new twice."""

    __tablename__ = "discovery"

    borrower: Mapped[int] = column("The text that borrows, in entry or in removed_text.", primary_key=True)
    source: Mapped[int] = column("The source, likewise.", primary_key=True, index=True)
    scan: Mapped[int] = column("The scan that first found it.")


class Verdict(Base):
    """One reviewer's or commentary's judgement of a pair, in one direction. Rows are added and never
    deleted, and they outlive pairs and corpora."""

    __tablename__ = "verdict"
    __table_args__ = (CheckConstraint(_IS_VERDICT, name="verdict"),)

    number: Mapped[int] = column("Counts upwards.", Identity(), primary_key=True)
    borrower: Mapped[str] = column("Id, at the time, of the poem or passage that borrows.")
    source: Mapped[str] = column("Id of the source at the time.")
    verdict: Mapped[str] = column("honka, related, rejected, unsure, variant or exchange.")
    reviewer: Mapped[str] = column("Who gave or imported it.")
    note: Mapped[str | None] = column("Their note.")
    citation: Mapped[str | None] = column("Where a known pair is published. Null for a user's own verdict.")
    given_at: Mapped[datetime] = column("When it was given.", _MOMENT, server_default=func.now())
    undone_at: Mapped[datetime | None] = column("When it was taken back, if it was.", _MOMENT)
    borrower_text: Mapped[str] = column("The borrower's text at the time.")
    source_text: Mapped[str] = column("The source's text at the time.")
    borrower_key: Mapped[str] = column("The borrower's kana key, by which a later copy can stand in for it.")
    source_key: Mapped[str] = column("The same for the source.")
    borrower_entry: Mapped[int] = column("The borrower, in entry or in removed_text.", index=True)
    source_entry: Mapped[int] = column("The same for the source.", index=True)
    borrower_copies: Mapped[list[int]] = column(
        "The borrower's copies at the time, which stand in for it if it is removed.", ARRAY(Integer)
    )
    source_copies: Mapped[list[int]] = column("The same for the source.", ARRAY(Integer))
    imported_from: Mapped[str | None] = column(_IMPORTED_FROM)


class OutsideVerdict(Base):
    """One reviewer's or commentary's judgement that a text draws on a source that is not loaded. Rows are
    added and never deleted. Read the view outside_sources instead."""

    __tablename__ = "outside_verdict"
    __table_args__ = (CheckConstraint(_IS_VERDICT, name="verdict"),)

    number: Mapped[int] = column("Counts upwards.", Identity(), primary_key=True)
    borrower: Mapped[str] = column("Id, at the time, of the text that borrows.")
    source: Mapped[str] = column("The source as it was cited.")
    source_text: Mapped[str | None] = column("Its words, if they were given.")
    source_key: Mapped[str] = column("The same for all spellings of one citation.")
    verdict: Mapped[str] = column("honka, related, rejected, unsure, variant or exchange.")
    reviewer: Mapped[str] = column("Who recorded it.")
    note: Mapped[str | None] = column("Their note.")
    citation: Mapped[str | None] = column("The commentary whose opinion it is. Null for a user's own.")
    given_at: Mapped[datetime] = column("When it was given.", _MOMENT, server_default=func.now())
    undone_at: Mapped[datetime | None] = column("When it was taken back, if it was.", _MOMENT)
    borrower_text: Mapped[str] = column("The borrower's text at the time.")
    borrower_key: Mapped[str] = column("The borrower's kana key, by which a later copy can stand in for it.")
    borrower_entry: Mapped[int] = column("The borrower, in entry or in removed_text.", index=True)
    borrower_copies: Mapped[list[int]] = column(
        "The borrower's copies at the time, which stand in for it if it is removed.", ARRAY(Integer)
    )
    imported_from: Mapped[str | None] = column(_IMPORTED_FROM)
