"""The words of waka and how rare each word and phrase is.

The counts come from a reference corpus and ship with the ranker. They do not follow what is loaded, so a
pair's score means the same in every database, and loading more poems changes no stored score.
"""

from dataclasses import dataclass
from enum import IntEnum
from functools import cache, cached_property
from typing import Any

import numpy as np
from numpy.typing import NDArray

from honka.engine.index.codes import KANA_BITS
from honka.engine.index.segmenter import Form, Segmenter
from honka.engine.model import SHIPPED
from honka.model_files import load_weights

VOCABULARY_FILE = SHIPPED / "vocabulary.safetensors"
PROSE_FILE = SHIPPED / "prose-counts.safetensors"


class Kind(IntEnum):
    NONE = 0
    NOUN = 1
    VERB = 2
    ADJECTIVE = 3
    ADVERB = 4
    PLACE = 5


def rarity(count: NDArray[Any], total: int) -> NDArray[np.float32]:
    """Inverse document frequency. What two poems share occurs at least twice, counted or not."""
    values: NDArray[np.float32] = np.log(total / np.maximum(count, 2), dtype=np.float32)
    return values


@dataclass(frozen=True)
class Vocabulary:
    arrays: dict[str, NDArray[Any]]
    """Those named word_… have a row for each word, and row 0 stands for no word."""
    facts: dict[str, str]

    @cached_property
    def version(self) -> str:
        return self.facts["digest"]

    @cached_property
    def poems(self) -> int:
        """The size of the reference corpus."""
        return int(self.facts["poems"])

    @cached_property
    def stock(self) -> frozenset[str]:
        """The kana keys of the makurakotoba."""
        return frozenset(self.facts["stock"].split())

    @cached_property
    def segmenter(self) -> Segmenter:
        forms: dict[str, list[Form]] = {}
        columns = (self.arrays[f"form_{name}"].tolist() for name in Form._fields)
        for key, *form in zip(self.facts["forms"].split(), *columns, strict=True):
            forms.setdefault(key, []).append(Form(*form))
        return Segmenter(forms, self.arrays["transitions"].tolist())

    @cached_property
    def word_rarity(self) -> NDArray[np.float32]:
        return self._rarity_of("word_count")

    @cached_property
    def part_rarity(self) -> NDArray[np.float32]:
        """Rarity of a word when the compounds that hold it count too."""
        return self._rarity_of("word_part_count")

    @cached_property
    def bigram_rarity(self) -> NDArray[np.float32]:
        """By the code of two kana."""
        values = rarity(self.count("phrase", np.arange(1 << 2 * KANA_BITS)), self.poems)
        values[0] = 0
        return values

    def _rarity_of(self, counts: str) -> NDArray[np.float32]:
        values = rarity(self.arrays[counts], self.poems)
        values[0] = 0
        return values

    def count(self, table: str, codes: NDArray[np.int64]) -> NDArray[np.uint16]:
        """How many reference poems hold each code of the table `phrase` (n-grams) or `word_pair`."""
        known = self.arrays[f"{table}_code"]
        places = np.minimum(known.searchsorted(codes), len(known) - 1)
        counts: NDArray[np.uint16] = self.arrays[f"{table}_count"][places] * (known[places] == codes)
        return counts


def word_pair_code(first: NDArray[Any], second: NDArray[Any]) -> NDArray[np.int64]:
    """One code for two words, in either order."""
    codes: NDArray[np.int64] = np.minimum(first, second).astype(np.int64) << 16 | np.maximum(first, second)
    return codes


@cache
def shipped_vocabulary() -> Vocabulary:
    return Vocabulary(*load_weights(VOCABULARY_FILE))


@cache
def prose_vocabulary() -> Vocabulary:
    """The same words, with their rarity in the prose of the Tale of Genji."""
    arrays, facts = load_weights(PROSE_FILE)
    return Vocabulary(shipped_vocabulary().arrays | arrays, shipped_vocabulary().facts | facts)
