"""What every reader of a source or a file hands to the loader."""

from dataclasses import dataclass
from typing import Literal

from honka.text.reading import Form, Word

DETAILS = (
    *("poet", "book", "year", "date", "headnote", "original", "translation"),
    *("kigo", "season", "division", "reply_to", "text_status"),
)
"""What a record says of a poem, beside its number and wording. `entries.sql` has them in this order."""
TEXT_STATUSES = ("mended", "incomplete")


@dataclass(frozen=True, slots=True)
class Variant:
    text: str
    kana: str | None = None
    line: int | None = None
    """The line that it replaces, from 1, or None for the whole poem."""
    witness: str | None = None


@dataclass(frozen=True, slots=True)
class Record:
    """One poem or passage. Whatever is None, the source does not give."""

    text: str | None
    """May hold ruby and line separators. None for a row that only adds details to a loaded poem."""
    number: str | None = None
    form: Form = "waka"
    kana: str | None = None
    """The reading, with a space between lines if the source gives them."""
    words: tuple[Word, ...] = ()
    poet: str | None = None
    headnote: str | None = None
    book: str | None = None
    year: int | None = None
    date: str | None = None
    """The year in full: itself, or the wording of a span that ends in it, such as 1209-1213 or 承元頃."""
    original: str | None = None
    translation: str | None = None
    kigo: str | None = None
    season: str | None = None
    variants: tuple[Variant, ...] = ()
    place: str = ""
    """Where it stands, for messages: `poems.csv, line 12`."""
    kana_guessed: bool = False
    """True if `kana` is a machine's reading, such as honka's own in an export. It teaches nothing."""
    unvoiced: bool = False
    """True if `kana`, or else the text, is sound historical kana that lacks only its voicing marks."""
    division: str | None = None
    """The 部立, where `book` is only a volume or holds several."""
    reply_to: str | None = None
    """The number of the poem that it answers."""
    text_status: str | None = None
    """One of `TEXT_STATUSES`, if the source lacks words."""
    extra: tuple[tuple[str, str], ...] = ()
    """Each header that honka does not know, with its cell."""
    tags: tuple[Word, ...] = ()
    """The source's words, where they spell only `kana`. Unlike `words`, they teach the reader nothing."""


@dataclass(frozen=True, slots=True)
class CorpusInfo:
    name: str
    title: str
    origin: Literal["catalogue", "starter", "user"] = "user"
    aliases: tuple[str, ...] = ()
    year: int | None = None
    edition: str | None = None
    licence: str | None = None
    credit: str | None = None
