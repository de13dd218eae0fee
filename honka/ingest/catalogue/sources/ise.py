"""The Tales of Ise."""

import json
from collections import Counter

from honka.ingest.catalogue import pinned
from honka.ingest.catalogue.sources.described import described
from honka.ingest.catalogue.sources.units import unit_record
from honka.ingest.record import Record

CORPORA = described("ise")
FILES = ("ise",)


def records(corpus: str) -> list[Record]:
    found = []
    seen: Counter[str] = Counter()
    for episode in json.loads(pinned.text("ise")):
        for unit in episode["paragraph"]:
            number = f"{episode['dan']}.{unit['id']}"
            seen[number] += 1
            number += "b" * (seen[number] - 1)  # the source gives 117.3 twice
            book = f"{episode['dan']}段 {episode['title']}"
            found.append(unit_record(unit, number, book, f"{corpus}:{number}"))
    return found
