"""Measures the ranker of verses: cross-validated on the labelled haiku, and on halves of a gold set's tanka.

    python benchmarks/verses.py GOLD

The catalogue's waka and haiku must be loaded. It takes about a minute.
"""

import sys
from itertools import pairwise
from pathlib import Path

import numpy as np

from honka.api.session import searching
from honka.engine.rank.network import HONKA
from honka.training.evaluation.measures import figures, first_right
from honka.training.gold import read_gold
from honka.training.rankers.examples import corpora_for, resolve
from honka.training.rankers.fitting import ranked
from honka.training.verses.examples import halves, labelled_haiku, labelled_tanka
from honka.training.verses.fitting import calibrated, fit_verse_ranker

BANDS = (0.03, 0.1, 0.3, 0.6, 1)


def main(gold: Path) -> None:
    with searching() as snapshot:
        haiku = labelled_haiku(snapshot)
        ranker, pairs = fit_verse_ranker(halves(snapshot, labelled_tanka(snapshot), None), haiku)
        cases = resolve(snapshot, read_gold(gold))
        of_gold = halves(snapshot, cases, corpora_for(snapshot, [case.answers for case in cases], ()))
    ranks = {
        "gold halves whose source is a candidate": [first_right(ranked(ranker, each)[1]) for each in of_gold],
        "labelled haiku": [
            first_right(pairs.honka[pairs.haiku == row]) for row in np.unique(pairs.haiku[pairs.honka])
        ],
    }
    for name, found in ranks.items():
        [summary] = figures("honka", [name] * len(found), found)
        print(f"{name}: {summary.queries}, MRR {summary.mrr}")

    scores = ranker.relations(*calibrated(ranker.arrays["calibration"], pairs, haiku))[:, HONKA]
    weights = np.array([each.weight for each in haiku])[pairs.haiku]
    for low, high in pairwise(BANDS):
        band = (scores >= low) & (scores < high)
        mean, honka, similar = (
            np.average(each[band], weights=weights[band]) for each in (scores, pairs.honka, pairs.similar)
        )
        print(
            f"{low} to {high}: {band.sum()} pairs, mean {mean:.2f}, honka {honka:.2f}, similar {similar:.2f}"
        )


if __name__ == "__main__":
    main(Path(sys.argv[1]))
