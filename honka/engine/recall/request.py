"""What stage one is asked for, and what each of its sources answers."""

from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from honka.engine.index.snapshot import IndexSnapshot
from honka.engine.index.window import Windows
from honka.engine.recall.priors import CorpusPrior, source_prior
from honka.engine.recall.strength import Weigh
from honka.text.reading import Reading

Ranked = Iterator[tuple[NDArray[np.integer], NDArray[np.float64]]]
"""For each query window, pks that include the strongest windows, and the strength of each."""


@dataclass(frozen=True)
class Request:
    snapshot: IndexSnapshot
    queries: Windows
    corpora: list[str] | None
    corpus_prior: CorpusPrior = source_prior
    reading: Reading | None = None
    """The one text that the queries were cut from, if there is only one."""
    weigh: Weigh | None = None
    for_scan: bool = False
    """Use no graph, so that whether a poem is a candidate follows from its own strength."""

    @property
    def by_fame(self) -> bool:
        """Whether well-known poems are favoured."""
        return self.corpus_prior is source_prior
