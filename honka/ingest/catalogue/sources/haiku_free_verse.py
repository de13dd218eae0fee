"""Free-verse haiku. They follow none of the rules, so `honka fetch haiku` leaves them out."""

from honka.ingest.catalogue.sources.described import described
from honka.ingest.catalogue.sources.haiku import aozora_haiku
from honka.ingest.record import Record

CORPORA = described("free-verse")
FILES = ("haiku-free-verse",)


def records(corpus: str) -> list[Record]:
    return list({record.text: record for record in aozora_haiku("haiku-free-verse")}.values())
