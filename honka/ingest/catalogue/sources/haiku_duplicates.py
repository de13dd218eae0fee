"""Leaving out a haiku that an earlier source has, in whatever spelling."""

from functools import cache

from rapidfuzz.distance import Levenshtein

from honka.ingest.record import Record
from honka.text.edit_index import EditIndex
from honka.text.lexicon.lexicon import Lexicon
from honka.text.morae import pronounce
from honka.text.reader.reader import read
from honka.text.script.kana import key_of
from honka.text.script.normalise import normalise

_RESPELT_CHARACTERS = 4


def without_duplicates(sources: dict[str, list[Record]]) -> dict[str, list[Record]]:
    """The same sources, with only the first of each set of duplicates."""
    named = [(name, record) for name, records in sources.items() for record in records]
    texts = [record.text or "" for _, record in named]
    spellings = [key_of(normalise(text).chars) for text in texts]
    lexicon = Lexicon()

    @cache
    def sound(index: int) -> str:
        return key_of("".join(map(pronounce, read(texts[index], lexicon, "haiku").words)))

    duplicates = set()
    for later, earlier, distance in EditIndex(spellings, _RESPELT_CHARACTERS).pairs(spellings).tolist():
        if earlier < later and later not in duplicates:
            # Shiki's numbered drafts may differ in one kana. Between editions, that is a misreading.
            slack = 0 if named[later][1].number else 1
            if not distance or Levenshtein.distance(sound(later), sound(earlier)) <= slack:
                duplicates.add(later)
    distinct: dict[str, list[Record]] = {name: [] for name in sources}
    for index, (name, record) in enumerate(named):
        if index not in duplicates:
            distinct[name].append(record)
    return distinct
