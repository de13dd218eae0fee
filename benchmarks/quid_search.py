"""Finding shared passages with Quid (pip install quid) and with honka, on a sample of labelled queries.

    python benchmarks/quid_search.py --gold DIR [--sample 20]

Quid compares words, so each kana is given to it as one. Its index of the corpus is built once and not
counted. A poem's score is the length of what it shares. honka's ranks are cross-validated.
"""

import random
import time
from bisect import bisect_right
from itertools import accumulate
from pathlib import Path

import click
import numpy as np
from quid.core.Quid import Quid

import honka
from honka.api.session import searching
from honka.engine.baselines.all_poems import AllPoems
from honka.training.evaluation.baselines import rank_of
from honka.training.evaluation.default import held_out_rankers, searched
from honka.training.evaluation.measures import figures, first_right, folds_of_cases
from honka.training.gold import read_gold
from honka.training.rankers.examples import corpora_for, examples_of, resolve
from honka.training.rankers.synthetic import synthetic_examples


@click.command()
@click.option("--gold", type=click.Path(exists=True, path_type=Path), required=True, envvar="HONKA_GOLD")
@click.option("--sample", default=20, show_default=True)
def main(gold, sample):
    with searching() as snapshot:
        cases = resolve(snapshot, read_gold(gold))
        corpora = corpora_for(snapshot, [case.answers for case in cases], ())
        all_poems = AllPoems(snapshot.db, corpora)
        examples = examples_of(snapshot, cases, corpora)
        synthetic = synthetic_examples(snapshot, corpora, len(cases))
        folds = folds_of_cases(cases)
        lists = searched(snapshot, cases, examples, held_out_rankers(examples, synthetic, folds))
    rows = random.Random(0).sample(range(len(cases)), sample)

    start = time.perf_counter()
    for row in rows:
        honka.search(cases[row].query.typed)
    report("honka", [first_right(lists[row][1]) for row in rows], time.perf_counter() - start)

    poems = [" ".join(key) + ".\n" for key in all_poems.keys]
    corpus, ends = "".join(poems), list(accumulate(map(len, poems)))
    index = Quid().prepare_source_data(corpus)
    start, ranks = time.perf_counter(), []
    for case in (cases[row] for row in rows):
        scores = np.zeros(len(poems))
        for match in Quid(keep_ambiguous_matches=True).compare(
            corpus, " ".join(case.query.reading.key), *index
        ):
            scores[bisect_right(ends, match.source_span.start)] += (
                match.source_span.end - match.source_span.start
            )
        ranks.append(rank_of(all_poems, scores, case.answers, case.query.own_works))
    report("Quid", ranks, time.perf_counter() - start)


def report(name, ranks, seconds):
    [row] = figures(name, [name] * len(ranks), ranks)
    click.echo(
        f"{name:6} {seconds / len(ranks):.3f} s a query, MRR {row.mrr:.2f} ({row.low:.2f} to {row.high:.2f})"
    )


if __name__ == "__main__":
    main()
