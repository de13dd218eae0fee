"""What is counted for verses: the words and phrases of haiku, and which poems and poets are well known."""

from dataclasses import dataclass
from functools import cache, cached_property

import numpy as np

from honka.engine.index.vocabulary import Vocabulary, shipped_vocabulary
from honka.engine.index.window import Column
from honka.engine.model import SHIPPED
from honka.model_files import Arrays, load_weights

COUNTS_FILE = SHIPPED / "verse-counts.safetensors"
LONGEST_PHRASE = 5
RENOWN_SCALE = 16
LAST_CLASSIC = 1205
"""The year of the Shinkokinshū. Verses seldom take from a later anthology."""


@dataclass(frozen=True)
class VerseCounts:
    arrays: Arrays
    facts: dict[str, str]

    @cached_property
    def haiku(self) -> Vocabulary:
        """The words of waka, with their rarity in haiku, where a season word is no sign of an allusion."""
        codes = {
            name: array.astype(np.int64) for name, array in self.arrays.items() if name.endswith("_code")
        }
        return Vocabulary(
            shipped_vocabulary().arrays | self.arrays | codes, shipped_vocabulary().facts | self.facts
        )

    @cached_property
    def well_known(self) -> tuple[list[str], Column]:
        """The ids of the poems that a word or two may call up, and how well known each is."""
        return self.facts["well_known"].split(), self.arrays["renown"] / RENOWN_SCALE


@cache
def verse_counts() -> VerseCounts:
    return VerseCounts(*load_weights(COUNTS_FILE))
