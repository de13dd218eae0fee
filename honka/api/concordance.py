"""The concordance: every place that holds a phrase, however it is spelt."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace

from psycopg.errors import InvalidParameterValue

from honka.api.session import session
from honka.errors import HonkaError
from honka.ingest.poets.coverage import unrecorded_note
from honka.schema.lexicon import load_lexicon
from honka.schema.poem import resolve_corpora
from honka.schema.statements import Connection
from honka.text.cells import printable
from honka.text.reader.reader import check_size, read
from honka.text.reading import Form
from honka.text.script import romaji
from honka.text.script.kana import KANJI
from honka.text.script.normalise import is_japanese, strip_markup

_QUERY = """
    SELECT count(*) OVER (), *
    FROM concordance(%(pattern)s, %(line)s::integer, %(corpora)s, %(poet)s, %(reading)s)
    WHERE as_written OR NOT %(as_written)s
    OFFSET %(offset)s LIMIT %(limit)s
"""
_PHRASE = re.compile(r"(?:(?!\.\.\.)[^?*？＊…])+")
_KANJI = re.compile(f"[{KANJI}]")
_MOST_LINES = 1_000_000


@dataclass(frozen=True, slots=True)
class Occurrence:
    """One place that holds the phrase."""

    id: str
    corpus: str
    form: Form
    poet: str | None
    line: int
    """The line, or clause of prose, in which it starts, from 1."""
    before: str
    match: str
    after: str
    kana: str
    variant: str | None
    """The manuscript (イ if unnamed), when only a variant holds it. `match` is then the whole variant."""
    as_written: bool
    """True if the text has the pattern's own kanji, in their old or new forms."""
    text: str
    start: int
    end: int


@dataclass(frozen=True, slots=True)
class Concordance:
    """Occurrences, earliest corpus first. Iterate over it as over a list."""

    occurrences: tuple[Occurrence, ...]
    total: int
    """How many there are, whatever the limit and offset."""
    notes: tuple[str, ...] = ()
    """With a filter by poet, how many poems it cannot see."""

    def __iter__(self) -> Iterator[Occurrence]:
        return iter(self.occurrences)

    def __len__(self) -> int:
        return len(self.occurrences)

    def __getitem__(self, index: int) -> Occurrence:
        return self.occurrences[index]


def grep(
    pattern: str,
    *,
    line: int | None = None,
    within: str | Sequence[str] = (),
    poet: str | None = None,
    as_written: bool = False,
    limit: int | None = None,
    offset: int = 0,
) -> Concordance:
    """Find a phrase in any spelling. `?` stands for one kana and `*` for any run.

    `line` is the line in which the phrase starts, from 1, or from -1 for the last.
    `poet` is any name or title of a poet, or else part of a name.
    `as_written` keeps only the places that have the pattern's own kanji.
    """
    check_size(pattern)
    if line is not None and not 0 < abs(line) < _MOST_LINES:
        raise HonkaError("concordance.bad_line", line=line)
    if offset < 0 or (limit is not None and limit < 1):
        raise HonkaError("concordance.bad_page")
    plain = strip_markup(pattern)
    phrase = _storable(plain.text)
    if not _KANJI.search(phrase) and is_japanese(phrase) and romaji.is_romaji(phrase):
        phrase = romaji.to_kana(phrase)
    if as_written and not _KANJI.search(phrase):
        raise HonkaError("concordance.no_kanji")
    with session() as db:
        corpora = resolve_corpora(db, [within] if isinstance(within, str) else within)
        values: dict[str, object] = {
            "pattern": phrase,
            "line": line,
            "corpora": corpora or None,
            "poet": _storable(poet).strip() if poet else None,
            "reading": _reading(db, pattern) if plain.ruby else None,
            "as_written": as_written,
            "limit": limit,
            "offset": offset,
        }
        found = _run(db, values)
        if not found.total and _KANJI.search(phrase) and not plain.ruby:
            # The corpora may not teach these kanji, while the reader has a dictionary too.
            found = _run(db, values | {"reading": _reading(db, phrase)})
        unrecorded = unrecorded_note(db, corpora, ["waka", "haiku"]) if poet else None
        return replace(found, notes=(unrecorded,)) if unrecorded else found


def _run(db: Connection, values: dict[str, object]) -> Concordance:
    try:
        rows = db.execute(_QUERY, values).fetchall()
    except InvalidParameterValue as error:
        if error.diag.constraint_name == "pattern_length":
            raise HonkaError("concordance.pattern_too_long") from error
        raise HonkaError("concordance.pattern_not_japanese") from error
    if not rows and values["offset"]:
        return Concordance((), _run(db, values | {"offset": 0, "limit": 1}).total)
    return Concordance(tuple(Occurrence(*row[1:]) for row in rows), rows[0][0] if rows else 0)


def _reading(db: Connection, pattern: str) -> str | None:
    """The pattern in kana with its wildcards, unless that would match nearly anything."""
    lexicon = load_lexicon(db)
    kana = _PHRASE.sub(lambda phrase: read(phrase[0], lexicon, "prose").kana, pattern)
    return kana if 1 < len(kana) <= 100 and "〓" not in kana else None


def _storable(text: str) -> str:
    """PostgreSQL takes neither NUL nor half a surrogate pair."""
    return printable(text).encode(errors="ignore").decode()
