"""Rebuilding the haiku reader's shipped files."""

import gzip
import zlib
from collections.abc import Iterator, Mapping, Sequence
from pathlib import Path

from honka.errors import HonkaError
from honka.ingest.catalogue.offers import records_of
from honka.progress import track
from honka.text.reader.haiku.listed import shipped_words
from honka.text.reader.haiku.vocabulary import Vocabulary, shipped_vocabulary
from honka.text.reader.haiku.weights import OLD, WEIGHTS, Weights, shipped_weights
from honka.training.haiku_reader.compounds import read_jmdict, voicing_priors, write_compounds
from honka.training.haiku_reader.fitting import Table
from honka.training.haiku_reader.priors import priors
from honka.training.haiku_reader.readings import Example, readings_of
from honka.training.labels.tsv import FOLDER, read_tsv

LABELLED = FOLDER / "haiku_readings.tsv"
_ROUNDS = 2
_WEIGHT_OF_A_READING, _WEIGHT_OF_A_COUNT, _WEIGHT_IF_MISLEADING = 8.0, 1.5, 0.4
_WEIGHT_OF_THE_METRE = 0.5
"""At full weight, any reading that makes 5-7-5 would gain, and drag along others of the same count."""
_SMALLEST_WEIGHT = 0.15


def rebuild_haiku_reader(jmdict: Path, issa: Path) -> Path:
    """Each round fits the readings that the weights of the round before found likeliest."""
    if not issa.is_file():
        raise HonkaError("haiku_model.no_counted_haiku", file=issa)
    corpus = [Example(record.text or "", weight=_WEIGHT_OF_THE_METRE) for record in records_of("haiku")]
    words = read_jmdict(jmdict)
    write_compounds(words, [example.text for example in corpus])
    examples, prior = [*corpus, *labelled_haiku(), *counted_haiku(issa)], priors() | voicing_priors(words)
    weights = prior
    for _ in range(_ROUNDS):
        weights = table_of(examples, weights).fit(prior)
    write_weights(weights)
    return WEIGHTS.parent


def table_of(examples: Sequence[Example], weights: Mapping[str, float]) -> Table:
    table, vocabulary = Table(), Vocabulary(shipped_words(), Weights(weights))
    for example in track(examples, "Reading haiku"):
        if readings := readings_of(example, vocabulary):
            # The corpus is old even where it does not look so, and should say little of newer haiku.
            misleads = not example.reading and readings.lattice.look != OLD
            table.add(readings, example.weight * (_WEIGHT_IF_MISLEADING if misleads else 1.0))
    return table


def write_weights(weights: Mapping[str, float]) -> None:
    lines = (
        f"{name}\t{weight:.2f}\n"
        for name, weight in sorted(weights.items())
        if abs(weight) > _SMALLEST_WEIGHT
    )
    WEIGHTS.write_bytes(gzip.compress("".join(lines).encode(), mtime=0))
    shipped_weights.cache_clear()
    shipped_vocabulary.cache_clear()


def labelled_haiku() -> Iterator[Example]:
    for row in read_tsv(LABELLED):
        yield Example(row["text"], row["reading"], weight=_WEIGHT_OF_A_READING)


def counted_haiku(path: Path) -> Iterator[Example]:
    """The development half of a table of haiku with the morae of their lines."""
    for row in read_tsv(path):
        if not is_held_out(row["text"]):
            morae = tuple(map(int, row["morae"].split("-"))) if row["morae"] else ()
            yield Example(
                row["text"], morae=morae, weight=_WEIGHT_OF_A_COUNT if morae else _WEIGHT_OF_THE_METRE
            )


def is_held_out(text: str) -> bool:
    return bool(zlib.crc32(text.encode()) % 2)
