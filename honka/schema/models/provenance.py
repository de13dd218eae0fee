"""What the loader remembers, so that loading a file again keeps ids and users' additions."""

from typing import Any

from sqlalchemy.dialects.postgresql import JSONB
from sqlalchemy.orm import Mapped

from honka.schema.models.base import Base, column, owner


class Provenance(Base):
    """Where a text came from. A load compares against this to find what has changed."""

    __tablename__ = "provenance"

    entry: Mapped[int] = owner("The text.", "entry.pk", primary_key=True)
    file: Mapped[str] = column("The file that first gave it. Empty if none.")
    numbered_here: Mapped[bool] = column("True if honka gave its number, false if the source did.")
    text_digest: Mapped[bytes] = column("Digest of its text as given, ruby included.")
    kana_digest: Mapped[bytes | None] = column("Digest of the reading as given. Null if none was.")
    marked_up: Mapped[str | None] = column("Its text with the ruby or notes that it came with, if any.")


class FilledDetail(Base):
    """A poet, date or the like that a user filled in. It wins over the source's, and outlives its text."""

    __tablename__ = "filled_detail"

    entry: Mapped[int] = column("The text, in entry or in removed_text.", primary_key=True)
    field: Mapped[str] = column("The column of entry that shows it.", primary_key=True)
    value: Mapped[Any] = column("What the user gave.", JSONB, nullable=False)
    in_source: Mapped[Any] = column("What the text's source gives, if anything.", JSONB, nullable=True)
    overruled: Mapped[Any] = column(
        "The values that it has replaced, which no file brings back. Null until the source's is known.",
        JSONB,
        nullable=True,
    )
    number: Mapped[str] = column("The text's number at the time.")


class RemovedText(Base):
    """A text that was removed. If it returns it has the same pk, and so the same verdicts and details."""

    __tablename__ = "removed_text"

    pk: Mapped[int] = column("The pk that it had in entry.", primary_key=True, autoincrement=False)
    corpus: Mapped[str] = column("Name of the corpus, which may itself have been removed.", index=True)
    number: Mapped[str | None] = column(
        "Its number, which honka gives to no other text. Null once that is free."
    )
    digest: Mapped[bytes] = column("Digest of its letters.")
    text: Mapped[str] = column("Its text if it has verdicts or filled-in details, and otherwise empty.")
    key: Mapped[str] = column("Its kana key, likewise.")
