"""Haiku in the database: counting those that are loaded."""

from collections.abc import Callable, Sequence
from functools import partial
from itertools import pairwise
from typing import Any, TypeVar

from honka.haiku.check import Checker, is_well_formed
from honka.haiku.kigo_finding import Saijiki, main_kigo
from honka.haiku.neighbours import HaikuIndex, Keys, keys_of
from honka.haiku.saijiki import kigo_in_force, refresh_built_in, shipped_digest
from honka.haiku.scansion import Scansion, scansion_of
from honka.processes import in_parallel
from honka.progress import track
from honka.schema.bulk import copy_rows
from honka.schema.lexicon import load_lexicon
from honka.schema.statements import Connection, statements_beside
from honka.text.reader.reader import read
from honka.text.reading import Form

T = TypeVar("T")

_BATCH, _BATCHES_WORTH_FORKING = 250, 12
_SQL = statements_beside(__file__)
_RULES = 2
"""Raise this when a change of code alters what `haiku_scansion` holds."""
_SCANSION_COLUMNS = (
    "entry",
    "revision",
    "written",
    "sound",
    "lines",
    "morae",
    "kigo_found",
    "kigo",
    "season",
    "kireji",
    "well_formed",
)

_cached: dict[str, tuple[Saijiki, HaikuIndex]] = {}


def haiku_origins(db: Connection) -> set[str]:
    """Where the loaded haiku come from: catalogue, starter or user."""
    return {origin for (origin,) in db.execute(_SQL["origins"])}


def is_set_up(db: Connection) -> bool:
    """Whether the haiku corpus, or the starter set, has ever been loaded."""
    return bool(db.execute("SELECT FROM state WHERE name = 'haiku_set_up'").rowcount)


def is_fresh(db: Connection) -> bool:
    now, stored = _fingerprints(db)
    return now == stored


def refresh_haiku(db: Connection) -> None:
    """Bring the kigo, and the count of each haiku, up to date. It runs in the transaction that loads."""
    if is_fresh(db):
        return
    refresh_built_in(db)
    [(rules, counted_by)] = db.execute(_SQL["rules"], [str(_RULES)])
    db.execute(_SQL["forget"], {"all": counted_by != rules})
    if stale := db.execute(_SQL["stale"]).fetchall():
        count = partial(_scansion_columns, saijiki=Saijiki(kigo_in_force(db)))
        counted = _read_each(db, [row[2:] for row in stale], "haiku", count, "Counting haiku")
        rows = ((*row[:2], *columns) for row, columns in zip(stale, counted, strict=True))
        copy_rows(db, "haiku_scansion", _SCANSION_COLUMNS, rows)
    if haiku_origins(db) - {"user"}:
        db.execute(_SQL["set_state"], ["haiku_set_up", "true"])
    db.execute(_SQL["set_state"], ["haiku_rules", rules])
    db.execute(_SQL["set_state"], ["haiku", _fingerprints(db)[0]])


def load_checker(db: Connection) -> Checker:
    fingerprint, _ = _fingerprints(db)
    found = _cached.get(fingerprint)
    if found is None:
        found = Saijiki(kigo_in_force(db)), load_haiku_index(db)
        _cached.clear()
        _cached[fingerprint] = found
    return Checker(load_lexicon(db), *found)


def load_haiku_index(db: Connection, corpora: list[str] | None = None) -> HaikuIndex:
    rows = db.execute(_SQL["index"], {"corpora": corpora}, binary=True).fetchall()
    ids, texts, poets, written, sound = ([row[column] for row in rows] for column in range(5))
    return HaikuIndex(ids, texts, list(map(Keys, written, sound)), poets)


def map_stored(
    db: Connection,
    convert: Callable[[Scansion], T],
    form: Form = "haiku",
    corpora: list[str] | None = None,
    most: int | None = None,
) -> list[T]:
    """`convert` of every stored poem, or of at most `most` that are spread evenly."""
    poems = db.execute(_SQL["poems"], {"form": form, "corpora": corpora}).fetchall()
    return _read_each(db, poems[:: len(poems) // most + 1 if most else 1], form, convert, "Reading")


def _fingerprints(db: Connection) -> tuple[str, str | None]:
    [(now, stored)] = db.execute(_SQL["stamp"], {"rules": f"{_RULES} {shipped_digest()}"})
    return now, stored


def _read_each(
    db: Connection,
    poems: Sequence[Sequence[Any]],
    form: Form,
    convert: Callable[[Scansion], T],
    description: str,
) -> list[T]:
    """Words are not stored, so each poem's text, kana and line ends are read again, on every core."""
    lexicon = load_lexicon(db).preload() if len(poems) > _BATCH else load_lexicon(db)

    def scan(text: str, kana: str, line_ends: list[int]) -> Scansion:
        reading = read(text, lexicon, form)
        if reading.kana != kana:
            lines = " ".join(kana[start:end] for start, end in pairwise([0, *line_ends]))
            reading = read(text, lexicon, form, lines)
        return scansion_of(reading, keep_lines=form != "haiku")

    def batch(start: int) -> list[T]:
        return [convert(scan(*poem)) for poem in poems[start : start + _BATCH]]

    starts = range(0, len(poems), _BATCH)
    batches = in_parallel(batch, starts) if len(starts) > _BATCHES_WORTH_FORKING else map(batch, starts)
    return [each for done in track(batches, description, len(starts)) for each in done]


def _scansion_columns(scansion: Scansion, saijiki: Saijiki) -> tuple[Any, ...]:
    uses = saijiki.find(scansion.words)
    main = main_kigo(uses)
    return (
        *keys_of(scansion),
        list(scansion.lines),
        list(scansion.morae),
        [use.kigo.word for use in uses],
        *((main.word, main.season) if main else (None, None)),
        list(scansion.kireji),
        is_well_formed(scansion, uses),
    )
