"""What the ranker of verses learns from: halves of labelled tanka, and labelled haiku."""

import re
import zlib
from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import NamedTuple

import numpy as np

from honka.engine.index.snapshot import IndexSnapshot
from honka.engine.index.verses import stored_verse_windows, verse_windows
from honka.engine.index.window import LINES, OF_STORED_POEM, KeyedText, Windows
from honka.engine.query import Query
from honka.engine.rank.ranking import aligned, pairs_of
from honka.engine.rank.verse_ranker import VerseRanker
from honka.engine.recall.candidates import Candidates, candidates_in
from honka.engine.recall.verse import strongest_for_verses
from honka.progress import track
from honka.schema.poem import get_poems
from honka.training.labels.pairs import shipped_labels
from honka.training.labels.tsv import FOLDER, read_tsv
from honka.training.rankers.examples import Case, Example, example_of
from honka.training.verses.counts import catalogue_texts

_WORKS = "SELECT id, work FROM entry WHERE form = 'waka'"
_BATCH, _CANDIDATES = 40, 70
_UPPER_LINES = 3
_LEAST_SHARED = 3
# The labeller read every odd verse of this corpus, but of the others only those that a model had picked.
_READ_THROUGH = "basho"
_ONE_IN = 20


class Haiku(NamedTuple):
    """A labelled haiku, or one that stands for those that no model picked and that have no source."""

    example: Example
    similar: frozenset[int]
    """The works that it resembles without alluding to them."""
    latest: int
    weight: int
    """How many haiku it stands for."""
    read_through: bool


def labelled_tanka(snapshot: IndexSnapshot) -> list[Case]:
    """The borrowers of the shipped honkadori, each with its sources."""
    work_of: dict[str, int] = dict(snapshot.db.execute(_WORKS).fetchall())
    sources = defaultdict(set)
    for label in shipped_labels():
        if label.relation == "honka":
            sources[work_of[label.borrower]].add(work_of[label.source])
    poems, windows = get_poems(snapshot.db, sources), _first_windows(snapshot, sorted(sources))
    return [
        Case("", Query("", poems[work].reading, window[None]), frozenset(sources[work]))
        for work, window in zip(sorted(sources), windows, strict=True)
    ]


def halves(snapshot: IndexSnapshot, cases: Sequence[Case], corpora: list[str] | None) -> list[Example]:
    """The upper 17 and the lower 14 morae of each tanka, if that half has anything of a source."""
    tanka = [case for case in cases if len(case.query.reading.line_ends) == LINES]
    windows = verse_windows([half for case in tanka for half in _halves_of(case)])
    windows[OF_STORED_POEM] = np.array([case.query.windows[0] for case in tanka])[OF_STORED_POEM].repeat(2)
    rows, works = np.array([(row, work) for row in range(len(windows)) for work in tanka[row // 2].answers]).T
    pairs = aligned(windows[rows], _first_windows(snapshot, works.tolist()))
    taken = np.bitwise_count(pairs.shared_masks[0]) >= _LEAST_SHARED
    kept = np.unique(rows[taken])
    answers = [frozenset(works[taken & (rows == row)].tolist()) for row in kept]
    return [
        example for example in _examples(snapshot, windows[kept], answers, corpora) if example.right.any()
    ]


def labelled_haiku(snapshot: IndexSnapshot) -> list[Haiku]:
    """A haiku is found by the checksum of its text, because its number depends on which others are copies."""
    work_of: dict[str, int] = dict(snapshot.db.execute(_WORKS).fetchall())
    said: dict[str, dict[str, set[int]]] = defaultdict(lambda: defaultdict(set))
    for row in read_tsv(FOLDER / "verses.tsv"):
        said[row["checksum"]][row["relation"]].add(work_of[row["source"]])
    chosen = []
    for verse in catalogue_texts(snapshot, "haiku"):
        checksum = zlib.crc32(verse.text.encode())
        is_odd = re.search("[13579]$", verse.id)
        if (relations := said.get(f"{checksum:08x}")) or (is_odd and verse.corpus == _READ_THROUGH):
            chosen.append((verse, relations or {}, 1))
        elif is_odd and not checksum % _ONE_IN:
            chosen.append((verse, {}, _ONE_IN))
    windows = stored_verse_windows([verse for verse, _, _ in chosen])
    answers = [frozenset(relations.get("honka", ())) for _, relations, _ in chosen]
    return [
        Haiku(
            example,
            frozenset(relations.get("similar", ())),
            verse.latest or 0,
            weight,
            verse.corpus == _READ_THROUGH,
        )
        for example, (verse, relations, weight) in zip(
            _examples(snapshot, windows, answers, None), chosen, strict=True
        )
        if len(example.right)
    ]


def _halves_of(case: Case) -> tuple[KeyedText, KeyedText]:
    key, ends = case.query.reading.key, case.query.reading.line_ends
    cut = ends[_UPPER_LINES - 1]
    lower_ends = [end - cut for end in ends[_UPPER_LINES:]]
    return KeyedText(key[:cut], ends[:_UPPER_LINES]), KeyedText(key[cut:], lower_ends)


def _first_windows(snapshot: IndexSnapshot, entries: list[int]) -> Windows:
    windows = snapshot.windows(snapshot.windows_in(sorted(set(entries))))
    first: Windows = windows[windows["entry"].searchsorted(entries)]
    return first


def _examples(
    snapshot: IndexSnapshot, verses: Windows, answers: Sequence[frozenset[int]], corpora: list[str] | None
) -> Iterator[Example]:
    for start in track(range(0, len(verses), _BATCH), "Finding candidates"):
        batch = verses[start : start + _BATCH]
        found = candidates_in(strongest_for_verses(snapshot, batch, corpora, _CANDIDATES))
        other = snapshot.windows(found.window)["work"] != batch["work"][found.query]
        found = Candidates(found.query[other], found.window[other])
        together = example_of(pairs_of(snapshot, batch, found), frozenset(), VerseRanker)
        for row, works in enumerate(answers[start : start + _BATCH]):
            own = found.query == row
            right = np.isin(together.found[own], list(works))
            yield replace(
                together,
                table=together.table[own],
                prior=together.prior[own],
                found=together.found[own],
                right=right,
            )
