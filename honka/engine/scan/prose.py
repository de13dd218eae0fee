"""Finding the poems that a batch of passages quotes."""

from collections.abc import Sequence

import numpy as np

from honka.engine import recall
from honka.engine.evidence import Text
from honka.engine.matching import Column
from honka.engine.priors import lean_to_sources
from honka.engine.quotes.finding import find_quotations
from honka.engine.quotes.ranker import PER_STANZA, prose_ranker, prose_weights
from honka.engine.ranker import Ranker
from honka.engine.scan.comparison import Comparison
from honka.engine.scan.findings import Finding, Findings, Memory
from honka.engine.scan.memory import Records, packed_by_owner, score_what_is_new, unpacked
from honka.engine.shelf import Shelf
from honka.engine.stanza import KANA, PARTS, Stanzas
from honka.engine.terms import terms_of
from honka.schema.poem import get_poems
from honka.schema.statements import Connection

# Prose is not in the n-gram index. To tell whether a new poem concerns a passage, each of its stretches
# keeps its terms, padded with 0, and the strength of its weakest candidate.
_STRETCH = np.dtype([("terms", "<i4", KANA + PARTS), ("floor", "<f4")])
_ROUNDING = 1e-3
_HOLDS_PROSE = """
    SELECT FROM entry WHERE form = 'prose' AND (%(corpora)s::text[] = '{}' OR corpus = ANY(%(corpora)s))
    LIMIT 1
"""


def version(db: Connection, comparison: Comparison) -> str:
    """The model for prose, or nothing if there is none to scan."""
    return (
        prose_ranker().version if db.execute(_HOLDS_PROSE, {"corpora": comparison.borrowers}).rowcount else ""
    )


def scan_passages(shelf: Shelf, comparison: Comparison, entries: list[int]) -> Findings:
    passages = [
        passage for _, passage in sorted(get_poems(shelf.db, entries).items()) if passage.form == "prose"
    ]
    pks = np.array([passage.pk for passage in passages])
    memories: list[Memory] = []

    def score(shelf: Shelf, ranker: Ranker, stanzas: Stanzas, candidates: recall.Candidates) -> Column:
        owners = pks[stanzas["entry"]]
        log_odds, packed = score_what_is_new(shelf, ranker, stanzas, candidates, owners, comparison.pk)
        stretches = packed_by_owner(_stretches(shelf, stanzas, candidates), owners, pks)
        memories.extend(
            Memory(p.pk, p.year or 0, 0, packed.get(p.pk, b""), stretches[p.pk]) for p in passages
        )
        return log_odds

    texts = [Text(passage.reading, passage) for passage in passages]
    results = find_quotations(
        shelf, texts, comparison.sources or None, comparison.top, comparison.min_score, score=score
    )
    sources = shelf.stanzas(shelf.stanzas_in([found.poem.pk for each in results for found in each]))
    work_of = dict(zip(sources["entry"].tolist(), sources["group"].tolist(), strict=True))
    quotations = [
        Finding(passage, found.poem, work_of[found.poem.pk], found.score, found.evidence)
        for passage, each in zip(passages, results, strict=True)
        for found in each
    ]
    return Findings(quotations, memories)


def reached(shelf: Shelf, new: Column, years: Sequence[int], packed: tuple[bytes, ...]) -> list[int]:
    """The places of the passages for which one of these new stanzas is a candidate."""
    from scipy.sparse import csr_array

    stretches, owners = unpacked(packed, _STRETCH)
    theirs = _padded_terms(shelf.stanzas(new))
    terms = np.unique(theirs[theirs != 0])

    def holding(table: Column) -> csr_array:
        rows, slots = np.nonzero(np.isin(table, terms))
        places = rows, terms.searchsorted(table[rows, slots])
        return csr_array((np.ones(len(rows)), places), (len(table), len(terms)))

    shared = (holding(stretches["terms"]) @ (holding(theirs) * _weights(terms)).T).tocoo()
    bonus = _bonuses(shelf, np.array(years)[owners[shared.row]], new[shared.col])
    enough = (shared.data >= recall.LEAST_STRENGTH - _ROUNDING) & (
        shared.data + bonus >= stretches["floor"][shared.row]
    )
    places: list[int] = np.unique(owners[shared.row[enough]]).tolist()
    return places


def _stretches(shelf: Shelf, stanzas: Stanzas, candidates: recall.Candidates) -> Records:
    stretches = np.zeros(len(stanzas), _STRETCH)
    stretches["terms"], stretches["floor"] = _padded_terms(stanzas), -np.inf
    counts = np.bincount(candidates.query, minlength=len(stanzas))
    full = np.flatnonzero(counts >= PER_STANZA)
    weakest = candidates.stanza[counts.cumsum()[full] - 1]
    mine, theirs = stretches["terms"][full], _padded_terms(shelf.stanzas(weakest))
    rows, slots = np.nonzero((mine[:, :, None] == theirs[:, None, :]).any(2) & (mine != 0))
    shared = np.bincount(rows, _weights(mine[rows, slots]), len(full))
    stretches["floor"][full] = shared + _bonuses(shelf, stanzas["year"][full], weakest) - _ROUNDING
    return stretches


def _padded_terms(stanzas: Stanzas) -> Column:
    table = np.zeros(len(stanzas), _STRETCH)["terms"]
    for row, terms in zip(table, terms_of(stanzas), strict=True):
        row[: len(terms)] = terms
    return table


def _weights(terms: Column) -> Column:
    return prose_weights(terms.astype(np.int64)).clip(0)


def _bonuses(shelf: Shelf, years: Column, sources: Column) -> Column:
    distinct, rows = np.unique(years, return_inverse=True)
    table = np.array([recall.bonuses(shelf, lean_to_sources, year, None) for year in distinct.tolist()])
    bonuses: Column = table.reshape(-1, len(shelf.corpora))[rows, shelf.corpus_of[sources]]
    return bonuses
