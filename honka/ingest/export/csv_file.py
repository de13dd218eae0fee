"""CSV for spreadsheets."""

import json
from collections.abc import Iterable, Iterator, Sequence
from typing import IO, Any

from honka.ingest.export.details import exported_details
from honka.ingest.formats.values import DETAIL_FIELDS, HEADERS
from honka.ingest.load.entries import Entry, kana_in_lines
from honka.ingest.record import CorpusInfo
from honka.tables.header import EXTRA, HeaderNames
from honka.tables.writing.csv_file import write_rows

_OF_CORPUS = ("title", "year", "edition", "licence", "credit")
# There is no column of bare numbers, since Excel would turn 3-12 into a date and 0101 into 101.
_HEADER = (
    "id",
    "text",
    "kana",
    "kana_guessed",
    "form",
    *DETAIL_FIELDS,
    "variants",
    *(f"corpus_{name}" for name in _OF_CORPUS),
)


def write_csv(info: CorpusInfo, entries: Iterable[Entry], stream: IO[bytes]) -> None:
    write_rows(_rows(info, list(entries)), stream)


def _rows(info: CorpusInfo, entries: Sequence[Entry]) -> Iterator[list[Any]]:
    """The header and each text. The first text's row also describes the corpus."""
    own = list(dict.fromkeys(header for entry in entries for header in entry.extra))
    names = HeaderNames(HEADERS, {})
    yield [
        *_HEADER,
        *(EXTRA + header if names.match([header]) or header.startswith(EXTRA) else header for header in own),
    ]
    of_corpus = [getattr(info, name) for name in _OF_CORPUS]
    for entry in entries:
        wording = entry.wording
        variants = [
            {"line": each.line, "text": each.text, "kana": each.kana, "witness": each.witness}
            for each in entry.variants
        ]
        details = exported_details(entry)
        details["reply_to"] = details["reply_to"] and f"{info.name}:{details['reply_to']}"
        yield [
            f"{info.name}:{entry.number}",
            wording.text,
            kana_in_lines(wording),
            "false" if wording.kana_given else "true",
            wording.form,
            *details.values(),
            json.dumps(variants, ensure_ascii=False) if variants else None,
            *of_corpus,
            *map(entry.extra.get, own),
        ]
        of_corpus = [None] * len(_OF_CORPUS)
