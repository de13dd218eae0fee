"""The loaded haiku, as the checks and training take them from the database."""

from collections.abc import Callable, Sequence
from itertools import pairwise
from typing import Any, TypeVar, cast

from honka.haiku.check import Checker
from honka.haiku.kigo_finding import Saijiki
from honka.haiku.neighbours import HaikuIndex
from honka.haiku.saijiki import kigo_in_force, own_words
from honka.haiku.scansion import Scansion, scansion_of
from honka.progress import track
from honka.schema.lexicon import load_lexicon
from honka.schema.statements import Connection, statements_beside
from honka.text.lexicon.lexicon import Lexicon
from honka.text.reader.haiku.version import reader_version
from honka.text.reader.reader import read
from honka.text.reading import Form, Reading
from honka.text.spoken import Spoken

T = TypeVar("T")

_BATCH, _BATCHES_WORTH_FORKING = 250, 12
_SQL = statements_beside(__file__)
_RULES = 4
"""Raise this when a change of code alters what `haiku_scansion` holds."""

_cached: dict[object, tuple[str, object]] = {}


def haiku_origins(db: Connection) -> set[str]:
    """Where the loaded haiku come from: catalogue, starter or user."""
    return {origin for (origin,) in db.execute(_SQL["origins"])}


def is_set_up(db: Connection) -> bool:
    """Whether the haiku corpus, or the starter set, has ever been loaded."""
    return bool(db.execute("SELECT FROM state WHERE name = 'haiku_set_up'").rowcount)


def is_fresh(db: Connection) -> bool:
    """Whether the stored counts are those of the present haiku and kigo."""
    [(now, counted)] = db.execute(_SQL["fingerprints"], {"rules": rules_version()})
    return bool(now == counted)


def fingerprint(db: Connection) -> str:
    [(now, _)] = db.execute(_SQL["fingerprints"], {"rules": rules_version()})
    return str(now)


def load_checker(db: Connection) -> Checker:
    return Checker(haiku_lexicon(db), _until_changed(db, _saijiki), all_haiku(db))


def haiku_lexicon(db: Connection) -> Lexicon:
    """With the readings of users' saijiki."""
    return load_lexicon(db).knowing(_until_changed(db, own_words))


def all_haiku(db: Connection) -> HaikuIndex:
    return _until_changed(db, load_haiku_index)


def _saijiki(db: Connection) -> Saijiki:
    return Saijiki(kigo_in_force(db))


def _until_changed(db: Connection, load: Callable[[Connection], T]) -> T:
    """What `load` gives, which this process keeps until a corpus or a saijiki changes."""
    now, cached = fingerprint(db), _cached.get(load)
    if cached is None or cached[0] != now:
        cached = _cached[load] = now, load(db)
    return cast(T, cached[1])


def load_haiku_index(db: Connection, corpora: list[str] | None = None) -> HaikuIndex:
    [columns] = db.execute(_SQL["index"], {"corpora": corpora}, binary=True)
    ids, texts, written, sound, poets = (column or [] for column in columns)
    return HaikuIndex(ids, texts, zip(written, sound, strict=True), poets)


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
        return [convert(stored_scansion(*poem)) for poem in track(poems, "Reading")]
    return _read_each(db, [poem[:3] for poem in poems], form, convert)


def rules_version() -> str:
    """The reader's version covers the shipped kigo."""
    return f"{_RULES} {reader_version()}"


def stored_scansion(text: str, kana: str, line_ends: list[int], spoken: str) -> Scansion:
    return scansion_of(Reading(text, kana, (), (), tuple(line_ends)), spoken=Spoken.unpacked(spoken))


def _read_each(
    db: Connection,
    poems: Sequence[Sequence[Any]],
    form: Form,
    convert: Callable[[Scansion], T],
) -> list[T]:
    """Only haiku have their pronounced words stored, so other poems are read again, on every core."""
    from honka.processes import in_parallel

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
