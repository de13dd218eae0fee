"""The words that ship with honka for haiku: kigo, haikai's own readings, and compounds from JMdict."""

import lzma
from bisect import bisect_left
from collections import defaultdict
from collections.abc import Iterable, Iterator
from functools import cache
from pathlib import Path

from honka.text.lexicon.spelling import modern_noun
from honka.text.reader.haiku.entry import HAS_KANJI, Entry, entry_like
from honka.text.script.kana import hiragana, katakana
from honka.text.script.normalise import fold
from honka.text.word_lists import table

COMPOUNDS = Path(__file__).parents[2] / "data" / "compounds.tsv.xz"
NEVER_READ = "never"

Row = tuple[str, str, str]
"""A reading, its word class, and the list or rank that it has there."""


class WordList:
    """Words by spelling. `lines` are sorted, with a tab after the spelling, and are parsed when asked for."""

    def __init__(self, rows: Iterable[tuple[str, str, str, str]], lines: list[str] | None = None) -> None:
        self._rows: dict[str, list[Row]] = defaultdict(list)
        for spelling, *row in rows:
            self._rows[spelling].append((row[0], row[1], row[2]))
        self._lines = lines or []
        self._sorted = sorted([*self._rows, *self._lines])

    def starts_with(self, prefix: str) -> bool:
        at = bisect_left(self._sorted, prefix)
        return at < len(self._sorted) and self._sorted[at].startswith(prefix)

    def rows(self, spelling: str) -> list[Row]:
        at = bisect_left(self._lines, spelling + "\t")
        line = self._lines[at].split("\t") if at < len(self._lines) else [""]
        more = _compound_rows(line[1], spelling) if line[0] == spelling else ()
        return [*self._rows.get(spelling, ()), *more]


def _compound_rows(readings: str, spelling: str) -> Iterator[Row]:
    """A reading ends in C if it is Chinese, and in + if it is common. A loan word's is left out."""
    for index, marked in enumerate(readings.split(" ")):
        kana = marked.rstrip("C+")
        source = "common compound" if "+" in marked else "other reading" if index else "compound"
        yield kana or hiragana(spelling), "漢語" if "C" in marked else "和語" if kana else "外来語", source


def folded(spelling: str) -> str:
    """As the reader looks words up: in modern kanji, with 々 written out."""
    chars = ""
    for char in spelling:
        chars += chars[-1:] if char == "々" else char if "ァ" <= char <= "ー" else fold(char)
    return chars


@cache
def shipped_words() -> WordList:
    lines = lzma.decompress(COMPOUNDS.read_bytes()).decode().splitlines() if COMPOUNDS.exists() else []
    return WordList(listed_rows(), lines)


def listed_rows() -> Iterator[tuple[str, str, str, str]]:
    for spellings, kana, word_class, rank in table("haiku_words"):
        for spelling in spellings.split():
            yield folded(spelling), kana, word_class, rank or "listed"
    for word, kana, season, _, variants, inflects in table("kigo"):
        word_class = {"verb": "動詞連体", "adjective": "形容詞終止"}.get(inflects, "和語")
        for spelling in (word, *variants.split()):
            if _may_be_read(spelling, kana):
                yield folded(spelling), kana, word_class, "kigo"
        if len(kana) > 3 and season != "雑" and "の" not in word and not inflects:
            yield kana, kana, word_class, "kigo in kana"
    for kana, spelling, _ in table("utamakura"):
        if len(spelling) > 1:
            yield folded(spelling), modern_noun(spelling, kana), "地名", "utamakura"


def _may_be_read(spelling: str, kana: str) -> bool:
    """A variant of a kigo may be another word, or another form of it."""
    if not HAS_KANJI.search(spelling):
        return hiragana(spelling) == kana or (spelling != katakana(spelling) and len(spelling) == len(kana))
    return bool(HAS_KANJI.match(spelling[-1])) or spelling[-1].translate(_SAID) == kana[-1].translate(_SAID)


_SAID = str.maketrans("はひふへほゐゑをぢづ", "わいうえおいえおじず")


def with_listed(entries: list[Entry], rows: list[Row], spelling: str) -> list[Entry]:
    """The dictionary's words, marked where a list has them too, and the listed words that it lacks."""
    for kana, word_class, source in rows:
        listed = entry_like(word_class, kana, spelling, source, "unlisted in UniDic")
        same = [entry for entry in entries if entry.kana == kana]
        if source == NEVER_READ:
            entries = [entry for entry in entries if entry not in same]
            continue
        entries = [
            entry.with_traits((source,)) if entry in same and source not in entry.traits else entry
            for entry in entries
        ]
        if not any(entry.word_class == listed.word_class or _are_nouns(entry, listed) for entry in same):
            entries.append(listed)
    return entries


def _are_nouns(entry: Entry, listed: Entry) -> bool:
    return entry.pos == listed.pos == "名詞"
