"""A few famous haiku that a model wrote out from memory, for tests and for a first use with no network."""

import csv
from collections.abc import Iterator
from pathlib import Path

from honka.ingest.record import CorpusInfo, Record

_INFO = CorpusInfo(
    "starter-haiku",
    "名句抄",
    origin="starter",
    aliases=("haiku",),
    edition="Starter set only: a few famous haiku, model-transcribed. `honka fetch haiku` loads the corpus",
    licence="Public domain",
    credit="Model-transcribed from memory; not for citation",
)


def starter_haiku() -> Iterator[tuple[CorpusInfo, list[Record]]]:
    with Path(__file__).with_suffix(".tsv").open(encoding="utf-8", newline="") as table:
        rows = enumerate(csv.DictReader(table, delimiter="\t"), 1)
        yield _INFO, [Record(row["text"], str(n), "haiku", row["kana"], poet=row["poet"]) for n, row in rows]
