"""Keeps the table `attribution` in step with the texts and the poets."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from itertools import groupby, islice
from operator import itemgetter
from typing import Any

from honka.ingest.formats.years import stored_date
from honka.ingest.load.writing import next_revision
from honka.ingest.poets.inference import Attribution, Copy, attribute
from honka.ingest.poets.poet import USER, Poet
from honka.ingest.poets.store import poets_in_force, refresh_poets
from honka.schema.bulk import copy_rows
from honka.schema.statements import Connection, statements_beside

_SQL = statements_beside(__file__)
_FEWEST_IN_SELECTION = 3
_WORTH_ANALYSING = 500
_AT_ONCE = 20_000

_Names = dict[str, list[tuple[int, Poet]]]


def refresh_attributions(db: Connection) -> None:
    """Call it in the transaction that changed something, before the index is refreshed."""
    [(done,)] = db.execute(_SQL["done"])
    since = -1 if refresh_poets(db) else done
    if not db.execute("SELECT FROM corpus WHERE revision > %s LIMIT 1", [since]).rowcount:
        return
    pks: list[int] = []
    with db.cursor("attributed", binary=True) as texts:
        texts.itersize = _AT_ONCE
        changes = _changed(db, texts.execute(_SQL["texts"], [since]), since)
        while changed := list(islice(changes, _AT_ONCE)):
            db.execute(_SQL["delete"], [[row.entry for row in changed]], prepare=False)
            copy_rows(db, "attribution", Attribution._fields, changed)
            pks += [row.entry for row in changed]
    if len(pks) >= _WORTH_ANALYSING:
        db.execute("ANALYZE attribution")
    # The index and the scans follow revisions. A text that this load wrote has a new one already.
    if outdated := [pk for (pk,) in db.execute(_SQL["not_revised"], [pks, done], prepare=False)]:
        db.execute(_SQL["revise"], {"pks": outdated, "revision": next_revision(db)}, prepare=False)
    db.execute(_SQL["record"])


def _changed(db: Connection, texts: Iterable[tuple[Any, ...]], since: int) -> Iterator[Attribution]:
    """The attributions that differ from those stored. `texts` come work by work."""
    corpora = {row[0]: row[1:] for row in db.execute(_SQL["corpora"])}
    names = _names(db, since)
    selections = {corpus for corpus, given in names.items() if _is_selection(given)}
    for _, rows in groupby(texts, itemgetter(0)):
        work = list(rows)
        stored = {text[1]: text[-1] for text in work}
        copies = [
            Copy(
                pk,
                given,
                names[corpus].get(given, ()),
                stored_date(year, date),
                corpus_year=corpora[corpus][0],
                is_haiku=form == "haiku",
                in_anthology=corpora[corpus][1],
                in_selection=corpus in selections,
            )
            for _, pk, corpus, form, given, year, date, _ in work
        ]
        yield from (row for row in attribute(copies) if stored[row.entry] != row)


def _names(db: Connection, since: int) -> defaultdict[str, _Names]:
    """For each corpus whose works have changed, the names that it gives, and whom each can mean."""
    poets = poets_in_force(db)
    names: defaultdict[str, _Names] = defaultdict(dict)
    for corpus, given, precedence, poet in db.execute(_SQL["names"], [since], prepare=False):
        names[corpus].setdefault(given, []).extend([(precedence, poets[poet])] if poet else [])
    return names


def _is_selection(names: _Names) -> bool:
    """Whether a corpus is mostly by the shipped poets, as a modern reader of old poems is."""
    known = [
        called[0][1].name
        for called in names.values()
        if called and called[0][1].kind == "person" and called[0][1].origin != USER
    ]
    return len(set(known)) >= _FEWEST_IN_SELECTION and 2 * len(known) > len(names)
