"""Modern prose in historical kana."""

from honka.ingest.catalogue.sources.aozora_works import works
from honka.ingest.catalogue.sources.described import described
from honka.ingest.record import Record

CORPORA = described("old-prose")
FILES = ("old-prose",)


def records(corpus: str) -> list[Record]:
    return list(works("old-prose", "prose", {}))
