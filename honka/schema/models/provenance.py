"""What the loader remembers, so that loading a file again keeps ids and users' additions."""

from sqlalchemy import ARRAY, Text
from sqlalchemy.orm import Mapped

from honka.schema.models.base import Base, column, owner


class Provenance(Base):
    """Where a text came from. A load compares against this to find what has changed."""

    __tablename__ = "provenance"

    entry: Mapped[int] = owner("The text.", "entry.pk", primary_key=True)
    file: Mapped[str] = column("The file that first gave it, without its folder. Empty if none.")
    numbered_here: Mapped[bool] = column("True if honka gave its number, false if the source did.")
    text_digest: Mapped[bytes] = column("Digest of its text as given, ruby included.")
    kana_digest: Mapped[bytes | None] = column("Digest of the reading as given. Null if none was.")
    marked_up: Mapped[str | None] = column("Its text with the ruby or notes that it came with, if any.")
    filled: Mapped[list[str]] = column(
        "Columns of entry that a user's table filled in. Loading the texts again leaves these.", ARRAY(Text)
    )


class RetiredNumber(Base):
    """The number of a text that was removed. honka gives it to that text again, and to no other."""

    __tablename__ = "retired_number"

    corpus: Mapped[str] = column("Name of the corpus, which may itself have been removed.", primary_key=True)
    number: Mapped[str] = column("The number.", primary_key=True)
    digest: Mapped[bytes] = column("Digest of the text that had it.")
