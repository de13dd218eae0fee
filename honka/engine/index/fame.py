"""How well known each poem of the Hachidaishū was, as far as corpora can tell."""

from collections.abc import Iterable
from functools import cache, cached_property

import numpy as np
from numpy.typing import NDArray

from honka.engine.index.window import FAME
from honka.engine.model import SHIPPED
from honka.model_files import Arrays, load_weights

FAME_FILE = SHIPPED / "fame.safetensors"


class Fame:
    def __init__(self, arrays: Arrays, facts: dict[str, str]) -> None:
        self.features: NDArray[np.float16] = arrays["features"]
        """A row for each poem. The first columns say which of `anthologies` has it first."""
        self.anthologies = facts["anthologies"].split()
        self.names = facts["names"].split()
        self.version = facts["digest"]
        self._ids = facts["ids"].split()

    @cached_property
    def _row_of(self) -> dict[str, int]:
        return {poem_id: row for row, poem_id in enumerate(self._ids)}

    @cached_property
    def classics(self) -> list[str]:
        """The ids of the poems that the Hyakunin Isshu or the Tales of Ise has too."""
        chosen = self.features[:, [self.names.index("hyakunin"), self.names.index("ise")]].any(1)
        return [self._ids[row] for row in np.flatnonzero(chosen)]

    def of(self, copies: Iterable[str]) -> NDArray[np.float16]:
        """The features of the poem with these ids. Any other gets zeros, which mean average fame."""
        rows = [self._row_of[poem_id] for poem_id in copies if poem_id in self._row_of]
        return self.features[min(rows)] if rows else np.zeros(FAME, np.float16)


@cache
def shipped_fame() -> Fame:
    return Fame(*load_weights(FAME_FILE))
