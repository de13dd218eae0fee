"""The Hyakunin Isshu."""

import csv
import json

from honka.ingest.catalogue import pinned
from honka.ingest.catalogue.sources.described import described
from honka.ingest.record import Record

CORPORA = described("hyakunin")
FILES = ("hyakunin",)


def records(corpus: str) -> list[Record]:
    return [
        Record(
            text="".join(row["waka_original"].split()),
            number=row["id"],
            kana=row["waka_kana"],
            poet=row["poet_jp"],
            book=f"{row['source_anthology']} {row['source_book']}".strip(),
            place=f"{corpus}:{row['id']}",
        )
        for row in csv.DictReader(pinned.text("hyakunin").splitlines())
    ]


def held_out_translations() -> dict[str, str]:
    """Modern translations by poem number. They are a test set: never store, index or train on them."""
    cards = json.loads(pinned.text("hyakunin-translations"))["karuta_list"]
    return {str(card["no"]): card["translation"] for card in cards}
