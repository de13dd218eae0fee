"""Haiku by Shiki, by Bashō and from Aozora Bunko, each poem once."""

import csv
from collections.abc import Iterator
from itertools import chain

from honka.ingest.catalogue import pinned
from honka.ingest.catalogue.sources.aozora_works import works
from honka.ingest.catalogue.sources.described import described, rows_of
from honka.ingest.record import Record
from honka.text.script.normalise import is_japanese

CORPORA = described("shiki", "basho", "aozora-haiku")
_AOZORA = ("haiku-collections", "haiku-modernist", "haiku-essays")
FILES = ("shiki", "basho", *_AOZORA)

_SEASON_IN_NUMBER = {"春": "spring", "夏": "summer", "秋": "autumn", "冬": "winter", "新年": "new-year"}
_YEAR_BEFORE_MEIJI = 1867


def records(corpus: str) -> list[Record]:
    duplicates = {start + end for start, ends in rows_of("haiku_duplicates") for end in ends.split()}
    return [record for record in as_published(corpus) if record.place not in duplicates]


def as_published(corpus: str) -> Iterator[Record]:
    if corpus == "aozora-haiku":
        return chain.from_iterable(map(aozora_haiku, _AOZORA))
    return _shiki() if corpus == "shiki" else _basho()


def aozora_haiku(group: str) -> Iterator[Record]:
    """Without the headnotes, which stand in 【】."""
    return (record for record in works(group, "haiku", {}) if not (record.text or "").startswith("【"))


def _shiki() -> Iterator[Record]:
    for row in csv.DictReader(pinned.text("shiki").splitlines()):
        number = f"{_SEASON_IN_NUMBER.get(row['季節'], 'misc')}-{row['番号']}"
        if is_japanese(row["俳句"]):
            yield Record(
                row["俳句"],
                number=number,
                form="haiku",
                poet="正岡子規",
                book=row["分類"] or None,
                year=_YEAR_BEFORE_MEIJI + int(row["年代"]) if row["年代"].isdigit() else None,
                kigo=row["季語"] if row["季節"] in _SEASON_IN_NUMBER else None,
                season=row["季節"],
                place=f"shiki:{number}",
            )


def _basho() -> Iterator[Record]:
    [path] = pinned.files("basho")
    for number, line in enumerate(path.read_text(encoding="utf-16").splitlines(), 1):
        if line.strip():
            yield Record(line.strip(), form="haiku", poet="松尾芭蕉", place=f"basho, line {number}")
