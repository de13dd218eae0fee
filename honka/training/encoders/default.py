"""The default encoder's training data, and the whole of its training."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from pathlib import Path

from rapidfuzz import fuzz, process

from honka.encoders import registry
from honka.encoders.default import LINE_FILE, POEM_FILE, NgramEncoder
from honka.ingest.catalogue.offers import records_of
from honka.ingest.load.readings import read_record
from honka.ingest.record import Record
from honka.progress import track
from honka.text.lexicon.lexicon import Lexicon
from honka.text.reading import Reading
from honka.text.script.kana import key_of
from honka.training.encoders import lines, meaning
from honka.training.encoders.translations import TranslatedPoem, pair_of

_POEMS = ("hachidaishu", "manyo")
_TALES = ("genji", "ise", "tosa")
_SAME_POEM = 70
"""Percent of kana in common. Far below any copy, so that no variant of a test poem slips through."""


@dataclass(frozen=True)
class TrainingData:
    poems: list[Reading]
    translated: dict[str, list[TranslatedPoem]]
    """By source. No poem of the Hyakunin Isshu is among them, as those test the encoder."""
    prose: list[TranslatedPoem]


def train_ngram_encoder(folder: Path, seed: int) -> None:
    """Train and publish an encoder in a folder of the registry."""

    def write(weights: Path) -> registry.Card:
        write_weights(weights, seed)
        version = NgramEncoder(folder.name, weights).version
        return registry.Card("ngram", version, f"n-gram vectors on the catalogue, seed {seed}")

    registry.publish(folder, write)


def write_weights(folder: Path, seed: int = 0) -> None:
    """Train both tables, and save them as the package ships them."""
    data = gather()
    translated = [pair for pairs in data.translated.values() for pair in pairs]
    line_table = lines.train_lines(data.poems, lines.STEPS, seed)
    poem_table = meaning.train_meaning(data.poems, translated, data.prose, meaning.STEPS, seed)
    line_table.save(folder / LINE_FILE)
    poem_table.save(folder / POEM_FILE)


def gather() -> TrainingData:
    records = {name: records_of(name) for name in (*_POEMS, *_TALES)}
    poems = [_reading(record) for name in _POEMS for record in records[name] if record.form == "waka"]
    lexicon = Lexicon.learnt_from(poems)
    tested = [key_of(record.kana or "").replace(" ", "") for record in records_of("hyakunin")]

    translated: dict[str, list[TranslatedPoem]] = {}
    prose: list[TranslatedPoem] = []
    sources = [(name, record) for name in records for record in records[name] if record.translation]
    for name, record in track(sources, "Reading translations"):
        pair = pair_of(record, lexicon)
        (translated.setdefault(name, []) if record.form == "waka" else prose).append(pair)
    return TrainingData(
        poems, {name: without_copies_of(pairs, tested) for name, pairs in translated.items()}, prose
    )


def without_copies_of(pairs: Sequence[TranslatedPoem], keys: Sequence[str]) -> list[TranslatedPoem]:
    """The pairs whose poem is none of these, nor a copy of one."""
    likeness = process.cdist([pair.poem.key for pair in pairs], keys, scorer=fuzz.ratio).max(axis=1)
    return [pair for pair, percent in zip(pairs, likeness, strict=True) if percent < _SAME_POEM]


def _reading(record: Record) -> Reading:
    """With only the source's own analysis, and no words that the reader guessed."""
    return replace(read_record(record, Lexicon()), words=record.words)
