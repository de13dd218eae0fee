"""Which haiku an earlier source has, in whatever spelling. Run as a module, it prints `haiku_duplicates.tsv`.

The table ships, so that the numbers of the other haiku do not shift whenever the reader changes.
"""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from functools import cache

from rapidfuzz.distance import Levenshtein

from honka.ingest.catalogue.sources import haiku
from honka.ingest.record import Record
from honka.text.edit_index import EditIndex
from honka.text.lexicon.lexicon import Lexicon
from honka.text.morae import pronounce
from honka.text.reader.reader import read
from honka.text.script.kana import key_of
from honka.text.script.normalise import normalise

_RESPELT_CHARACTERS = 4
_HEADER = """\
# The haiku that repeat an earlier one: how their places begin, and how each ends.
# By python -m honka.ingest.catalogue.derive_duplicates."""


def duplicates_in(records: list[Record]) -> list[Record]:
    """All but the first of each set of duplicates."""
    texts = [record.text or "" for record in records]
    spellings = [key_of(normalise(text).chars) for text in texts]
    lexicon = Lexicon()

    @cache
    def sound(index: int) -> str:
        return key_of("".join(map(pronounce, read(texts[index], lexicon, "haiku").words)))

    duplicates = set()
    for later, earlier, distance in EditIndex(spellings, _RESPELT_CHARACTERS).pairs(spellings).tolist():
        if earlier < later and later not in duplicates:
            # Shiki's numbered drafts may differ in one kana. Between editions, that is a misreading.
            slack = 0 if records[later].number else 1
            if not distance or Levenshtein.distance(sound(later), sound(earlier)) <= slack:
                duplicates.add(later)
    return [records[index] for index in sorted(duplicates)]


def _rows(records: Iterable[Record]) -> Iterator[str]:
    numbers = defaultdict(list)
    for record in records:
        start = record.place.rstrip("0123456789")
        numbers[start].append(record.place.removeprefix(start))
    return (f"{start}\t{' '.join(ends)}" for start, ends in numbers.items())


if __name__ == "__main__":
    published = [record for info in haiku.CORPORA for record in haiku.as_published(info.name)]
    print(_HEADER, *_rows(duplicates_in(published)), sep="\n")
