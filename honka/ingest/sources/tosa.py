"""The Tosa Diary."""

import json

from honka.ingest import pinned
from honka.ingest.record import Record
from honka.ingest.sources.described import described
from honka.ingest.sources.units import unit_record

CORPORA = described("tosa")
FILES = ("tosa",)


def records(corpus: str) -> list[Record]:
    [diary] = json.loads(pinned.text("tosa"))
    return [unit_record(unit, str(unit["id"]), None, f"{corpus}:{unit['id']}") for unit in diary["paragraph"]]
