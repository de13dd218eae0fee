"""Tanka collections of the Meiji to Shōwa eras."""

from honka.ingest.catalogue.sources.aozora_works import works
from honka.ingest.catalogue.sources.described import described, rows_of
from honka.ingest.record import Record

CORPORA = described("modern-tanka")
FILES = ("modern-tanka",)


def records(corpus: str) -> list[Record]:
    return list(works("modern-tanka", "waka", {work: int(year) for work, year in rows_of("modern_tanka")}))
