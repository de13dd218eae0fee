"""Corpora and their texts."""

from datetime import datetime
from typing import Any

from sqlalchemy import ARRAY, BigInteger, CheckConstraint, DateTime, Identity, Index, Integer, Text, func
from sqlalchemy.dialects.postgresql import JSONB
from sqlalchemy.orm import Mapped

from honka.schema.models.base import Base, column, owner


class State(Base):
    """Facts about this database as a whole, such as the version of its search index."""

    __tablename__ = "state"

    name: Mapped[str] = column("What the fact is about.", primary_key=True)
    value: Mapped[str] = column("The fact.")


class Corpus(Base):
    """An anthology, a tale or a user's own collection."""

    __tablename__ = "corpus"
    __table_args__ = (CheckConstraint("origin IN ('catalogue', 'starter', 'user')", name="origin"),)

    name: Mapped[str] = column("Short name, and the first half of its ids: kokin.", primary_key=True)
    title: Mapped[str] = column("Title as shown: 古今和歌集.")
    aliases: Mapped[list[str]] = column(
        "Other names that users may type. One that several corpora share, such as hachidaishu, "
        "names them all.",
        ARRAY(Text),
        server_default="{}",
    )
    year: Mapped[int | None] = column("Year of compilation. No text in the corpus is later.")
    edition: Mapped[str | None] = column("The edition and its numbering, as far as the source says.")
    licence: Mapped[str | None] = column("Terms of use of the text.")
    credit: Mapped[str | None] = column("Whom to cite for the text.")
    origin: Mapped[str] = column("catalogue (honka fetch), starter (shipped, model-transcribed) or user.")
    fingerprint: Mapped[str | None] = column("Digest of the catalogue files last loaded.")
    revision: Mapped[int] = column(
        "The load that last added, changed or removed a text. Loads are numbered upwards.", BigInteger
    )
    loaded_at: Mapped[datetime] = column("When that was.", DateTime(timezone=True), server_default=func.now())


class Entry(Base):
    """One waka, haiku or prose passage. The views poems, haiku and passages show each kind."""

    __tablename__ = "entry"
    __table_args__ = (
        CheckConstraint("form IN ('waka', 'haiku', 'prose')", name="form"),
        Index(None, "corpus", "position"),
        Index(None, "form", "corpus"),
        Index(None, "key", postgresql_using="hash"),
    )

    pk: Mapped[int] = column("Internal key. Cite id instead.", Identity(), primary_key=True)
    id: Mapped[str] = column("corpus:number, such as kokin:49.", unique=True)
    corpus: Mapped[str] = owner("The corpus that holds it.", "corpus.name")
    number: Mapped[str] = column("The source's own number, or one given at the first load.")
    position: Mapped[int] = column("Order within the corpus.")
    form: Mapped[str] = column("waka, haiku or prose.")
    text: Mapped[str] = column("The text as its source spells it, without ruby or editorial marks.")
    kana: Mapped[str] = column("Reading in historical hiragana. 〓 is a character that cannot be read.")
    key: Mapped[str] = column("Kana key: the reading without voicing, kana for kana.")
    kana_given: Mapped[bool] = column("True if the source gave the reading, false if honka worked it out.")
    starts: Mapped[list[int]] = column("For each kana, its first character in text, from 0.", ARRAY(Integer))
    ends: Mapped[list[int]] = column("For each kana, the offset after its last character.", ARRAY(Integer))
    line_ends: Mapped[list[int]] = column(
        "Where each line, or clause of prose, ends in kana.", ARRAY(Integer)
    )
    poet: Mapped[str | None] = column("The poet, as this corpus gives it.")
    headnote: Mapped[str | None] = column("The headnote (詞書).")
    book: Mapped[str | None] = column("The book (部立) or chapter.")
    year: Mapped[int | None] = column("Year of composition, if known apart from the corpus's.")
    date: Mapped[str | None] = column("Its own date in full: the year, or a span as the source words it.")
    original: Mapped[str | None] = column("The text in its original script, such as man'yōgana.")
    translation: Mapped[str | None] = column("A translation into modern Japanese.")
    kigo: Mapped[str | None] = column("The season word under which the source files a haiku.")
    season: Mapped[str | None] = column("The season under which the source files a haiku.")
    division: Mapped[str | None] = column(
        "The 部立 within its book, where that is only a volume or holds several."
    )
    reply_to: Mapped[str | None] = column(
        "Number of the poem in its corpus that it answers, where that is given."
    )
    text_status: Mapped[str | None] = column("mended or incomplete, if its source lacks words.")
    extra: Mapped[Any] = column(
        "The columns of a user's file that honka does not know, by header.", JSONB, nullable=True
    )
    work: Mapped[int] = column("Shared by a poem and its copies: the pk of the earliest.", index=True)
    revision: Mapped[int] = column(
        "The load that last changed its text, reading, poet, book, date or copies.", BigInteger, index=True
    )


class Variant(Base):
    """A reading that another manuscript or edition has."""

    __tablename__ = "variant"

    entry: Mapped[int] = owner("The poem.", "entry.pk", primary_key=True)
    position: Mapped[int] = column("Order among the poem's variants, from 1.", primary_key=True)
    line: Mapped[int | None] = column("The line that it replaces, from 1. Null for the whole poem.")
    text: Mapped[str] = column("The variant as written.")
    kana: Mapped[str] = column("Its reading.")
    key: Mapped[str] = column("Its kana key.")
    witness: Mapped[str | None] = column("The manuscript or edition, if named.")
    marked: Mapped[str | None] = column("Its marked key, as in text_words.")


class Line(Base):
    """A distinct line (句) of waka. Poems that share a line share this row and its embedding."""

    __tablename__ = "line"

    pk: Mapped[int] = column("Internal key.", Identity(), primary_key=True)
    key: Mapped[str] = column("Its kana key.", unique=True)
    text: Mapped[str] = column("The first spelling of it that was loaded.")


class EntryLine(Base):
    """Which line stands where in which waka."""

    __tablename__ = "entry_line"
    __table_args__ = (Index(None, "line", "entry"),)

    entry: Mapped[int] = owner("The poem.", "entry.pk", primary_key=True)
    position: Mapped[int] = column("Place in the poem, from 1.", primary_key=True)
    line: Mapped[int] = owner("The line.", "line.pk")
