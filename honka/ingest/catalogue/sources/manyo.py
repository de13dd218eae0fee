"""The Man'yōshū, as kana with its man'yōgana. The source names no poets."""

from collections.abc import Iterator

from honka.ingest.catalogue import pinned
from honka.ingest.catalogue.sources import oncoj
from honka.ingest.catalogue.sources.described import described
from honka.ingest.record import Record

CORPORA = described("manyo")
FILES = ("manyo",)


def records(corpus: str) -> list[Record]:
    return [
        Record(
            text=" ".join(text.lines),
            number=text.number,
            kana=" ".join(text.lines),
            book=f"巻{text.book}",
            original=" ".join(text.manyogana),
            place=f"{corpus}:{text.number}",
        )
        for text in texts()
    ]


def texts() -> Iterator[oncoj.OncojText]:
    for path in pinned.files("manyo"):
        yield from oncoj.parse(path.read_text(encoding="utf-8"))
