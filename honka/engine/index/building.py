"""Keeps the windows, their vectors and the n-gram index in step with the loaded poems."""

import struct
from collections.abc import Iterator
from functools import partial
from typing import Any

import numpy as np

from honka.encoders.default import default_encoder
from honka.engine.index import postings
from honka.engine.index.cache import record_change
from honka.engine.index.dates import DATE_FIELDS, DATE_NAMES, date_record
from honka.engine.index.fame import shipped_fame
from honka.engine.index.places import PLACE_FIELDS, PLACE_NAMES, place_record
from honka.engine.index.terms import terms_of
from honka.engine.index.vectors import DIMENSIONS, window_encoder
from honka.engine.index.vocabulary import shipped_vocabulary
from honka.engine.index.window import LINES, WINDOW, KeyedText, Windows, make_windows
from honka.progress import bar
from honka.schema.bulk import copy_rows, replan
from honka.schema.statements import Connection, statements_beside
from honka.text.variants import variant_readings

_SQL = statements_beside(__file__)
_LAYOUT = 3  # Raise it when windows or terms are made differently.
_BATCH = 500
_FETCHED_AT_ONCE = 25_000
_MOST_PATCHED = 2000
"""Poems and windows. A larger change touches most terms, so rebuilding their postings is as quick."""
_Poems = list[tuple[Any, ...]]


def index_version() -> str:
    """Changes whenever stored windows would no longer suit this release."""
    models = shipped_vocabulary().version, shipped_fame().version, default_encoder().line_version
    return "-".join([f"{_LAYOUT}.{WINDOW.itemsize}", *models, window_encoder().version])


def refresh_index(db: Connection) -> None:
    """Index what has changed since the last time. Call it in the transaction that changed it."""
    state: dict[str, str] = dict(
        db.execute("SELECT name, value FROM state WHERE name LIKE 'index_%'").fetchall()
    )
    done = int(state["index_revision"]) if state.get("index_version") == index_version() else -1
    changed = db.execute("SELECT name, revision FROM corpus WHERE revision > %s", [done]).fetchall()
    if changed and done >= 0:
        db.execute(_SQL["revise_replies"], {"done": done}, prepare=False)
    stale = [pk for (pk,) in db.execute(_SQL["stale"], [done])] if changed else []
    [(outdated,)] = db.execute(_SQL["outdated"], [done], prepare=False)
    if done < 0 or len(stale) + len(outdated) > _MOST_PATCHED:
        _replace_windows(db, outdated, stale)
        postings.rebuild(db, [corpus for corpus, _ in changed])
        db.execute(_SQL["analyse"])
        record_change(db, None)
    elif stale or outdated:
        before = postings.posted(db, outdated)
        added = _replace_windows(db, outdated, stale)
        record_change(db, postings.patch(db, before, postings.posted(db, added)))
    revision = max((revision for _, revision in changed), default=done)
    db.execute(_SQL["record"], {"version": index_version(), "revision": str(revision)})


def _replace_windows(db: Connection, outdated: list[int], entries: list[int]) -> range:
    """Delete some windows and make those of some poems. Returns the new ones' pks."""
    db.execute("DELETE FROM text_window WHERE pk = ANY(%b::integer[])", [outdated], prepare=False)
    [(last,)] = db.execute("SELECT coalesce(max(pk), 0) FROM text_window")
    first = last + 1
    with bar("Indexing", len(entries)) as advance:
        for poems, windows, halfvecs in _in_batches(db, entries):
            pks = range(last + 1, last + 1 + len(windows))
            _write(db, pks, {pk: corpus for pk, corpus, *_ in poems}, windows, halfvecs)
            last += len(windows)
            advance(len(poems))
    return range(first, last + 1)


def _in_batches(db: Connection, entries: list[int]) -> Iterator[tuple[_Poems, Windows, list[bytes]]]:
    """Some poems at a time, with their windows and the vectors of those."""
    from honka.processes import in_parallel  # Every search imports this module.

    for first in range(0, len(entries), _FETCHED_AT_ONCE):
        poems = db.execute(_SQL["poems"], [entries[first : first + _FETCHED_AT_ONCE]], binary=True).fetchall()
        starts, work = range(0, len(poems), _BATCH), partial(_made, poems)
        made = in_parallel(work, starts, here_too=True) if len(starts) > 2 else map(work, starts)
        for start, (windows, halfvecs) in zip(starts, made, strict=True):
            yield poems[start : start + _BATCH], windows, halfvecs


def _made(poems: _Poems, start: int) -> tuple[Windows, list[bytes]]:
    windows = _windows(poems[start : start + _BATCH])
    return windows, _halfvecs(windows)


def _write(
    db: Connection, pks: range, corpus_of: dict[int, str], windows: Windows, halfvecs: list[bytes]
) -> None:
    owners = windows["entry"].tolist()
    corpora = [corpus_of[entry] for entry in owners]
    packed = windows.view(f"V{WINDOW.itemsize}").tolist()
    answers = [answered or None for answered in windows["answers"].tolist()]
    rows = zip(pks, owners, corpora, terms_of(windows), packed, answers, strict=True)
    copy_rows(db, "text_window", ["pk", "entry", "corpus", "terms", "packed", "answers"], rows)
    replan(db)
    copy_rows(
        db, "window_vector", ["window_pk", "corpus", "embedding"], zip(pks, corpora, halfvecs, strict=True)
    )


def _halfvecs(windows: Windows) -> list[bytes]:
    """In pgvector's binary form."""
    header = struct.pack(">HH", DIMENSIONS, 0)
    return [header + vector.tobytes() for vector in window_encoder().as_sources(windows).astype(">f2")]


def _windows(poems: _Poems) -> Windows:
    entries, _, works, years, dates, copies, ids, themes, answers, *texts = zip(*poems, strict=True)
    readings = [
        (row, reading) for row, text in enumerate(zip(*texts, strict=True)) for reading in _readings(*text)
    ]
    windows, owners = make_windows([reading for _, reading in readings], shipped_vocabulary())
    rows = np.array([row for row, _ in readings])[owners]
    fame = [shipped_fame().of(ids) for ids in copies]
    fields = {"entry": entries, "work": works, "year": years, "fame": fame}
    for field, values in fields.items():
        windows[field] = np.array(values)[rows]
    windows[DATE_NAMES] = np.array([date_record(*date) for date in dates], DATE_FIELDS)[rows]
    places = list(map(place_record, ids, copies, themes, answers))
    windows[PLACE_NAMES] = np.array(places, PLACE_FIELDS)[rows]
    return windows


def _readings(
    key: str, line_ends: list[int], lines: list[int | None], variants: list[str]
) -> list[KeyedText]:
    """The poem, and unless it is a chōka its variant readings."""
    others = (
        variant_readings(key, line_ends, zip(lines, variants, strict=True)) if len(line_ends) <= LINES else []
    )
    return [KeyedText(key, line_ends), *(KeyedText(*other, variant=True) for other in others)]
