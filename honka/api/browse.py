"""Browsing: a poem's details and lineage, a corpus in its own order, and the borrowings as a whole."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import IO

from honka.api import review
from honka.api.search import borrowers, search
from honka.api.session import searching, session
from honka.arguments import check_min_score
from honka.browsing import network, overview, texts
from honka.browsing.details import PoemDetails, details_of
from honka.browsing.lineage import Lineage, extended, stored_borrowers, trace
from honka.browsing.marking import MarkedText, marked, stands
from honka.browsing.network import NetworkSize
from honka.browsing.overview import BorrowedPoem, HeatMap
from honka.browsing.texts import CorpusPage
from honka.engine.results import Borrowing, SearchResult
from honka.errors import HonkaError, NoCandidatesError
from honka.ingest.load.corpora import Corpus
from honka.reviewing.listing import Selection
from honka.reviewing.outside import list_sources
from honka.reviewing.pair import Pair
from honka.reviewing.relations import ALL
from honka.reviewing.verdicts import VERDICTS
from honka.schema.poem import Poem, get_poem

LIKELY = 0.1
"""The least probability at which an unconfirmed pair is an edge of the network."""
_FIRST_SOURCES, _FIRST_BORROWERS, _MOST_RESULTS = 20, 50, 3000


def poem_details(poem_id: str) -> PoemDetails:
    """A poem with its variants, copies and translation."""
    with session() as db:
        return details_of(db, get_poem(db, poem_id))


def lineage(poem_id: str, *, min_score: float | None = None, further: bool = True) -> Lineage:
    """A waka's honka and borrowers, and apart from them its variants, exchanges and related poems.

    A verse has only honka. It needs no scan, but heeds one, and verdicts. A pair counts if honka is its
    likeliest relation, or else by `min_score` if that is given. `further` adds the next generation each way.
    """
    check_min_score(min_score)
    with session() as db:
        poem = get_poem(db, poem_id)
    if poem.form == "prose":
        raise HonkaError("browse.no_lineage", id=poem.id)
    sources = _all_likely(partial(search, poem.id), _FIRST_SOURCES, min_score)
    takers = list(_likely_borrowers(poem, min_score)) if poem.form == "waka" else []
    with session() as db:
        traced = trace(db, poem, sources, takers, min_score)
        traced = replace(traced, outside_sources=tuple(list_sources(db, Selection(borrower=poem.id))))
        return extended(db, traced, min_score) if further else traced


def read_corpus(corpus: str, start: str | None = None, size: int = 40) -> CorpusPage:
    """A corpus's texts in order, from its first or from the one with the number `start`."""
    with session() as db:
        return texts.corpus_page(db, corpus, start, size)


def mark_quotations(passages: Sequence[Poem]) -> list[MarkedText]:
    """Stored texts with the poems that they quote. It needs no scan, and heeds verdicts."""
    prose = [passage.id for passage in passages if passage.form == "prose"]
    judged = review.quotations(passages=prose, verdict=VERDICTS) if prose else []
    with searching() as snapshot:
        return marked(snapshot, passages, judged)


def quoted_in(poem_id: str) -> list[Pair]:
    """The passages that a scan found likely to quote a poem, or that a verdict says do."""
    return list(filter(stands, review.quotations(of=poem_id)))


def heat_map() -> HeatMap:
    """How much each corpus borrows from each other, by the stored pairs."""
    with session() as db:
        return overview.heat_map(db)


def most_borrowed(count: int = 10) -> list[BorrowedPoem]:
    """The poems that are most often a source, by the stored pairs."""
    with session() as db:
        return overview.most_borrowed(db, max(count, 0))


def export_network(
    target: str | Path | IO[bytes], *, min_score: float = LIKELY, overwrite: bool = False
) -> NetworkSize:
    """Write the stored pairs that are confirmed or score `min_score` as GraphML."""
    from honka.files import whole_file

    with session() as db:
        if not isinstance(target, str | Path):
            return network.write_graphml(db, target, min_score)
        with whole_file(Path(target), overwrite) as stream:
            return network.write_graphml(db, stream, min_score)


def has_scanned() -> bool:
    with session() as db:
        return overview.has_scanned(db)


def corpora_by_name() -> dict[str, Corpus]:
    """The loaded corpora by name, oldest first. Unlike `corpora` it is cheap to call again."""
    with session() as db:
        return texts.corpora_by_name(db)


def _likely_borrowers(poem: Poem, min_score: float | None) -> Iterator[Borrowing]:
    """Waka and haiku are sought apart, so that many of the one do not widen the search for the other."""
    corpora = corpora_by_name().values()
    least = _FIRST_BORROWERS * (8 if min_score is not None and min_score < LIKELY else 1)
    relation = "honka" if min_score is None else ALL
    with session() as db:
        known = stored_borrowers(db, Selection(source=poem.id, relation=relation, min_score=min_score))
    for names in (
        [each.name for each in corpora if each.poems],
        [each.name for each in corpora if each.haiku and not each.poems],
    ):
        if names:
            # A scan shows about how many there are, which spares a famous poem several ever wider searches.
            stored = sum(known[name] for name in names)
            top = min(max(least, 3 * stored), _MOST_RESULTS)
            yield from _all_likely(partial(borrowers, poem.id, within=names), top, min_score)


def _all_likely(
    find: Callable[..., SearchResult], top: int, min_score: float | None
) -> tuple[Borrowing, ...]:
    """Candidates are shortlisted by wording, so the search is widened until many of them are unlikely."""
    while True:
        found = _results(partial(find, top=top))
        likely = sum(each.score >= min_score if min_score else each.relation == "honka" for each in found)
        if likely <= 0.6 * top or top >= _MOST_RESULTS:
            return found
        top = min(2 * top + _FIRST_BORROWERS, _MOST_RESULTS)


def _results(find: Callable[[], SearchResult]) -> tuple[Borrowing, ...]:
    """Nothing, if there is no other poem to find. Every other failure is the caller's to report."""
    try:
        return find().results
    except NoCandidatesError:
        return ()
