"""From what a user typed to a poem that the engine can compare."""

import re
from dataclasses import dataclass, replace

import numpy as np

from honka.engine import recall
from honka.engine.shelf import Shelf
from honka.engine.stanza import Stanzas, Verse, make_stanzas
from honka.engine.vocabulary import shipped_vocabulary
from honka.errors import HonkaError
from honka.ingest.copies import is_copy
from honka.schema.lexicon import load_lexicon
from honka.schema.poem import Poem, find_poem, get_poems
from honka.text.kana import UNKNOWN
from honka.text.normalise import is_japanese
from honka.text.reader import read
from honka.text.reading import Reading

MAX_CHARACTERS = 5000  # The longest chōka has about 900 kana.
_FRAGMENT_MARK = re.compile(r"(?:[.．。・･]{3,}|[…‥⋯]+)[\s」』\"”]*$")
_SHORTEST_QUERY = 7
_SHORTEST_FRAGMENT = 12
_SHORTEST_OWN_PART = 14
_OWN_CANDIDATES = 6


@dataclass(frozen=True)
class Query:
    typed: str
    reading: Reading
    stanzas: Stanzas
    poem: Poem | None = None
    """The stored poem that it names, or is a copy or a large part of."""
    own_groups: tuple[int, ...] = ()
    """The copy groups that are this very poem, and so never its honka."""
    too_short: bool = False
    """A marked fragment with too little text to rank."""


def parse_query(shelf: Shelf, typed: str, kana: str | None = None) -> Query:
    """Read a poem's id or text. `kana` is the user's own reading, with spaces between its lines."""
    if max(len(typed), len(kana or "")) > MAX_CHARACTERS:
        raise HonkaError(
            f"A query may have {MAX_CHARACTERS:,} characters at most. Give one poem, "
            "or use --file for many and `honka quotes` for prose."
        )
    poem = find_poem(shelf.db, typed)
    if poem and poem.form == "prose":
        raise HonkaError(f"{poem.id} is prose. `honka quotes {poem.id}` finds the poems that it quotes.")
    if poem and not kana:
        return _as_copy_of(shelf, query_of(typed, poem.reading), [poem])

    text = poem.text if poem else typed
    if not is_japanese(text):
        raise HonkaError(
            "The query is not Japanese. Give a poem in kanji, kana or romaji, or an id such as kokin:49."
        )
    reading = read(text, load_lexicon(shelf.db), kana=kana)
    query = query_of(typed, reading)
    length = len(reading.kana.replace(UNKNOWN, ""))
    if 0 < length < _SHORTEST_FRAGMENT and _FRAGMENT_MARK.search(typed):
        return replace(query, too_short=True)
    if length < _SHORTEST_QUERY:
        raise HonkaError(
            f"The query is too short: a honka needs {_SHORTEST_QUERY} readable kana, and it has {length}. "
            "Give more of the poem, or look the words up with `honka grep`."
        )
    return _as_copy_of(shelf, query, [poem] if poem else _stored_copies(shelf, query))


def query_of(typed: str, reading: Reading) -> Query:
    stanzas, _ = make_stanzas([Verse(reading.key, reading.line_ends)], shipped_vocabulary())
    return Query(typed, reading, stanzas)


def _stored_copies(shelf: Shelf, query: Query) -> list[Poem]:
    closest = recall.by_terms(shelf, query.stanzas[:2], _OWN_CANDIDATES, lambda corpus, year: 0)
    entries = list(dict.fromkeys(shelf.stanzas(closest.stanza)["entry"].tolist()))
    keys: dict[int, str] = dict(
        shelf.db.execute("SELECT pk, key FROM entry WHERE pk = ANY(%b::integer[])", [entries]).fetchall()
    )
    key = query.reading.key
    own = [pk for pk in entries if is_copy(key, keys[pk])]
    if not own and len(key) >= _SHORTEST_OWN_PART:
        holders = [pk for pk in entries if key in keys[pk]]
        # Two different poems that hold the words are more likely a borrower and its honka.
        if len(set(shelf.stanzas(shelf.stanzas_in(holders))["group"].tolist())) == 1:
            own = holders
    poems = get_poems(shelf.db, own) if own else {}
    return sorted(poems.values(), key=lambda poem: (poem.reading.key != key, poem.year or 9999, poem.pk))


def _as_copy_of(shelf: Shelf, query: Query, poems: list[Poem]) -> Query:
    if not poems:
        return query
    stored = shelf.stanzas(shelf.stanzas_in([poem.pk for poem in poems]))
    if len(stored):
        for field in ("entry", "group", "year", "composed", "fame"):
            query.stanzas[field] = stored[field][0]
    return replace(query, poem=poems[0], own_groups=tuple(np.unique(stored["group"]).tolist()))
