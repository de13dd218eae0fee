"""The Tale of Genji: three tables joined on `LineId`, in which a poem is a row that holds `<BR>`."""

import csv
import html
import re

from honka.ingest.catalogue import pinned
from honka.ingest.catalogue.sources.described import described, rows_of
from honka.ingest.record import Record
from honka.text.script.romaji import historical_kana

CORPORA = described("genji")
FILES = ("genji-text", "genji-romaji", "genji-translation")

_TAG_OR_INDENT = re.compile(r"<[^>]*>|\s")
_QUOTES_AND_STOPS = re.compile(r"[「」『』、。]")


def records(corpus: str) -> list[Record]:
    texts, romanised, translations = map(_rows, FILES)
    chapters = [title for (title,) in rows_of("genji_chapters")]
    found = []
    for number, marked_up in texts.items():
        is_poem = "<BR>" in marked_up
        text = _TAG_OR_INDENT.sub("", marked_up)
        if not text:
            continue
        translation = _TAG_OR_INDENT.sub("", translations[number])
        found.append(
            Record(
                text=_QUOTES_AND_STOPS.sub("", text) if is_poem else text,
                number=number,
                form="waka" if is_poem else "prose",
                kana=historical_kana(re.sub("<[^>]*>", " ", romanised[number])),
                book=chapters[int(number[:2]) - 1],
                translation=(translation.strip("「」") if is_poem else translation) or None,
                place=f"{corpus}:{number}",
            )
        )
    return found


def _rows(group: str) -> dict[str, str]:
    rows: dict[str, str] = {}
    for path in pinned.files(group):
        with path.open(encoding="utf-8-sig", newline="") as table:
            rows |= {row["LineId"]: html.unescape(row["Text"]) for row in csv.DictReader(table)}
    return rows
