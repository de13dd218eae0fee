"""Fitting the model that tells homophones apart, on poems whose source tags each word."""

import gzip
import json
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence

from sklearn.feature_extraction.text import CountVectorizer
from sklearn.linear_model import LogisticRegression

from honka.text.reading import Reading
from honka.text.script.kana import key_of
from honka.text.words.headwords import with_key
from honka.text.words.homophones import Context, Weights, cued
from honka.text.words.tokens import slots_of, with_contexts

_STRENGTH = 1.0
_LEAST_WEIGHT = 0.12


def fit_homophones(readings: Iterable[Reading]) -> bytes:
    """The contents of `homophones.tsv.gz`."""
    examples: defaultdict[str, list[tuple[str, Context]]] = defaultdict(list)
    for reading in readings:
        for key, lemma, context in _examples(reading):
            examples[key].append((lemma, context))
    lines = [
        f"{key}\t{json.dumps(_fit(found), ensure_ascii=False, separators=(',', ':'))}"
        for key, found in sorted(examples.items())
        if len({lemma for lemma, _ in found}) > 1
    ]
    return gzip.compress("\n".join(lines).encode(), mtime=0)


def _examples(reading: Reading) -> Iterator[tuple[str, str, Context]]:
    """A noun in kana is labelled by its cues. With none it is the usual word, unless that has cues too."""
    slots = slots_of(reading, reading.words, tagged=True)
    as_if_unknown = [slot._replace(possible=with_key(slot.kana) or slot.possible) for slot in slots]
    for slot, (_, context) in zip(slots, with_contexts(reading, as_if_unknown), strict=True):
        usual = slot.possible[0]
        if context and (
            word := cued(slot.possible, context) or (None if usual.cues and slot.possible[1:] else usual)
        ):
            yield key_of(slot.kana), word.lemma, context


def _fit(examples: Sequence[tuple[str, Context]]) -> Weights:
    vectoriser = CountVectorizer(analyzer=Context.features, binary=True, min_df=2)
    features = vectoriser.fit_transform([context for _, context in examples])
    model = LogisticRegression(C=_STRENGTH, max_iter=300).fit(features, [lemma for lemma, _ in examples])
    rows, biases = model.coef_.tolist(), model.intercept_.tolist()
    if len(rows) == 1:
        rows, biases = [[0.0] * len(rows[0]), *rows], [0.0, *biases]
    names = vectoriser.get_feature_names_out().tolist()
    return {
        lemma: {
            name: round(weight + (bias if name == "" else 0), 2)
            for name, weight in zip(names, row, strict=True)
            if abs(weight) >= _LEAST_WEIGHT or name == ""
        }
        for lemma, row, bias in zip(model.classes_.tolist(), rows, biases, strict=True)
    }
