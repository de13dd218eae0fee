"""What searches run on. All of it is derived from the texts and can be rebuilt."""

from typing import Any
from uuid import UUID

from pgvector.sqlalchemy import HALFVEC
from sqlalchemy import ARRAY, REAL, BigInteger, ForeignKey, Identity, Index, Integer, Text, text
from sqlalchemy.orm import Mapped

from honka.schema.models.base import Base, column, owner


class Encoder(Base):
    """A model that has embedded the poems. Each has indexes of its own, so vectors never mix."""

    __tablename__ = "encoder"
    __table_args__ = (Index(None, "active", unique=True, postgresql_where=text("active")),)

    pk: Mapped[int] = column("Internal key.", Identity(), primary_key=True)
    name: Mapped[str] = column("default, a trained model's name or a Hugging Face model.")
    version: Mapped[str] = column("Digest of its weights.")
    dimensions: Mapped[int] = column("Length of its poem vectors.")
    line_dimensions: Mapped[int] = column("Length of its line vectors.")
    active: Mapped[bool] = column("Whether searches use it. Only one is active.", server_default="false")


class PoemEmbedding(Base):
    """The vector of a whole waka, haiku or prose passage."""

    __tablename__ = "poem_embedding"

    entry: Mapped[int] = owner("The poem.", "entry.pk", primary_key=True)
    encoder: Mapped[int] = owner("The model that made it.", "encoder.pk", primary_key=True)
    revision: Mapped[int] = column("The poem's revision when it was embedded.", BigInteger)
    embedding: Mapped[Any] = column("A vector of length 1.", HALFVEC(), nullable=False)
    in_graph: Mapped[bool] = column("Whether the index holds it. Haiku are left out.", server_default="true")


class LineEmbedding(Base):
    """The vector of a distinct line."""

    __tablename__ = "line_embedding"

    line: Mapped[int] = owner("The line.", "line.pk", primary_key=True)
    encoder: Mapped[int] = owner("The model that made it.", "encoder.pk", primary_key=True)
    embedding: Mapped[Any] = column("A vector of length 1.", HALFVEC(), nullable=False)


class TextWindow(Base):
    """Up to five lines of a waka, ready for the ranker. A tanka is one window, and a chōka or a poem
    with variants is several."""

    __tablename__ = "text_window"

    pk: Mapped[int] = column("Internal key.", primary_key=True, autoincrement=False)
    entry: Mapped[int | None] = column(
        "The poem. Null from its removal until the load ends, which must find its terms.",
        ForeignKey("entry.pk", ondelete="SET NULL"),
        index=True,
    )
    corpus: Mapped[str] = column("The poem's corpus.", index=True)
    terms: Mapped[list[int]] = column("Its words and kana n-grams, as in posting.term.", ARRAY(Integer))
    packed: Mapped[bytes] = column("Its kana, words and line vectors, in the ranker's binary form.")
    answers: Mapped[int | None] = column("The poem that its poem replied to when it was indexed, if any.")


class WindowVector(Base):
    """The vector of a window, which lies near those of its borrowers and its honka."""

    __tablename__ = "window_vector"
    __table_args__ = (Index("window_vector_corpus_serial_idx", "corpus", "serial"),)

    window_pk: Mapped[int] = owner("The window.", "text_window.pk", primary_key=True)
    serial: Mapped[int] = column("Counts the rows as they are added.", BigInteger, Identity(), index=True)
    corpus: Mapped[str] = column("The poem's corpus.")
    embedding: Mapped[Any] = column(
        "Integers: its wording, with length 256, and last its standing as a source.",
        HALFVEC(256),
        nullable=False,
    )


class Posting(Base):
    """The n-gram index: which windows of a corpus hold a word or a run of kana."""

    __tablename__ = "posting"

    term: Mapped[int] = column("Code of the word or the run of kana.", primary_key=True)
    corpus: Mapped[str] = owner("The corpus.", "corpus.name", primary_key=True, index=True)
    weight: Mapped[float] = column("What sharing the term counts for. Rare terms weigh more.", REAL)
    windows: Mapped[list[int]] = column("The windows that hold it.", ARRAY(Integer))


class IndexChange(Base):
    """What a recent load changed in the index, so that a process keeps the rest of its cache."""

    __tablename__ = "index_change"

    pk: Mapped[int] = column("Counts the changes.", Identity(), primary_key=True)
    token: Mapped[UUID] = column(
        "Tells it from a change in another database.", server_default=text("gen_random_uuid()")
    )
    terms: Mapped[list[int] | None] = column("Their postings changed. Null if too many did.", ARRAY(Integer))
    windows: Mapped[list[int] | None] = column("The windows that were deleted.", ARRAY(Integer))
    corpora: Mapped[list[str] | None] = column("The corpora that lost or gained windows.", ARRAY(Text))
