"""The first eight imperial anthologies."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from functools import lru_cache
from pathlib import Path

from honka.ingest.catalogue import pinned
from honka.ingest.catalogue.sources import metre_repair, tagged
from honka.ingest.catalogue.sources.books import books, divisions
from honka.ingest.catalogue.sources.described import described
from honka.ingest.catalogue.sources.facts import facts
from honka.ingest.catalogue.sources.mends import mended, shipped_mends, status_of
from honka.ingest.record import Record, Variant
from honka.text.reading import Word

CORPORA = described("kokin", "gosen", "shui", "goshui", "kinyo", "shika", "senzai", "shinkokin")
FILES = ("hachidaishu", "kokin-tei", "kaneko")


def records(corpus: str) -> list[Record]:
    poems, readings = _tagged(*pinned.files("hachidaishu"))
    found = [_record(poem, readings) for poem in poems if _corpus(poem) == corpus]
    if corpus != "kokin":
        return found

    from honka.ingest.catalogue.sources import collation, kokin

    return list(kokin.completed(found, collation.Spellings(word for poem in poems for word in poem.words)))


def unmended() -> dict[str, tuple[Word, ...]]:
    """The words of each poem, by its id, before any are supplied from another edition."""
    poems, _ = _tagged(*pinned.files("hachidaishu"))
    return {f"{_corpus(poem)}:{poem.number}": poem.words for poem in poems if _corpus(poem) != "kokin"}


def _record(poem: tagged.TaggedPoem, readings: Mapping[str, Sequence[Word]]) -> Record:
    corpus, number = _corpus(poem), str(poem.number)
    words = mended(poem.words, shipped_mends().get(f"{corpus}:{number}", ()), readings)
    text, given = ("".join(word.surface for word in each) for each in (words, poem.words))
    as_given = Variant(given, "".join(word.kana for word in poem.words), witness=tagged.WITNESS)
    kana = "".join(word.kana for word in words)
    known = facts(corpus).get(number)
    return Record(
        text=text,
        number=number,
        kana=kana,
        words=words,
        poet=known.poet if known else None,
        book=books(corpus).get(number),
        division=divisions(corpus).get(number),
        reply_to=known.reply_to if known else None,
        text_status="mended" if text != given else status_of(kana),
        variants=poem.variants if text == given else (*poem.variants, as_given),
        place=f"{corpus}:{number}",
    )


def _corpus(poem: tagged.TaggedPoem) -> str:
    return CORPORA[poem.anthology - 1].name


@lru_cache(maxsize=1)
def _tagged(path: Path) -> tuple[list[tagged.TaggedPoem], dict[str, list[Word]]]:
    """One file holds all eight. With their poems come the readings of each spelling."""
    poems = list(tagged.parse(path.read_text(encoding="utf-8")))
    readings = metre_repair.other_readings(word for poem in poems for word in poem.words)
    return [replace(poem, words=metre_repair.repaired(poem.words, readings)) for poem in poems], readings
