"""Search by meaning on held-out translations, on which the default encoder's settings were chosen.

Trains the poem vectors without 300 of Kaneko's translations and the last 300 Genji poems, then matches each
poem to its translation among those 300, and back. Run: python benchmarks/translations.py
"""

from random import Random

import numpy as np

from honka.encoders.closeness import closeness
from honka.encoders.ngrams import poem_ngrams
from honka.training.encoders import default, meaning
from honka.training.encoders.translations import own_is_best

HELD_OUT = 300


def split(data):
    sources = data.translated
    held = {
        "Kaneko": Random(0).sample(sources["hachidaishu"], HELD_OUT),
        "Genji": sources["genji"][-HELD_OUT:],
    }
    keys = [pair.poem.key for pairs in held.values() for pair in pairs]
    return default.without_copies_of([pair for pairs in sources.values() for pair in pairs], keys), held


def main():
    data = default.gather()
    training, held = split(data)
    table = meaning.train_meaning(data.poems, training, data.prose, meaning.STEPS, seed=0)
    print("| held out | score | poem to translation | translation to poem |\n| --- | --- | --- | --- |")
    for name, pairs in held.items():
        poems, translations = zip(*pairs, strict=True)
        left, right = (table.embed(poem_ngrams(side), HELD_OUT) for side in (poems, translations))
        rescored = np.stack([closeness(table, poem, translations) for poem in poems])
        for method, scores in {"cosine": left @ right.T, "similar": rescored}.items():
            print(f"| {name} | {method} | {own_is_best(scores)} | {own_is_best(scores.T)} |")


if __name__ == "__main__":
    main()
