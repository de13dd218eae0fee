"""From what a user typed to a poem that the engine can compare."""

import re
from dataclasses import dataclass, replace

import numpy as np

from honka.engine.index.snapshot import IndexSnapshot
from honka.engine.index.verses import dated_as, verse_windows
from honka.engine.index.vocabulary import shipped_vocabulary
from honka.engine.index.window import OF_STORED_POEM, KeyedText, Windows, make_windows
from honka.engine.recall.candidates import by_terms
from honka.errors import HonkaError
from honka.ingest.copies.likeness import copy_distance
from honka.schema.lexicon import load_lexicon
from honka.schema.poem import Poem, find_poem, get_poems
from honka.text.reader.verse import as_verse, read_verse
from honka.text.reading import Reading
from honka.text.script.kana import UNKNOWN
from honka.text.script.normalise import is_japanese
from honka.text.typed import read_typed

MAX_CHARACTERS = 5000  # The longest chōka has about 900 kana.
_FRAGMENT_MARK = re.compile(r"(?:[.．。・･]{3,}|[…‥⋯]+)[\s」』\"”]*$")
_SHORTEST_QUERY = 7
_SHORTEST_FRAGMENT = 12
_SHORTEST_OWN_PART = 14
_OWN_CANDIDATES = 6
_SAME_VERSE = """
    SELECT pk FROM entry WHERE form = 'haiku' AND (key = %(key)s OR text = %(text)s)
    ORDER BY text <> %(text)s, pk <> work, pk LIMIT 1
"""


@dataclass(frozen=True)
class Query:
    typed: str
    reading: Reading
    windows: Windows
    poem: Poem | None = None
    """The stored poem that it names, or is a copy or a large part of."""
    own_works: tuple[int, ...] = ()
    """The works that are this very poem, and so never its honka."""
    too_short: bool = False
    """A marked fragment with too little text to rank."""
    is_verse: bool = False
    """A hokku, a haiku or a verse of renga."""

    @property
    def id(self) -> str | None:
        return self.poem.id if self.poem else None

    @property
    def text(self) -> str:
        return self.reading.text


def parse_query(snapshot: IndexSnapshot, typed: str, kana: str | None = None) -> Query:
    """Read a poem's id or text. `kana` is the user's own reading, with spaces between its lines."""
    if max(len(typed), len(kana or "")) > MAX_CHARACTERS:
        raise HonkaError("search.query_too_long", limit=MAX_CHARACTERS)
    poem = find_poem(snapshot.db, typed)
    if poem and poem.form == "prose":
        raise HonkaError("search.is_prose", id=poem.id)
    if poem and poem.form == "haiku":
        reading = read_verse(poem.text, load_lexicon(snapshot.db), kana) if kana else poem.reading
        return _as_verse(typed, reading, poem)
    if poem and not kana:
        return _as_copy_of(snapshot, query_of(typed, poem.reading), [poem])

    text = poem.text if poem else typed
    if not is_japanese(text):
        raise HonkaError("search.not_japanese")
    lexicon = load_lexicon(snapshot.db)
    reading = read_typed(text, lexicon, kana=kana)
    query = query_of(typed, reading)
    length = len(reading.kana.replace(UNKNOWN, ""))
    if 0 < length < _SHORTEST_FRAGMENT and _FRAGMENT_MARK.search(typed):
        return replace(query, too_short=True)
    if length < _SHORTEST_QUERY:
        raise HonkaError("search.query_too_short", needed=_SHORTEST_QUERY, length=length)
    copies = [poem] if poem else _stored_copies(snapshot, query)
    if not copies and not _FRAGMENT_MARK.search(typed) and (verse := as_verse(reading, lexicon, kana)):
        stored = _stored_verse(snapshot, verse)
        return _as_verse(
            typed, stored.reading if stored and stored.text == text and not kana else verse, stored
        )
    return _as_copy_of(snapshot, query, copies)


def query_of(typed: str, reading: Reading) -> Query:
    windows, _ = make_windows([KeyedText(reading.key, reading.line_ends)], shipped_vocabulary())
    return Query(typed, reading, windows)


def all_windows(snapshot: IndexSnapshot, source: Query) -> Windows:
    """A stored poem's include its variant readings, as in a search."""
    poem = source.poem
    if poem and poem.form == "waka" and poem.reading.key == source.reading.key:
        return snapshot.windows(snapshot.windows_in([poem.pk]))
    return source.windows


def _as_verse(typed: str, reading: Reading, stored: Poem | None) -> Query:
    if not reading.key:
        raise HonkaError("search.query_too_short", needed=_SHORTEST_QUERY, length=0)
    windows = verse_windows([KeyedText(reading.key, reading.line_ends)])
    if not stored:
        return Query(typed, reading, windows, is_verse=True)
    return Query(typed, reading, dated_as(windows, [stored]), stored, (stored.work,), is_verse=True)


def _stored_verse(snapshot: IndexSnapshot, reading: Reading) -> Poem | None:
    found = snapshot.db.execute(_SAME_VERSE, {"key": reading.key, "text": reading.text}).fetchone()
    return get_poems(snapshot.db, found)[found[0]] if found else None


def _stored_copies(snapshot: IndexSnapshot, query: Query) -> list[Poem]:
    closest = by_terms(snapshot, query.windows[:2], _OWN_CANDIDATES, lambda corpus, year: 0)
    entries = list(dict.fromkeys(snapshot.windows(closest.window)["entry"].tolist()))
    keys: dict[int, str] = dict(
        snapshot.db.execute("SELECT pk, key FROM entry WHERE pk = ANY(%b::integer[])", [entries]).fetchall()
    )
    key = query.reading.key
    distances = {pk: distance for pk in entries if (distance := copy_distance(key, keys[pk])) is not None}
    own = [pk for pk, distance in distances.items() if distance == min(distances.values())]
    if not own and len(key) >= _SHORTEST_OWN_PART:
        holders = [pk for pk in entries if key in keys[pk]]
        # Two different poems that hold the words are more likely a borrower and its honka.
        if len(set(snapshot.windows(snapshot.windows_in(holders))["work"].tolist())) == 1:
            own = holders
    poems = get_poems(snapshot.db, own) if own else {}
    return sorted(poems.values(), key=lambda poem: (poem.reading.key != key, poem.year or 9999, poem.pk))


def _as_copy_of(snapshot: IndexSnapshot, query: Query, poems: list[Poem]) -> Query:
    if not poems:
        return query
    stored = snapshot.windows(snapshot.windows_in([poem.pk for poem in poems]))
    if len(stored):
        for field in OF_STORED_POEM:
            query.windows[field] = stored[field][0]
    return replace(query, poem=poems[0], own_works=tuple(np.unique(stored["work"]).tolist()))
