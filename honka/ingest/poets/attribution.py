"""Keeps the table `attribution` in step with the texts and the poets."""

from collections import defaultdict
from collections.abc import Iterator
from itertools import groupby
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

_Names = dict[str, list[tuple[int, Poet]]]


def refresh_attributions(db: Connection) -> None:
    """Call it in the transaction that changed something, before the index is refreshed."""
    [(done,)] = db.execute(_SQL["done"])
    since = -1 if refresh_poets(db) else done
    if not db.execute("SELECT FROM corpus WHERE revision > %s LIMIT 1", [since]).rowcount:
        return
    texts = db.execute(_SQL["texts"], [since], binary=True, prepare=False).fetchall()
    stored = {text[1]: text[-1] for text in texts}
    changed = [row for copies in _works(db, texts) for row in attribute(copies) if stored[row.entry] != row]
    pks = [row.entry for row in changed]
    db.execute(_SQL["delete"], [pks], prepare=False)
    copy_rows(db, "attribution", Attribution._fields, changed)
    if len(changed) >= _WORTH_ANALYSING:
        db.execute("ANALYZE attribution")
    # The index and the scans follow revisions. A text that this load wrote has a new one already.
    if outdated := [pk for (pk,) in db.execute(_SQL["not_revised"], [pks, done], prepare=False)]:
        db.execute(_SQL["revise"], {"pks": outdated, "revision": next_revision(db)}, prepare=False)
    db.execute(_SQL["record"])


def _works(db: Connection, texts: list[tuple[Any, ...]]) -> Iterator[list[Copy]]:
    corpora = {row[0]: row[1:] for row in db.execute(_SQL["corpora"])}
    names = _names(db, list({text[2] for text in texts}))
    selections = {corpus for corpus, given in names.items() if _is_selection(given)}
    for _, work in groupby(texts, itemgetter(0)):
        yield [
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


def _names(db: Connection, corpora: list[str]) -> defaultdict[str, _Names]:
    """For each corpus, the names that it gives, and whom each can mean."""
    poets = poets_in_force(db)
    names: defaultdict[str, _Names] = defaultdict(dict)
    for corpus, given, precedence, poet in db.execute(_SQL["names"], [corpora], prepare=False):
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
