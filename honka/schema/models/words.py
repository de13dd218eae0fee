"""The words of every text. All of it is derived from the texts and their sources, and can be rebuilt."""

from sqlalchemy import ARRAY, Identity, Index, Integer
from sqlalchemy.orm import Mapped

from honka.schema.models.base import Base, column, owner


class WordForm(Base):
    """One spelling of one form of a word. Read the view words instead."""

    __tablename__ = "word_form"
    __table_args__ = tuple(
        Index(None, name, postgresql_using="hash") for name in ("kana", "lemma", "lemma_key")
    )

    pk: Mapped[int] = column("Internal key.", Identity(), primary_key=True)
    text: Mapped[str] = column("As written.")
    kana: Mapped[str] = column("Its reading.")
    lemma: Mapped[str] = column("The dictionary form in its standard spelling.")
    lemma_kana: Mapped[str] = column("The reading of that.")
    pos: Mapped[str] = column("Part of speech.")
    tagged: Mapped[bool] = column("Whether a source's tags name the word.")
    lemma_key: Mapped[str] = column("The kana key of the lemma.")


class WordSpelling(Base):
    """A way to write a form or one of its kanji, from which a pattern in kanji is compiled."""

    __tablename__ = "word_spelling"

    form: Mapped[int] = owner("The form.", "word_form.pk", primary_key=True)
    written: Mapped[str] = column("The spelling, as kana_key folds it.", primary_key=True, index=True)
    marked: Mapped[str] = column("What it stands for in text_words.marked.", primary_key=True)
    is_stem: Mapped[bool] = column("Whether okurigana must follow.", primary_key=True)
    standard: Mapped[bool] = column("False if only the text's own spelling vouches for it.")


class TextWords(Base):
    """The words of one waka, haiku or passage."""

    __tablename__ = "text_words"

    entry: Mapped[int] = owner("The text.", "entry.pk", primary_key=True)
    digest: Mapped[bytes] = column("Digest of the text, its reading and the version that found the words.")
    forms: Mapped[list[int]] = column("Each word, in word_form.", ARRAY(Integer))
    ends: Mapped[list[int]] = column("Where each word ends in the reading.", ARRAY(Integer))
    marked: Mapped[str] = column("The kana key, with a mark before each kana for its standard spelling.")


class WordCount(Base):
    """How often a corpus holds a form."""

    __tablename__ = "word_count"

    form: Mapped[int] = column("The form, in word_form.", primary_key=True)
    corpus: Mapped[str] = owner("The corpus.", "corpus.name", primary_key=True, index=True)
    count: Mapped[int] = column("How often.")
