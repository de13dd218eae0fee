"""Synthetic quotations: a line or two of any poem, set into a passage that quotes nothing.

Labelled quotations are mostly of famous poems. These stop the ranker from ignoring an obscure one, and they
alone train the ranker that counts the tales' quotations.
"""

from collections.abc import Iterator, Sequence
from random import Random

import numpy as np

from honka.engine.index.key_phrases import shipped_key_phrases
from honka.engine.index.places import place_of
from honka.engine.index.snapshot import IndexSnapshot
from honka.schema.statements import statements_beside
from honka.text.reading import Reading
from honka.training.rankers.synthetic import lines_of, reading_of_lines

_SQL = statements_beside(__file__)
_CLOSINGS = ("と", "と", "など", "とか", "とぞ", "")
_USUAL_TAKERS = 0.3
_FRAMED = 0.5


def synthetic_quotations(
    snapshot: IndexSnapshot, plain: Sequence[Reading], corpora: list[str] | None, seed: str
) -> Iterator[tuple[Reading, int]]:
    """Each passage with a quotation put in, and the work quoted. Poems that poets take are likelier."""
    random, table = Random(seed), shipped_key_phrases()
    poems = snapshot.db.execute(_SQL["tanka"], [corpora]).fetchall()
    takers = table.takers[table.rows_of(np.array([place_of(poem[0]) for poem in poems]))]
    chosen = random.choices(poems, (takers + _USUAL_TAKERS).tolist(), k=len(plain))
    for passage, (_, work, kana, ends) in zip(plain, chosen, strict=True):
        lines = lines_of(kana, ends)
        first = random.randrange(5)
        taken = lines[first : first + random.choice((1, 2) if len(lines[first]) > 6 else (2,))]
        clauses = list(passage.lines)
        at = random.randrange(len(clauses))
        if random.random() < _FRAMED:
            clauses[at] = "".join(taken) + random.choice(_CLOSINGS) + clauses[at]
        else:
            # Woven into the sentence, a line loses its ending, and two lines may change places.
            random.shuffle(taken)
            clauses[at] = "".join(line[:-1] + random.choice("のもにを") for line in taken) + clauses[at]
        yield reading_of_lines(clauses), work
