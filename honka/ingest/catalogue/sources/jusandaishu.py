"""The later thirteen imperial anthologies. Their source has no voicing or lines: the reader finds both."""

from honka.ingest.catalogue.sources import shoho
from honka.ingest.catalogue.sources.books import books
from honka.ingest.catalogue.sources.described import described
from honka.ingest.catalogue.sources.facts import facts
from honka.ingest.catalogue.sources.mends import status_of
from honka.ingest.record import Record

CORPORA = described(
    *("shinchokusen", "shokugosen", "shokukokin", "shokushui", "shingosen", "gyokuyo", "shokusenzai"),
    *("shokugoshui", "fuga", "shinsenzai", "shinshui", "shingoshui", "shinshokukokin"),
)
FILES = ("shoho",)


def records(corpus: str) -> list[Record]:
    rows, found = shoho.rows(), []
    for number, poem in facts(corpus).items():
        assert poem.nijl_row is not None
        text, variants = shoho.poem_of(rows[poem.nijl_row])
        record = Record(
            text,
            number,
            poet=poem.poet,
            book=books(corpus).get(number),
            text_status=status_of(text),
            variants=variants,
            unvoiced=True,
            place=f"{corpus}:{number}",
        )
        found.append(record)
    return found
