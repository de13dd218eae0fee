"""A full scan beside the paper's way of scoring every pair, and how far the scan agrees with a search.

    python benchmarks/run.py --part scan

The scan is a whole `honka scan` process, storing and its report included. A night's work follows it.

The other side is the arithmetic alone of Ogawa et al.'s seven features and MLP, on as many cores:
768-dimensional vectors that are already made, each distinct line once, and nothing stored. Its vectors and
weights are random, which costs the same, and its lines and kana are the corpus's. It is timed on a sample of
borrowers and scaled.
"""

import random
import time
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from itertools import pairwise

import numpy as np
from load import measure
from rapidfuzz.distance import LCSseq
from rapidfuzz.process import cdist
from synthetic import write_csv
from threadpoolctl import threadpool_limits

import honka
from honka import settings
from honka.processes import cores
from honka.schema.connection import close_idle, connect

DIMENSIONS = 768
BLOCK = 32
SLICE = 8192
SAMPLED_PAIRS = 50_000_000
SEARCHES = 300
NEW_POEMS = 100
POEMS = """
    SELECT key, array_agg(line ORDER BY el.position)
    FROM entry JOIN entry_line el ON el.entry = pk GROUP BY pk
"""
KEPT = "SELECT source_work, score FROM pair WHERE borrower = %s ORDER BY score DESC"


class Exhaustive:
    def __init__(self) -> None:
        with connect() as db:
            self.keys, lines = zip(*db.execute(POEMS), strict=True)
        distinct, rows = np.unique([(own * 5)[:5] for own in lines], return_inverse=True)
        self.lines_of = np.ascontiguousarray(rows.reshape(-1, 5).T)
        chance = np.random.default_rng(0)
        self.poems = chance.standard_normal((len(self.keys), DIMENSIONS), np.float32)
        self.lines = chance.standard_normal((len(distinct), DIMENSIONS), np.float32)
        shapes = pairwise((7, 32, 16, 1))
        self.layers = [
            (chance.standard_normal((b, a), np.float32), chance.standard_normal((b, 1), np.float32))
            for a, b in shapes
        ]

    def seconds(self, jobs: int) -> float:
        """For every poem against every other."""
        sample = (
            min(SAMPLED_PAIRS // len(self.keys), len(self.keys)) // (BLOCK * jobs) * BLOCK * jobs
            or BLOCK * jobs
        )
        with threadpool_limits(1), ThreadPoolExecutor(jobs) as pool:
            start = time.perf_counter()
            list(pool.map(self.best_five, range(0, sample, BLOCK)))
            return (time.perf_counter() - start) * len(self.keys) / sample

    def best_five(self, first: int, count: int = BLOCK) -> np.ndarray:
        block = slice(first, first + count)
        whole = self.poems[block] @ self.poems.T
        by_line = (self.lines[self.lines_of[:, block].T.ravel()] @ self.lines.T).reshape(len(whole), 5, -1)
        common = cdist(self.keys[block], self.keys, scorer=LCSseq.similarity, dtype=np.float32)
        scores = np.empty_like(whole)
        for row in range(len(whole)):
            for start in range(0, len(self.keys), SLICE):
                part = slice(start, start + SLICE)
                cosines = by_line[row].take(self.lines_of[:, part], axis=1).reshape(25, -1)
                scores[row, part] = self.mlp(
                    np.vstack([whole[row, part], largest_five(cosines), common[row, part]])
                )
        return np.argpartition(scores, -5, axis=1)[:, -5:]

    def mlp(self, values: np.ndarray) -> np.ndarray:
        for weights, bias in self.layers:
            values = weights @ values
            values += bias
            if len(values) > 1:
                np.maximum(values, 0, out=values)
        return values[0]


def largest_five(rows: np.ndarray) -> np.ndarray:
    """For each column. Insertion by whole rows is faster here than NumPy's sort or partition."""
    best = np.full((6, rows.shape[1]), -np.inf, np.float32)
    for count, row in enumerate(rows):
        best[min(count, 5)] = row
        for place in range(min(count, 5), 0, -1):
            higher = np.maximum(best[place - 1], best[place])
            np.minimum(best[place - 1], best[place], out=best[place])
            best[place - 1] = higher
    return best[:5]


def agreement(sample: int) -> str:
    """Of the pairs that a search gives and a scan would keep, how many the scan has."""
    [comparison] = honka.comparisons()
    wanted, differences = [], [0.0]
    with connect() as db:
        work_of = dict(db.execute("SELECT pk, work FROM poems").fetchall())
        borrowers = db.execute(
            "SELECT pk, id FROM poems WHERE pk = work AND corpus NOT LIKE 'filler%' ORDER BY id"
        ).fetchall()
        for pk, poem in random.Random(0).sample(borrowers, sample):
            kept = dict(db.execute(KEPT, [pk]).fetchall())
            for rank, result in enumerate(honka.search(poem, top=comparison.top).results):
                if result.score >= comparison.min_score:
                    score = kept.get(work_of[result.poem.pk])
                    wanted.append((rank, result.score, score is not None))
                    differences += [] if score is None else [abs(score - result.score)]
    groups = {
        "all": [found for _, _, found in wanted],
        "first results": [found for rank, _, found in wanted if rank == 0],
        "0.1 or more": [found for _, score, found in wanted if score >= 0.1],
        "0.5 or more": [found for _, score, found in wanted if score >= 0.5],
    }
    shares = ", ".join(f"{name} {sum(found)}/{len(found)}" for name, found in groups.items())
    return f"{shares}; scores differ by {max(differences):.4f} at most"


def report(postgres: int) -> Iterator[str]:
    """On the configured database, whose scans it forgets."""
    with connect() as db:
        db.execute("TRUNCATE comparison, scan, discovery CASCADE")
    close_idle()
    full, every_pair = measure(["scan"], postgres, pause=1), Exhaustive().seconds(cores())
    yield f"A full scan: {full}, {honka.count_pairs(relation='all'):,} pairs"
    yield f"Every pair: {every_pair:.0f} s ({every_pair / full.seconds:.1f}×)"
    yield f"Of the pairs that {SEARCHES} searches give, the scan has: {agreement(SEARCHES)}"
    yield f"A scan with nothing new: {measure(['scan'], postgres)}"
    path = write_csv(settings.home() / "new.csv", NEW_POEMS, seed=1, with_kana=True)
    load = ["ingest", str(path), "--corpus", "new", "--year", "1000"]
    yield f"Loading {NEW_POEMS} more: {measure(load, postgres)}"
    yield f"Scanning those: {measure(['scan'], postgres)}, {honka.scans()[-1].poems:,} poems looked at again"
    honka.remove("new")
