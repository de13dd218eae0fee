"""The paper's test of an encoder: match each poem to its modern translation."""

from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

import numpy as np

from honka.encoders.protocol import Encoder, Phrase, Rescorer, Vectors
from honka.errors import HonkaError
from honka.ingest.formats.table import read_table
from honka.ingest.sources import hyakunin
from honka.text.lexicon import Lexicon
from honka.text.reader import read
from honka.text.reading import Form

_COLUMNS = {
    "text": ("poem", "waka", "和歌", "歌", "本文"),
    "translation": ("現代語訳", "訳"),
    "kana": ("読み",),
}
_MOST_PAIRS = 1000


class Pair(NamedTuple):
    poem: Phrase
    translation: Phrase


class Matches(NamedTuple):
    pairs: int
    poem_to_translation: int
    """How many poems are nearer to their own translation than to any other, as `similar` scores them."""
    translation_to_poem: int
    poem_to_translation_by_cosine: int
    """The same by the vectors alone, which is the paper's measure."""
    translation_to_poem_by_cosine: int


def pair_of(text: str, kana: str | None, translation: str, lexicon: Lexicon, form: Form = "waka") -> Pair:
    return Pair(
        Phrase(text, read(text, lexicon, form, kana).key),
        Phrase(translation, read(translation, lexicon, form="prose").key),
    )


def held_out_pairs(path: Path | None, lexicon: Lexicon) -> list[Pair]:
    """The pairs in a table with the columns text and translation, or else the Hyakunin Isshu."""
    if path is None:
        translations = hyakunin.held_out_translations()
        rows = [
            (poem.text, poem.kana, translations[str(poem.number)]) for poem in hyakunin.records("hyakunin")
        ]
    else:
        table = read_table(path, _COLUMNS, required=("text", "translation"))
        rows = [(row.get("text"), row.get("kana"), row.get("translation") or "") for row in table]
    rows = [row for row in rows if row[0] and row[2]]
    if not 2 <= len(rows) <= _MOST_PAIRS:
        raise HonkaError(f"{path} has {len(rows)} poems with a translation. Give from 2 to {_MOST_PAIRS:,}.")
    return [pair_of(text or "", kana, translation, lexicon) for text, kana, translation in rows]


def match_translations(encoder: Encoder, pairs: Sequence[Pair]) -> Matches:
    poems, translations = zip(*pairs, strict=True)
    cosines = scores = encoder.encode(poems) @ encoder.encode(translations).T
    if isinstance(encoder, Rescorer):
        scores = np.stack([encoder.rescore(poem, translations) for poem in poems])
    return Matches(len(pairs), *(own_is_best(table) for table in (scores, scores.T, cosines, cosines.T)))


def own_is_best(scores: Vectors) -> int:
    """How many rows are highest on the diagonal. A tie counts as a miss."""
    return int(np.sum((scores >= scores.diagonal()[:, None]).sum(axis=1) == 1))
