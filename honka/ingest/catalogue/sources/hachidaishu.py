"""The first eight imperial anthologies."""

from dataclasses import replace
from functools import lru_cache
from pathlib import Path

from honka.ingest.catalogue import pinned
from honka.ingest.catalogue.sources import metre_repair, tagged
from honka.ingest.catalogue.sources.books import books
from honka.ingest.catalogue.sources.described import described
from honka.ingest.catalogue.sources.facts import facts
from honka.ingest.record import Record

CORPORA = described("kokin", "gosen", "shui", "goshui", "kinyo", "shika", "senzai", "shinkokin")
FILES = ("hachidaishu", "kokin-tei", "kaneko")


def records(corpus: str) -> list[Record]:
    anthology = [info.name for info in CORPORA].index(corpus) + 1
    poems = _tagged(*pinned.files("hachidaishu"))
    found = [_record(poem, corpus) for poem in poems if poem.anthology == anthology]
    if corpus != "kokin":
        return found

    from honka.ingest.catalogue.sources import collation, kokin

    return list(kokin.completed(found, collation.Spellings(word for poem in poems for word in poem.words)))


def _record(poem: tagged.TaggedPoem, corpus: str) -> Record:
    known = facts(corpus).get(str(poem.number))
    return Record(
        text="".join(word.surface for word in poem.words),
        number=str(poem.number),
        kana="".join(word.kana for word in poem.words),
        words=poem.words,
        poet=known.poet if known else None,
        book=books(corpus).get(str(poem.number)),
        variants=poem.variants,
        place=f"{corpus}:{poem.number}",
    )


@lru_cache(maxsize=1)
def _tagged(path: Path) -> list[tagged.TaggedPoem]:
    """One file holds all eight."""
    poems = list(tagged.parse(path.read_text(encoding="utf-8")))
    readings = metre_repair.other_readings(word for poem in poems for word in poem.words)
    return [replace(poem, words=metre_repair.repaired(poem.words, readings)) for poem in poems]
