"""Finding the poems that a batch of verses alludes to, with the recall and the ranker of a search."""

from collections.abc import Iterator

import numpy as np

from honka.engine.index.snapshot import IndexSnapshot
from honka.engine.index.terms import weights_of
from honka.engine.index.verses import stored_verse_windows
from honka.engine.index.vocabulary import shipped_vocabulary
from honka.engine.index.window import Column
from honka.engine.rank.network import HONKA
from honka.engine.rank.ranking import Scored
from honka.engine.rank.verse_ranker import verse_ranker
from honka.engine.recall.candidates import candidates_in
from honka.engine.recall.priors import date_prior
from honka.engine.recall.sources import total_budget
from honka.engine.recall.strength import LEAST_STRENGTH, bonuses
from honka.engine.recall.verse import FOR_SCAN, renown_bonus, strongest_for_verses
from honka.scanning.comparison import Comparison
from honka.scanning.findings import Findings, ScannedText
from honka.scanning.poems import findings_of, shortlist_of
from honka.scanning.shared_terms import padded_terms, shared_with
from honka.schema.poem import get_poems
from honka.schema.statements import statements_beside

_SQL = statements_beside(__file__)
_CHUNK = 2000


def scan_verses(snapshot: IndexSnapshot, comparison: Comparison, entries: list[int]) -> Findings:
    stored = get_poems(snapshot.db, entries)
    verses = [verse for _, verse in sorted(stored.items()) if verse.form == "haiku" and verse.reading.key]
    if not verses:
        return Findings([], [])
    ranker, queries = verse_ranker(), stored_verse_windows(verses)
    count = FOR_SCAN + max(comparison.candidates - total_budget("scan"), 0)
    found = strongest_for_verses(snapshot, queries, comparison.sources or None, count)
    shortlist, rivals, packed = shortlist_of(
        snapshot, ranker, comparison, queries, candidates_in(found), found
    )
    # Verses are not in the n-gram index, so each keeps its terms, by which a new poem is seen to concern it.
    scanned = [
        ScannedText(verse.pk, verse.latest or 0, [floor], packed[verse.pk], terms.tobytes())
        for verse, floor, terms in zip(verses, found.floors.tolist(), padded_terms(queries), strict=True)
    ]
    return Findings(
        findings_of(snapshot, ranker, comparison, _hopeful(shortlist, comparison), rivals), scanned
    )


def _hopeful(shortlist: Scored, comparison: Comparison) -> Scored:
    """The pairs that would score enough if they had no rival. Most haiku have none, and need no more work."""
    log_odds = np.log(shortlist.probability) - np.log1p(-shortlist.probability.clip(max=1 - 1e-12))
    at_best = verse_ranker().relations(log_odds, np.full(len(log_odds), -np.inf), shortlist.query["latest"])
    return shortlist.take(np.flatnonzero(at_best[:, HONKA] >= comparison.min_score))


def reached(snapshot: IndexSnapshot, comparison: Comparison, new: Column) -> Iterator[int]:
    """The scanned verses for which one of these new windows is a candidate."""
    theirs = padded_terms(snapshot.windows(new))
    with snapshot.db.cursor("verses", binary=True) as cursor:
        cursor.execute(_SQL["scanned"], [comparison.pk])
        while rows := cursor.fetchmany(_CHUNK):
            entries, years, floors, packed = zip(*rows, strict=True)
            mine = np.frombuffer(b"".join(packed), theirs.dtype).reshape(len(rows), -1)
            verse, window, shared = shared_with(
                mine, theirs, lambda terms: weights_of(terms, shipped_vocabulary())
            )
            distinct, year = np.unique(years, return_inverse=True)
            of_corpus = np.array([bonuses(snapshot, date_prior, each, None) for each in distinct.tolist()])
            pks = new[window]
            strength = shared + of_corpus[year[verse], snapshot.corpus_of[pks]] + renown_bonus(snapshot)[pks]
            enough = (shared >= LEAST_STRENGTH) & (strength >= np.array(floors)[verse])
            yield from np.array(entries)[np.unique(verse[enough])].tolist()
