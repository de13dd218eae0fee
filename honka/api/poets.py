"""Looking poets up, and loading a table of one's own."""

import os
from collections.abc import Sequence
from pathlib import Path
from typing import Any, get_args

from honka.api.session import loading, session
from honka.arguments import as_list, check_choice, check_rows
from honka.browsing import poets as browsing
from honka.browsing.poets import LoadedPoet, Order, PoetProfile
from honka.errors import HonkaError
from honka.ingest.poets import store
from honka.ingest.poets.coverage import unrecorded_note
from honka.ingest.poets.poet import Poet
from honka.message import Message
from honka.reviewing.listing import Selection
from honka.schema.poem import Poem, resolve_corpora
from honka.text.cells import printable


def poets(name: str | None = None, *, own: bool = False) -> list[Poet]:
    """The poets, earliest first. With a `name`, those whom it can mean, or else whose names hold it."""
    with session() as db:
        return store.find_poets(db, printable(name) if name else None, own)


def loaded_poets(
    name: str | None = None, *, corpus: str | None = None, order: Order = "poems"
) -> list[LoadedPoet]:
    """The poets of the loaded poems, or those with `name` in any of theirs, by poems, born or reading."""
    check_choice(order, get_args(Order))
    with session() as db:
        return browsing.loaded_poets(db, printable(name).strip() if name else None, corpus, order)


def poet_profile(name: str) -> PoetProfile:
    """A poet's sources and borrowers by the stored pairs, and the books between which words move."""
    with session() as db:
        return browsing.profile(db, browsing.loaded_poet(db, printable(name)))


def poems_by(
    name: str, *, corpus: str | None = None, limit: int | None = None, offset: int = 0
) -> list[Poem]:
    """A poet's poems, each once with its copies, in the order of the corpora."""
    check_rows(limit, offset)
    with session() as db:
        return browsing.poems_of(db, browsing.loaded_poet(db, printable(name)).name, corpus, limit, offset)


def load_poets(path: str | os.PathLike[str], *, sheet: str | None = None) -> int:
    """Load a table of poets, which wins over the shipped one, and return how many it has."""
    from honka.ingest.poets.own_table import read_poets

    table = read_poets(Path(path), sheet)
    with loading() as db:
        store.store_own(db, table)
    return len(table)


def remove_poets(*names: str, everyone: bool = False) -> int:
    """Remove poets that `load_poets` loaded, so that the shipped rows hold again."""
    if not names and not everyone:
        raise HonkaError("poets.none_named")
    with loading() as db:
        return store.remove_own(db, [] if everyone else list(map(printable, names)))


def poet_filter_note(**selection: Any) -> Message | None:
    """If these filters of `pairs` name a poet, how many poems in their range have no poet recorded."""
    wanted = Selection(**selection)
    borrowers, sources = as_list(wanted.borrowers), as_list(wanted.within)
    ranges: list[Sequence[str]] = [borrowers] * bool(wanted.poet or wanted.borrower_poet)
    ranges += [sources] * bool(wanted.poet or wanted.source_poet)
    if not ranges:
        return None
    names = [name for each in ranges for name in each] if all(ranges) else as_list(wanted.corpus)
    with session() as db:
        return unrecorded_note(db, resolve_corpora(db, names), ["waka"])
