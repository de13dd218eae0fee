"""The words that ship with honka, as pages that are added to the counts from the corpora."""

import gzip
from collections import defaultdict
from functools import cache
from pathlib import Path

from honka.text.inflection import endings
from honka.text.lexicon.learning import count_listed
from honka.text.lexicon.pages import SPELLINGS, STEMS, Fetch, Page, Pages, page_name
from honka.text.morae import modern
from honka.text.reading import Word
from honka.text.script.kana import key_of
from honka.text.script.normalise import fold
from honka.text.word_lists import table

CORE = Path(__file__).parents[1] / "data" / "core.tsv.gz"
PROSE_SPELLINGS = CORE.with_name("prose_spellings.tsv.gz")


class _ListedPages(Pages):
    """Counting a whole list would double the time of a first reading, so each page is made when asked for."""

    def __init__(self, words: list[Word]) -> None:
        super().__init__([])
        self._words: dict[str, list[Word]] = defaultdict(list)
        for word in words:
            surface = (
                "".join(map(fold, word.surface[:3])) if "々" not in word.surface else word.surface[0] * 2
            )
            spellings = {
                surface,
                modern(surface),
                word.kana,
                modern(word.kana),
                modern(word.kana[:2], verb=True),
            }
            spellings |= {each[0] + "う" for each in spellings if each[1:2] == "お"}
            kinds, sizes = ((SPELLINGS, STEMS), (1, 2)) if endings(word.pos) else ((SPELLINGS,), (2,))
            for name in {
                page_name(kind, key_of(each[:size])) for each in spellings for kind in kinds for size in sizes
            }:
                self._words[name].append(word)

    def get(self, name: str, fetch: Fetch | None) -> list[Page]:
        if name not in self._words:
            return []
        if name not in self._parsed:
            self._parsed[name] = [count_listed(self._words[name]).pages[name]]
        return self._parsed[name]


@cache
def listed_words() -> Pages:
    """Classical words and places that the dictionary lacks."""
    places = [Word(surface, kana) for surfaces, kana in table("places") for surface in surfaces.split()]
    return _ListedPages(_words_in("words") + [Word(row[1], row[0]) for row in table("utamakura")] + places)


@cache
def prose_words() -> tuple[Pages, ...]:
    """Names, Chinese loans and the spellings of prose, which would mislead the reading of a waka."""
    return _ListedPages(_words_in("prose_words")), _pages_in(PROSE_SPELLINGS)


def _words_in(name: str) -> list[Word]:
    return [
        Word(surface, kana, surfaces.split()[0], pos)
        for surfaces, kana, pos in table(name)
        for surface in surfaces.split()
    ]


@cache
def core_words() -> Pages:
    """The commoner words of the Hachidaishū and their pairs, for use until it is loaded."""
    return _pages_in(CORE)


def _pages_in(path: Path) -> Pages:
    lines = gzip.decompress(path.read_bytes()).decode().splitlines()
    return Pages((name, page) for name, _, page in (line.partition("\t") for line in lines))
