"""Haiku in the database: counting those that are loaded."""

from collections.abc import Callable, Sequence
from itertools import pairwise
from typing import Any, TypeVar

from honka.haiku.check import Checker, is_well_formed
from honka.haiku.kigo_finding import Saijiki, main_kigo
from honka.haiku.neighbours import HaikuIndex, Keys, keys_of
from honka.haiku.saijiki import kigo_in_force, own_words, refresh_built_in
from honka.haiku.scansion import Scansion, scansion_of
from honka.processes import in_parallel
from honka.progress import track
from honka.schema.bulk import copy_rows
from honka.schema.lexicon import load_lexicon
from honka.schema.statements import Connection, statements_beside
from honka.text.reader.haiku.version import reader_version
from honka.text.reader.reader import read
from honka.text.reading import Form, Reading
from honka.text.spoken import Spoken

T = TypeVar("T")

_BATCH, _BATCHES_WORTH_FORKING = 250, 12
_SQL = statements_beside(__file__)
_RULES = 3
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

_cached: dict[str, tuple[Saijiki, HaikuIndex, frozenset[tuple[str, str]]]] = {}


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
    from honka.ingest.load.rereading import reread_haiku

    reread_haiku(db)
    refresh_built_in(db)
    [(rules, counted_by)] = db.execute(_SQL["rules"], [_rules()])
    db.execute(_SQL["forget"], {"all": counted_by != rules})
    if stale := db.execute(_SQL["stale"], binary=True).fetchall():
        saijiki = Saijiki(kigo_in_force(db))
        rows = (
            (*row[:2], *_scansion_columns(_stored(*row[2:]), saijiki))
            for row in track(stale, "Counting haiku")
        )
        copy_rows(db, "haiku_scansion", _SCANSION_COLUMNS, rows)
    if haiku_origins(db) - {"user"}:
        db.execute(_SQL["set_state"], ["haiku_set_up", "true"])
    db.execute(_SQL["set_state"], ["haiku_rules", rules])
    db.execute(_SQL["set_state"], ["haiku", _fingerprints(db)[0]])


def load_checker(db: Connection) -> Checker:
    fingerprint, _ = _fingerprints(db)
    found = _cached.get(fingerprint)
    if found is None:
        kigo = kigo_in_force(db)
        found = Saijiki(kigo), load_haiku_index(db), own_words(kigo)
        _cached.clear()
        _cached[fingerprint] = found
    return Checker(load_lexicon(db).knowing(found[2]), *found[:2])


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
    poems = poems[:: len(poems) // most + 1 if most else 1]
    if form == "haiku":
        return [convert(_stored(*poem)) for poem in track(poems, "Reading")]
    return _read_each(db, [poem[:3] for poem in poems], form, convert)


def _rules() -> str:
    """The reader's version covers the shipped kigo."""
    return f"{_RULES} {reader_version()}"


def _stored(text: str, kana: str, line_ends: list[int], spoken: str) -> Scansion:
    return scansion_of(Reading(text, kana, (), (), tuple(line_ends)), spoken=Spoken.unpacked(spoken))


def _fingerprints(db: Connection) -> tuple[str, str | None]:
    [(now, stored)] = db.execute(_SQL["stamp"], {"rules": _rules()})
    return now, stored


def _read_each(
    db: Connection,
    poems: Sequence[Sequence[Any]],
    form: Form,
    convert: Callable[[Scansion], T],
) -> list[T]:
    """Only haiku have their pronounced words stored, so other poems are read again, on every core."""
    lexicon = load_lexicon(db).preload() if len(poems) > _BATCH else load_lexicon(db)

    def scan(text: str, kana: str, line_ends: list[int]) -> Scansion:
        reading = read(text, lexicon, form)
        if reading.kana != kana:
            lines = " ".join(kana[start:end] for start, end in pairwise([0, *line_ends]))
            reading = read(text, lexicon, form, lines)
        return scansion_of(reading, keep_lines=True)

    def batch(start: int) -> list[T]:
        return [convert(scan(*poem)) for poem in poems[start : start + _BATCH]]

    starts = range(0, len(poems), _BATCH)
    batches = in_parallel(batch, starts) if len(starts) > _BATCHES_WORTH_FORKING else map(batch, starts)
    return [each for done in track(batches, "Reading", len(starts)) for each in done]


def _scansion_columns(scansion: Scansion, saijiki: Saijiki) -> tuple[Any, ...]:
    uses = saijiki.find(scansion.words, scansion.breaks)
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
