"""What the reader has learnt from the corpora."""

from typing import Any

from sqlalchemy import JSON
from sqlalchemy.orm import Mapped

from honka.schema.models.base import Base, column, owner


class LexiconPage(Base):
    """Spellings and word pairs counted in the readings that a corpus gives, never in honka's own guesses.
    They are cut into pages, so that reading one poem fetches little."""

    __tablename__ = "lexicon_page"

    page: Mapped[str] = column(
        "Format number, kind and first character, such as 1s春 for the spellings that begin with 春.",
        primary_key=True,
    )
    corpus: Mapped[str] = owner("The corpus that taught it.", "corpus.name", primary_key=True, index=True)
    counts: Mapped[Any] = column(
        "How often each thing was seen, as {key: {item: count}}.", JSON, nullable=False
    )
