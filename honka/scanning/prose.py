"""Finding the poems that a batch of passages quotes."""

import zlib
from collections.abc import Sequence

import numpy as np

from honka.engine.explain.evidence import Text
from honka.engine.index.snapshot import IndexSnapshot
from honka.engine.index.window import Column, Windows
from honka.engine.quotes import find_quotations
from honka.engine.rank.prose_ranker import prose_ranker
from honka.engine.rank.ranker import Ranker
from honka.engine.recall.candidates import Candidates
from honka.engine.recall.priors import source_prior
from honka.engine.recall.prose import PER_WINDOW, may_be_called_up, prose_weights
from honka.engine.recall.strength import LEAST_STRENGTH, bonuses
from honka.engine.situating import neighbours_of
from honka.scanning.comparison import Comparison
from honka.scanning.findings import Finding, Findings, ScannedText
from honka.scanning.score_cache import Records, packed_by_owner, score_what_is_new, unpacked
from honka.scanning.shared_terms import TERMS, padded_terms, shared_with
from honka.schema.poem import get_poems
from honka.schema.statements import Connection

# Prose is not in the n-gram index. To tell whether a new poem concerns a passage, each of its windows
# keeps its terms, padded with 0, and the strength of its weakest candidate.
_PROSE_WINDOW = np.dtype([("terms", "<i4", TERMS), ("floor", "<f4")])
_ROUNDING = 1e-3
_IN_CHANGED_CORPORA = """
    SELECT s.entry, s.floors FROM scanned s JOIN entry e ON e.pk = s.entry JOIN corpus c ON c.name = e.corpus
    WHERE s.comparison = %s AND e.form = 'prose' AND c.revision > %s
"""
_HOLDS_PROSE = """
    SELECT FROM entry WHERE form = 'prose' AND (%(corpora)s::text[] = '{}' OR corpus = ANY(%(corpora)s))
    LIMIT 1
"""


def version(db: Connection, comparison: Comparison) -> str:
    """The model for prose, or nothing if there is none to scan."""
    return (
        prose_ranker().version if db.execute(_HOLDS_PROSE, {"corpora": comparison.borrowers}).rowcount else ""
    )


def scan_passages(snapshot: IndexSnapshot, comparison: Comparison, entries: list[int]) -> Findings:
    passages = [
        passage for _, passage in sorted(get_poems(snapshot.db, entries).items()) if passage.form == "prose"
    ]
    pks = np.array([passage.pk for passage in passages])
    scanned: list[ScannedText] = []

    around = neighbours_of(snapshot.db, pks.tolist())

    def wording(
        snapshot: IndexSnapshot,
        ranker: Ranker,
        windows: Windows,
        candidates: Candidates,
        by_terms: Candidates,
    ) -> Column:
        owners = pks[windows["entry"]]
        log_odds, packed = score_what_is_new(snapshot, ranker, windows, candidates, owners, comparison.pk)
        records = packed_by_owner(_window_records(snapshot, windows, by_terms), owners, pks)
        scanned.extend(
            ScannedText(p.pk, p.year or 0, _checksum(around[p.pk]), packed.get(p.pk, b""), records[p.pk])
            for p in passages
        )
        return log_odds

    texts = [Text(passage.reading, passage) for passage in passages]
    answers = find_quotations(
        snapshot, texts, comparison.sources or None, comparison.top, comparison.min_score, wording
    )
    results = [answer.results for answer in answers]
    sources = snapshot.windows(snapshot.windows_in([found.poem.pk for each in results for found in each]))
    work_of = dict(zip(sources["entry"].tolist(), sources["work"].tolist(), strict=True))
    quotations = [
        Finding(passage, found.poem, work_of[found.poem.pk], found.score, found.evidence)
        for passage, each in zip(passages, results, strict=True)
        for found in each
    ]
    return Findings(quotations, scanned)


def reached(
    snapshot: IndexSnapshot, new: Column, years: Sequence[int], packed: tuple[bytes, ...]
) -> list[int]:
    """The places of the passages for which one of these new windows is a candidate."""
    records, owners = unpacked(packed, _PROSE_WINDOW)
    if may_be_called_up(snapshot.windows(new)):
        # A poem that words stand for may be any passage's candidate. Only the catalogue has such poems.
        return list(set(owners.tolist()))
    mine, theirs, shared = shared_with(records["terms"], padded_terms(snapshot.windows(new)), _weights)
    bonus = _bonuses(snapshot, np.array(years)[owners[mine]], new[theirs])
    enough = (shared >= LEAST_STRENGTH - _ROUNDING) & (shared + bonus >= records["floor"][mine])
    places: list[int] = np.unique(owners[mine[enough]]).tolist()
    return places


def with_new_neighbours(db: Connection, comparison: Comparison, since: int) -> set[int]:
    """The scanned passages next to which a text has been changed, added or removed since that load."""
    rows = db.execute(_IN_CHANGED_CORPORA, [comparison.pk, since], prepare=False)
    scanned: dict[int, list[float]] = dict(rows.fetchall())
    around = neighbours_of(db, list(scanned))
    changed = (
        {pk for (pk,) in db.execute("SELECT pk FROM entry WHERE revision > %s", [since])} if around else set()
    )
    return {
        pk
        for pk, (before, after) in around.items()
        if scanned[pk] != _checksum((before, after)) or not changed.isdisjoint([*before, *after])
    }


def _checksum(neighbours: tuple[list[int], list[int]]) -> list[float]:
    """Kept in the column `floors`, for which a passage has no other use. A real holds 20 bits exactly."""
    return [float(zlib.crc32(repr(neighbours).encode()) >> 12)]


def _window_records(snapshot: IndexSnapshot, windows: Windows, candidates: Candidates) -> Records:
    records = np.zeros(len(windows), _PROSE_WINDOW)
    records["terms"], records["floor"] = padded_terms(windows), -np.inf
    counts = np.bincount(candidates.query, minlength=len(windows))
    full = np.flatnonzero(counts >= PER_WINDOW)
    weakest = candidates.window[counts.cumsum()[full] - 1]
    mine, theirs = records["terms"][full], padded_terms(snapshot.windows(weakest))
    rows, slots = np.nonzero((mine[:, :, None] == theirs[:, None, :]).any(2) & (mine != 0))
    shared = np.bincount(rows, _weights(mine[rows, slots]), len(full))
    records["floor"][full] = shared + _bonuses(snapshot, windows["latest"][full], weakest) - _ROUNDING
    return records


def _weights(terms: Column) -> Column:
    return prose_weights(terms.astype(np.int64)).clip(0)


def _bonuses(snapshot: IndexSnapshot, years: Column, sources: Column) -> Column:
    distinct, rows = np.unique(years, return_inverse=True)
    table = np.array([bonuses(snapshot, source_prior, year, None) for year in distinct.tolist()])
    bonus: Column = table.reshape(-1, len(snapshot.corpora))[rows, snapshot.corpus_of[sources]]
    return bonus
