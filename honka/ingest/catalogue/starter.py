"""The starter set: famous poems under their real ids, for tests and for a first use with no network.

A model wrote them out from memory. Each corpus gives way to the real text when that is fetched.
"""

import csv
from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import chain
from pathlib import Path

from honka.ingest.catalogue.offers import offers
from honka.ingest.catalogue.sources.described import described
from honka.ingest.catalogue.sources.haiku_starter import starter_haiku
from honka.ingest.load.corpora import stored_info
from honka.ingest.load.loader import load
from honka.ingest.record import CorpusInfo, Record
from honka.schema.statements import Connection


def load_starter(db: Connection) -> None:
    """A haiku command may have come first, and have fetched the haiku."""
    has_haiku = db.execute(
        "SELECT FROM corpus WHERE origin = 'catalogue' AND 'haiku' = ANY(aliases)"
    ).rowcount
    for info, records in chain(starter_waka(), () if has_haiku else starter_haiku()):
        stored = stored_info(db, info.name)
        if stored is None or stored.origin == "starter":
            load(db, info, records, replace=True)


def starter_waka() -> Iterator[tuple[CorpusInfo, list[Record]]]:
    records = defaultdict(list)
    with Path(__file__).with_suffix(".tsv").open(encoding="utf-8", newline="") as table:
        for row in csv.DictReader(table, delimiter="\t"):
            corpus, number = row["id"].split(":")
            records[corpus].append(Record(row["text"], number, kana=row["kana"], poet=row["poet"]))
    for info in described(*records):
        starter = replace(
            info,
            origin="starter",
            edition="Starter set only: famous poems, model-transcribed. `honka fetch` loads the real text",
            licence="Public domain",
            credit="Model-transcribed from memory; not for citation",
        )
        yield starter, records[info.name]


def superseded_starters(db: Connection, coming: Sequence[CorpusInfo]) -> list[str]:
    """Starter corpora that stand in for a group of these, such as the haiku, and for no corpus by name."""
    groups = {alias for info in coming for alias in info.aliases}
    names = {offer.info.name for offer in offers()}
    starters = db.execute("SELECT name, aliases FROM corpus WHERE origin = 'starter'")
    return [name for name, aliases in starters if name not in names and groups.intersection(aliases)]
