"""The concordance: every place that holds a phrase or a word, however it is spelt."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace

from psycopg.errors import InvalidParameterValue

from honka.api.session import with_words
from honka.api.word_queries import check_page, storable, typed_pattern
from honka.errors import HonkaError
from honka.ingest.poets.coverage import unrecorded_note
from honka.message import Message
from honka.schema.lexicon import load_lexicon
from honka.schema.poem import resolve_corpora
from honka.schema.statements import Connection, statements_beside
from honka.text.reader.reader import read
from honka.text.reading import Form
from honka.text.script.kana import KANJI

_SQL = statements_beside(__file__)
_PHRASE = re.compile(r"(?:(?!\.\.\.)[^?*？＊…])+")
_KANJI = re.compile(f"[{KANJI}]")
_MOST_LINES = 1_000_000
_FARTHEST = 1000
_FEWEST_KANA_BY_SOUND = 4
"""A shorter reading of kanji that no text has would find only other words."""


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
    word: str | None = None
    """The lemmas of the words that it touches, with spaces between. None in a variant."""
    word_kana: str | None = None
    tagged: bool = False
    """True if a source's tags name those words, and False if honka's reading does."""
    near_start: int | None = None
    """With `near`, where that stands in `text`."""
    near_end: int | None = None


@dataclass(frozen=True, slots=True)
class WordGroup:
    """The places that are one word, or one run of words."""

    word: str | None
    kana: str | None
    count: int
    tagged: int
    """How many of them rest on a source's tags."""


@dataclass(frozen=True, slots=True)
class Concordance:
    """Occurrences, earliest corpus first. Iterate over it as over a list."""

    occurrences: tuple[Occurrence, ...]
    total: int
    """How many there are, whatever the limit and offset."""
    notes: tuple[str, ...] = ()
    """With a filter by poet, how many poems it cannot see."""
    groups: tuple[WordGroup, ...] = ()
    """All the places by word, commonest first, whatever the limit, the offset and `word`."""
    grouped: bool = False
    """Whether the occurrences are in the order of several groups."""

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
    lemma: bool = False,
    near: str | None = None,
    distance: int = 5,
    word: str | None = None,
    grouped: bool = False,
) -> Concordance:
    """Find a phrase. Kanji find their word in any spelling, and kana their sound.

    `?` stands for one kana and `*` for any run.
    `line` is the line in which the phrase starts, from 1, or from -1 for the last.
    `poet` is any name or title of a poet, or else part of a name.
    `as_written` keeps only the places that have the pattern's own kanji.
    `lemma` takes the pattern, and `near`, as one word, and finds all its forms.
    `near` is a second pattern, which must be at most `distance` words away.
    `word` keeps one of the `groups`: 待つ, or 音《ね》 with its reading.
    `grouped` puts the places of a pattern in kana in the order of their groups.
    """
    if line is not None and not 0 < abs(line) < _MOST_LINES:
        raise HonkaError("concordance.bad_line", line=line)
    if not 0 < distance <= _FARTHEST:
        raise HonkaError("words.bad_distance", most=_FARTHEST)
    check_page(limit, offset)
    phrase, has_ruby = typed_pattern(pattern, one_word=lemma)
    other, other_has_ruby = typed_pattern(near, one_word=lemma) if near else (None, False)
    in_kanji = bool(_KANJI.search(phrase))
    if as_written and not in_kanji:
        raise HonkaError("concordance.no_kanji")
    with with_words() as db:
        corpora = resolve_corpora(db, within)
        values: dict[str, object] = {
            "pattern": phrase,
            "line": line,
            "corpora": corpora or None,
            "poet": storable(poet).strip() if poet else None,
            "reading": _reading(db, pattern) if has_ruby else None,
            "as_written": as_written,
            "lemma": lemma,
            "near": other,
            "near_reading": _reading(db, near) if near and other_has_ruby else None,
            "distance": distance,
            "word": storable(word) if word else None,
            "grouped": grouped and not (in_kanji or lemma),
            "limit": limit,
            "offset": offset,
        }
        found, notes = _run(db, values), []
        if not found.groups and in_kanji and not has_ruby and not lemma and not as_written:
            # No loaded word may have these kanji, while the reader has a dictionary too.
            kana = _reading(db, phrase) or ""
            if len(kana) >= _FEWEST_KANA_BY_SOUND and (found := _run(db, values | {"reading": kana})).total:
                notes.append(Message("concordance.by_sound", kana=kana))
        unrecorded = unrecorded_note(db, corpora, ["waka", "haiku"]) if poet else None
        in_groups = bool(values["grouped"]) and len(found.groups) > 1
        return replace(found, notes=(*notes, *filter(None, [unrecorded])), grouped=in_groups)


def _run(db: Connection, values: dict[str, object]) -> Concordance:
    try:
        [(groups, total, rows)] = db.execute(_SQL["page"], values, prepare=False)
    except InvalidParameterValue as error:
        if error.diag.constraint_name == "pattern_length":
            raise HonkaError("concordance.pattern_too_long") from error
        raise HonkaError("concordance.pattern_not_japanese") from error
    places = tuple(Occurrence(*row) for row in rows or ())
    return Concordance(places, total, groups=tuple(WordGroup(*group) for group in groups or ()))


def _reading(db: Connection, pattern: str) -> str | None:
    """The pattern in kana with its wildcards, unless it cannot be read."""
    lexicon = load_lexicon(db)
    kana = _PHRASE.sub(lambda phrase: read(phrase[0], lexicon, "prose").kana, pattern)
    return kana if len(kana) <= 100 and _PHRASE.search(kana) and "〓" not in kana else None
