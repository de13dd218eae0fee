"""The Man'yōshū, as kana with its man'yōgana."""

from collections.abc import Iterator
from string import ascii_lowercase

from honka.ingest.catalogue import pinned
from honka.ingest.catalogue.sources import oncoj
from honka.ingest.catalogue.sources.books import divisions
from honka.ingest.catalogue.sources.described import described
from honka.ingest.catalogue.sources.facts import facts
from honka.ingest.catalogue.sources.oncoj_words import words_of
from honka.ingest.record import Record
from honka.text.script.kana import UNKNOWN

CORPORA = described("manyo")
FILES = ("manyo",)


def records(corpus: str) -> list[Record]:
    return [
        Record(
            text=" ".join(text.lines),
            number=text.number,
            kana=" ".join(text.lines),
            poet=_poet(text.number),
            book=f"巻{text.book}",
            division=divisions(corpus).get(text.number.rstrip(ascii_lowercase)),
            text_status="incomplete" if UNKNOWN in "".join(text.lines) else None,
            original=" ".join(text.manyogana),
            place=f"{corpus}:{text.number}",
            tags=words_of(text.tree, oncoj.heian_kana),
        )
        for text in texts()
    ]


def _poet(number: str) -> str | None:
    """The versions of a poem, 235a and 235b, have one poet."""
    known = facts("manyo").get(number.rstrip(ascii_lowercase))
    return known.poet if known else None


def texts() -> Iterator[oncoj.OncojText]:
    for path in pinned.files("manyo"):
        yield from oncoj.parse(path.read_text(encoding="utf-8"))
