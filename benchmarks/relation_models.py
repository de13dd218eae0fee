"""The network of relations beside LightGBM and a learnt interaction model, all on the same labels.

    python benchmarks/relation_models.py GOLD_FOLDER RELATIONS_FILE

It needs the corpora that `honka train shipped` fetches, and the extras "train" and "neural".
"""

from pathlib import Path

import click
import numpy as np
import torch
from sklearn.metrics import average_precision_score

from honka.api.session import searching
from honka.engine.index.vectors import FIRST_PART, rows_of, window_encoder
from honka.engine.rank.network import HONKA, shipped_relations, softmax
from honka.engine.rank.ranker import shipped_ranker
from honka.engine.rank.ranking import aligned, rank
from honka.engine.rank.relations import relation_features
from honka.engine.rank.shortlist import SHORTLIST
from honka.engine.results import RELATIONS
from honka.reviewing.pair_files import pair_in, read_pairs
from honka.training.evaluation.default import held_out_rankers
from honka.training.evaluation.measures import folds_of_cases
from honka.training.gold import read_gold
from honka.training.labels.pairs import LabelledPair, shipped_labels
from honka.training.rankers.examples import corpora_for, examples_of, resolve
from honka.training.rankers.synthetic import synthetic_examples
from honka.training.relations.pairs import free_labels, windowed

EMBEDDING = 32
KERNELS = torch.tensor([1.0, 0.8, 0.6, 0.4, 0.2, 0.0])
EPOCHS = 12


class Interaction(torch.nn.Module):
    """Kernel pooling (Xiong et al. 2017) over learnt cosines between words, beside the usual features."""

    def __init__(self, features, words):
        super().__init__()
        self.words = torch.nn.Embedding.from_pretrained(words, freeze=False, padding_idx=0)
        self.weight = torch.nn.Embedding(len(words), 1, _weight=torch.zeros(len(words), 1))
        size = features + 2 * len(KERNELS)
        layers = [torch.nn.Linear(size, 96), torch.nn.ReLU(), torch.nn.Dropout(0.15)]
        self.hidden = torch.nn.Sequential(*layers, torch.nn.Linear(96, len(RELATIONS)))
        self.direct = torch.nn.Linear(size, len(RELATIONS))

    def forward(self, inputs, borrower, source, use_words):
        left, right = (torch.nn.functional.normalize(self.words(side), dim=-1) for side in (borrower, source))
        present = (borrower[:, :, None] > 0) & (source[:, None] > 0)
        near = torch.exp(-50 * ((left @ right.mT)[..., None] - KERNELS) ** 2) * present[..., None]
        pooled = [
            (near.sum(axis).log1p() * self.weight(side).sigmoid()).sum(1)
            for axis, side in ((2, borrower), (1, source))
        ]
        inputs = torch.cat([inputs, *(each / 3 * use_words for each in pooled)], 1)
        return self.hidden(inputs) + self.direct(inputs)


def interaction(train, relation, use_words):
    torch.manual_seed(0)
    arrays = window_encoder().arrays
    vectors = arrays["vectors"].astype(np.float32)
    start = vectors @ np.linalg.eigh(vectors.T @ vectors)[1][:, -EMBEDDING:]
    model = Interaction(train[0].shape[1], torch.tensor(start / start.std()))
    optimiser = torch.optim.AdamW(model.parameters(), 0.004, weight_decay=0.3)
    batches = torch.cat([torch.randperm(len(relation)) for _ in range(EPOCHS)]).split(256)
    schedule = torch.optim.lr_scheduler.LinearLR(optimiser, 1, 0, len(batches))
    tensors, wanted = list(map(torch.tensor, train)), torch.tensor(relation)
    for batch in batches:
        optimiser.zero_grad()
        logits = model(*(each[batch] for each in tensors), use_words)
        torch.nn.functional.cross_entropy(logits, wanted[batch]).backward()
        optimiser.step()
        schedule.step()
    model.eval()
    return lambda rows: softmax(model(*map(torch.tensor, rows), use_words).detach().numpy())[:, HONKA]


def boosted_trees(train, relation):
    from lightgbm import LGBMClassifier

    model = LGBMClassifier(n_estimators=400, learning_rate=0.03, colsample_bytree=0.3, n_jobs=1, verbose=-1)
    model.fit(train[0], relation == HONKA)
    return lambda rows: model.booster_.predict(rows[0])


def measured(snapshot, ranker, borrowers, sources):
    """The features of each pair, and the words of each side as rows of the window encoder."""
    model, known = shipped_relations(), window_encoder().arrays["tokens"]
    features, _ = relation_features(snapshot, ranker, model.standing, aligned(borrowers, sources))
    parts = (side["part"].astype(np.int64) for side in (borrowers, sources))
    return model.inputs(features).astype(np.float32), *(
        rows_of(p + FIRST_PART, known) * (p > 0) for p in parts
    )


def labelled(snapshot, labels):
    pairs = windowed(snapshot, shipped_ranker(), labels)
    parts = [pairs.take(slice(start, start + 1000)) for start in range(0, len(labels), 1000)]
    columns = zip(
        *(measured(snapshot, shipped_ranker(), part.borrowers, part.sources) for part in parts), strict=True
    )
    return list(map(np.concatenate, columns)), pairs.relation


def shortlists(snapshot, gold):
    """Each query's, from a ranker that was not trained on it."""
    cases = resolve(snapshot, read_gold(gold))
    corpora = corpora_for(snapshot, [case.answers for case in cases], ())
    examples = examples_of(snapshot, cases, corpora)
    folds = folds_of_cases(cases)
    rankers = held_out_rankers(examples, synthetic_examples(snapshot, corpora, len(cases)), folds)
    for case, example, ranker in zip(cases, examples, rankers, strict=True):
        found = rank(snapshot, ranker, case.query.windows, example.candidates, SHORTLIST)
        right = np.isin(found.found["work"], list(case.answers))
        yield measured(snapshot, ranker, found.query, found.found), right


def reciprocal_rank(scores, right):
    return 1 / (1 + right[np.argsort(-scores)].argmax()) if right.any() else 0


@click.command()
@click.argument("gold", type=click.Path(exists=True, path_type=Path))
@click.argument("relations", type=click.Path(exists=True, path_type=Path))
def main(gold, relations):
    held_out = [
        LabelledPair(borrower, source, row.get("relation"), True, "test")
        for row in read_pairs(relations, {"relation": ()}, required=["relation"])
        for borrower, (source, *_) in [pair_in(row)]
    ]
    tested = {label[:2] for label in held_out}
    with searching() as snapshot:
        labels = [label for label in (*shipped_labels(), *free_labels(snapshot)) if label[:2] not in tested]
        train, (test, truth) = labelled(snapshot, labels), labelled(snapshot, held_out)
        lists = list(shortlists(snapshot, gold))
    click.echo("| model | average precision | MRR |\n| --- | --- | --- |")
    for name, score in (
        ("a network on the features", interaction(*train, use_words=False)),
        ("the same with learnt interactions of words", interaction(*train, use_words=True)),
        ("LightGBM on the features", boosted_trees(*train)),
    ):
        mrr = np.mean([reciprocal_rank(score(rows), right) for rows, right in lists])
        click.echo(f"| {name} | {average_precision_score(truth == HONKA, score(test)):.3f} | {mrr:.3f} |")


if __name__ == "__main__":
    main()
