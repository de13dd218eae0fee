"""The lists of kigo in the database: the shipped one, Shiki's headings and users' own."""

import re
from collections.abc import Iterable, Sequence

from honka.errors import HonkaError, NotFoundError
from honka.haiku.kigo import BUILT_IN, MODEL_WRITTEN, SEASONS, SHIKI, Kigo, shipped_kigo
from honka.haiku.kigo_forms import spellings
from honka.schema.bulk import copy_rows
from honka.schema.statements import Connection, statements_beside
from honka.text.reader.haiku.reading import said_alone
from honka.text.script.normalise import normalise

_SQL = statements_beside(__file__)
_NAME = re.compile(r"\w[\w .-]{0,59}")


def kigo_in_force(db: Connection) -> list[Kigo]:
    return [
        Kigo(word, reading, season, category, tuple(variants), inflects, source)
        for word, reading, season, category, variants, inflects, source in db.execute(_SQL["in_force"])
    ]


def own_words(db: Connection) -> frozenset[tuple[str, str]]:
    """The spelling and reading of each noun in users' lists, for the reader."""
    return frozenset(db.execute(_SQL["own_words"], [list(BUILT_IN)]))


def refresh_built_in(db: Connection) -> None:
    readings = {word: entry.reading for entry in reversed(shipped_kigo()) for word in spellings(entry)}
    headings = [
        Kigo(word, readings.get(normalise(word).chars) or said_alone(word), season, category)
        for word, season, category in db.execute(_SQL["shiki_headings"], [list(SEASONS)])
    ]
    _replace(db, MODEL_WRITTEN, shipped_kigo())
    _replace(db, SHIKI, headings)


def store_saijiki(db: Connection, name: str, kigo: Sequence[Kigo]) -> None:
    """Replace the saijiki of this name."""
    _check_name(name)
    _replace(db, name, kigo)
    db.execute(_SQL["changed"])


def remove_saijiki(db: Connection, name: str) -> int:
    _check_name(name)
    removed = db.execute("DELETE FROM season_word WHERE source = %s", [name]).rowcount
    if not removed:
        raise NotFoundError("saijiki.not_found", name=name)
    db.execute(_SQL["changed"])
    return removed


def _check_name(name: str) -> None:
    if name in BUILT_IN:
        raise HonkaError("saijiki.name_taken", name=name)
    if not _NAME.fullmatch(name):
        raise HonkaError("saijiki.bad_name", name=name[:60])


def _replace(db: Connection, source: str, kigo: Iterable[Kigo]) -> None:
    db.execute("DELETE FROM season_word WHERE source = %s", [source])
    columns = ("source", "position", "word", "reading", "season", "category", "variants", "inflects")
    rows = (
        (
            source,
            position,
            entry.word,
            entry.reading,
            entry.season,
            entry.category or None,
            list(entry.variants),
            entry.inflects or None,
        )
        for position, entry in enumerate(kigo, 1)
    )
    copy_rows(db, "season_word", columns, rows)
