"""The historical kana that only the Hachidaishū gives for words of the haiku corpus.

Run as a module, it prints `haiku_old_spellings.tsv`, so that haiku read alike with no waka loaded.
"""

from collections.abc import Iterator

from honka.ingest.catalogue.offers import read_source
from honka.ingest.load.readings import read_record
from honka.text.lexicon.dictionary import Morpheme
from honka.text.lexicon.lexicon import Lexicon
from honka.text.lexicon.unidic_entries import historical_kana
from honka.text.reader.haiku.entry import HAS_KANJI
from honka.text.reading import Reading
from honka.text.script.kana import key_of
from honka.text.script.normalise import normalise

_HEADER = """\
# Words of haiku, their modern kana, and the historical kana that the Hachidaishū shows and no rule gives.
# By python -m honka.ingest.catalogue.derive_old_spellings."""


def old_spellings() -> Iterator[tuple[str, str, str]]:
    plain = Lexicon()
    taught = Lexicon.learnt_from(_readings("hachidaishu", plain))
    words = {word for reading in _readings("haiku", taught) for word in reading.words}
    for word in words:
        chars = normalise(word.surface).chars
        if word.modern and HAS_KANJI.search(chars):
            native = Morpheme(chars, word.modern, "", word.pos, "", "", "和", 0)
            known, guessed = (historical_kana(native, word.modern, each) for each in (taught, plain))
            # The last kana may have been changed by the word's conjugation.
            if key_of(known) != key_of(guessed) and word.kana[:-1] == known[:-1]:
                yield chars, word.modern, word.kana


def _readings(source: str, lexicon: Lexicon) -> Iterator[Reading]:
    return (read_record(record, lexicon) for _, records in read_source(source) for record in records)


if __name__ == "__main__":
    rows = {row[:2]: row for row in sorted(old_spellings())}
    print(_HEADER, *map("\t".join, rows.values()), sep="\n")
