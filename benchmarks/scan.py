"""A full scan beside the paper's way of scoring every pair, and how far the scan agrees with a search.

    python benchmarks/scan.py [--sizes 9498,100000] [--jobs N]

The Hachidaishū (9,498 poems) is filled up to each size with recombined poems. The scan is a whole
`honka scan` process, storing and its report included. The goals: twice as fast on the Hachidaishū, 15 times
at 100,000, in under 2 GB.

The other side is the arithmetic alone of Ogawa et al.'s seven features and MLP, on as many cores:
768-dimensional vectors that are already made, each distinct line once, and nothing stored. Its vectors and
weights are random, which costs the same, and its lines and kana are the corpus's. It is timed on a sample of
borrowers and scaled. The benchmark works in a temporary HONKA_HOME, and needs Linux.
"""

import os
import random
import tempfile
import time
from concurrent.futures import ThreadPoolExecutor
from itertools import pairwise
from pathlib import Path

import click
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
from honka.schema.embedded import server
from honka.schema.embedded.paths import ServerPaths

DIMENSIONS = 768
BLOCK = 32
SLICE = 8192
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

    def seconds(self, sample: int, jobs: int) -> float:
        """For every poem against every other."""
        sample = min(sample, len(self.keys)) // (BLOCK * jobs) * BLOCK * jobs or BLOCK * jobs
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
            "SELECT pk, id FROM poems WHERE pk = work AND corpus <> 'filler' ORDER BY id"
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


def compare(size: int, jobs: int, sample: int, searches: int, folder: Path) -> None:
    if size > (real := sum(corpus.poems for corpus in honka.corpora() if corpus.name != "filler")):
        filler = write_csv(folder / "filler.csv", size - real, with_kana=True)
        honka.ingest_files([filler], "filler", year=1300, replace=True)
    with connect() as db:
        db.execute("TRUNCATE comparison, scan, discovery CASCADE")
        db.execute("VACUUM ANALYZE")
        db.execute("CHECKPOINT")
    close_idle()
    postgres = server.process_id(ServerPaths(settings.home()))
    scan = ["scan", "--jobs", str(jobs)]
    click.echo(f"{max(size, real):,} poems, {jobs} processes")
    full = measure(scan, postgres)
    click.echo(f"  full scan       {full}   {honka.count_pairs(relation='all'):,} pairs")
    exhaustive = Exhaustive().seconds(sample, jobs)
    click.echo(
        f"  every pair      {exhaustive:7.1f} s   the scan is {exhaustive / full.seconds:.1f} times as fast"
    )
    click.echo(f"  search's pairs that the scan has, for {searches} poems: {agreement(searches)}")
    click.echo(f"  nothing new     {measure(scan, postgres)}")
    for count in (1, 100):
        honka.ingest_files([write_csv(folder / "new.csv", count, seed=1, with_kana=True)], "new", year=1000)
        click.echo(f"  up to {count:3} new   {measure(scan, postgres)}")
    honka.remove("new")


@click.command()
@click.option("--sizes", default="9498,100000", show_default=True)
@click.option("--jobs", default=cores(), show_default=True)
@click.option(
    "--sample", default=1280, show_default=True, help="Borrowers that the exhaustive run is timed on."
)
@click.option(
    "--searches", default=500, show_default=True, help="Poems on which scan and search are compared."
)
def main(sizes: str, jobs: int, sample: int, searches: int) -> None:
    with tempfile.TemporaryDirectory() as folder:
        os.environ["HONKA_HOME"] = folder
        os.environ.pop("HONKA_DATABASE_URL", None)
        try:
            honka.fetch("hachidaishu")
            for size in sorted(map(int, sizes.split(","))):
                compare(size, jobs, sample, searches, Path(folder))
        finally:
            honka.stop_database()


if __name__ == "__main__":
    main()
