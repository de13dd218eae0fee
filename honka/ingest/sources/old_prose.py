"""Modern prose in historical kana."""

from honka.ingest.record import Record
from honka.ingest.sources.aozora_works import works
from honka.ingest.sources.described import described

CORPORA = described("old-prose")
FILES = ("old-prose",)


def records(corpus: str) -> list[Record]:
    return list(works("old-prose", "prose", {}))
