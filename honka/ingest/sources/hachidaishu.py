"""The first eight imperial anthologies."""

from functools import lru_cache
from pathlib import Path

from honka.ingest import pinned
from honka.ingest.record import Record
from honka.ingest.sources import kaneko, tagged
from honka.ingest.sources.described import described

CORPORA = described("kokin", "gosen", "shui", "goshui", "kinyo", "shika", "senzai", "shinkokin")
FILES = ("hachidaishu", "kokin-tei", "kaneko")


def records(corpus: str) -> list[Record]:
    anthology = [info.name for info in CORPORA].index(corpus) + 1
    poems = [poem for poem in _tagged(*pinned.files("hachidaishu")) if poem.anthology == anthology]
    translations = kaneko.translations(pinned.text("kaneko")) if corpus == "kokin" else {}
    return [
        Record(
            text="".join(word.surface for word in poem.words),
            number=str(poem.number),
            kana="".join(word.kana for word in poem.words),
            words=poem.words,
            variants=poem.variants,
            translation=translations.get(poem.number),
            place=f"{corpus}:{poem.number}",
        )
        for poem in poems
    ]


@lru_cache(maxsize=1)
def _tagged(path: Path) -> list[tagged.TaggedPoem]:
    """One file holds all eight."""
    return list(tagged.parse(path.read_text(encoding="utf-8")))
