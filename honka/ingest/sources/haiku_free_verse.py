"""Free-verse haiku. They follow none of the rules, so `honka fetch haiku` leaves them out."""

from honka.ingest.record import Record
from honka.ingest.sources.described import described
from honka.ingest.sources.haiku import aozora_haiku

CORPORA = described("free-verse")
FILES = ("haiku-free-verse",)


def records(corpus: str) -> list[Record]:
    return list({record.text: record for record in aozora_haiku("haiku-free-verse")}.values())
