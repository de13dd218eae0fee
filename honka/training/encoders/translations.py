"""The paper's test of an encoder: match each poem to its modern translation."""

from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path
from typing import NamedTuple

import numpy as np

from honka.encoders.protocol import Encoder, Phrase, Rescorer, Vectors, phrase_of
from honka.errors import HonkaError
from honka.ingest.catalogue.sources import hyakunin
from honka.ingest.load.readings import read_record
from honka.ingest.record import Record
from honka.tables.table import read_table
from honka.text.lexicon.lexicon import Lexicon
from honka.text.reader.reader import read

_COLUMNS = {
    "text": ("poem", "waka", "和歌", "歌", "本文"),
    "translation": ("現代語訳", "訳"),
    "kana": ("読み",),
}
_MOST_PAIRS = 1000


class TranslatedPoem(NamedTuple):
    poem: Phrase
    translation: Phrase


class TranslationMatches(NamedTuple):
    pairs: int
    poem_to_translation: int
    """How many poems are nearer to their own translation than to any other, as `similar` scores them."""
    translation_to_poem: int
    poem_to_translation_by_cosine: int
    """The same by the vectors alone, which is the paper's measure."""
    translation_to_poem_by_cosine: int


def pair_of(record: Record, lexicon: Lexicon) -> TranslatedPoem:
    translation = read(record.translation or "", lexicon, form="prose")
    return TranslatedPoem(phrase_of(read_record(record, lexicon)), phrase_of(translation))


def held_out_pairs(path: Path | None, lexicon: Lexicon) -> list[TranslatedPoem]:
    """The pairs in a table with the columns text and translation, or else the Hyakunin Isshu."""
    if path is None:
        modern = hyakunin.held_out_translations()
        records = [
            replace(poem, translation=modern[str(poem.number)]) for poem in hyakunin.records("hyakunin")
        ]
    else:
        table = read_table(path, _COLUMNS, required=("text", "translation"))
        records = [
            Record(row.get("text"), kana=row.get("kana"), translation=row.get("translation")) for row in table
        ]
    records = [record for record in records if record.text and record.translation]
    if not 2 <= len(records) <= _MOST_PAIRS:
        raise HonkaError("training.translation_count", path=path, count=len(records), limit=_MOST_PAIRS)
    return [pair_of(record, lexicon) for record in records]


def match_translations(encoder: Encoder, pairs: Sequence[TranslatedPoem]) -> TranslationMatches:
    poems, translations = zip(*pairs, strict=True)
    cosines = scores = encoder.encode(poems) @ encoder.encode(translations).T
    if isinstance(encoder, Rescorer):
        scores = np.stack([encoder.rescore(poem, translations) for poem in poems])
    return TranslationMatches(
        len(pairs), *(own_is_best(table) for table in (scores, scores.T, cosines, cosines.T))
    )


def own_is_best(scores: Vectors) -> int:
    """How many rows are highest on the diagonal. A tie counts as a miss."""
    return int(np.sum((scores >= scores.diagonal()[:, None]).sum(axis=1) == 1))
