"""The Tosa Diary."""

import json

from honka.ingest.catalogue import pinned
from honka.ingest.catalogue.sources.described import described
from honka.ingest.catalogue.sources.units import unit_record
from honka.ingest.record import Record

CORPORA = described("tosa")
FILES = ("tosa",)


def records(corpus: str) -> list[Record]:
    [diary] = json.loads(pinned.text("tosa"))
    return [unit_record(unit, str(unit["id"]), None, f"{corpus}:{unit['id']}") for unit in diary["paragraph"]]
