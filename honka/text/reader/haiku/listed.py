"""The words that ship with honka for haiku: kigo, haikai's own readings, and compounds from JMdict."""

import lzma
from bisect import bisect_left
from collections import defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import replace
from pathlib import Path

from honka.text.lexicon.spelling import modern_noun
from honka.text.lexicon.unidic_file import unidic
from honka.text.reader.haiku.entry import CLASS, HAS_KANJI, Entry, entry_like
from honka.text.script.kana import hiragana, katakana, unvoiced
from honka.text.script.normalise import fold
from honka.text.word_lists import table

COMPOUNDS = Path(__file__).parents[2] / "data" / "compounds.tsv.xz"
NEVER_READ, _PLACE = "never", "utamakura"
_ONE_MORE_KANJI, _COMMON = 2500, 6000

Row = tuple[str, str, str]
"""A reading, its word class, and the list or rank that it has there."""


class WordList:
    """Words by spelling. `lines` are sorted, with a tab after the spelling, and are parsed when asked for."""

    def __init__(
        self,
        rows: Iterable[tuple[str, str, str, str]],
        lines: list[str] | None = None,
        own: Iterable[tuple[str, str]] = (),
    ) -> None:
        self._rows: dict[str, list[Row]] = defaultdict(list)
        for spelling, *row in rows:
            self._rows[spelling].append((row[0], row[1], row[2]))
        self._lines = lines or []
        self.own = frozenset(own)
        """The spelling and reading of each of a user's words."""
        self._sorted = sorted([*self._rows, *self._lines])
        self._openings = {each[:2] for each in self._sorted}
        """Most of what is asked for can be ruled out by these, with no search."""

    def starts_with(self, prefix: str) -> bool:
        if len(prefix) > 1 and prefix[:2] not in self._openings:
            return False
        at = bisect_left(self._sorted, prefix)
        return at < len(self._sorted) and self._sorted[at].startswith(prefix)

    def rows(self, spelling: str) -> list[Row]:
        if len(spelling) > 1 and spelling[:2] not in self._openings:
            return []
        at = bisect_left(self._lines, spelling + "\t")
        line = self._lines[at].split("\t") if at < len(self._lines) else [""]
        more = _compound_rows(line[1], spelling) if line[0] == spelling else ()
        # Places are listed in historical kana. Respelling them all would slow the first reading.
        own = (
            (modern_noun(hiragana(spelling), kana) if source == _PLACE else kana, word_class, source)
            for kana, word_class, source in self._rows.get(spelling, ())
        )
        return [*own, *more]


def _compound_rows(readings: str, spelling: str) -> Iterator[Row]:
    """A reading ends in C if it is Chinese, + if it is common and R if it is a ruby. A loan word has none."""
    for index, marked in enumerate(readings.split(" ")):
        kana = marked.rstrip("C+R")
        source = "common compound" if "+" in marked else "other reading" if index else "compound"
        source = "ruby of a corpus" if "R" in marked else source
        yield kana or hiragana(spelling), "漢語" if "C" in marked else "和語" if kana else "外来語", source


def folded(spelling: str) -> str:
    """As the reader looks words up: in modern kanji, with 々 written out."""
    chars = ""
    for char in spelling:
        chars += chars[-1:] if char == "々" else char if "ぁ" <= char <= "ヺ" or char == "ー" else fold(char)
    return chars


def shipped_words(own: Iterable[tuple[str, str]] = ()) -> WordList:
    lines = lzma.decompress(COMPOUNDS.read_bytes()).decode().splitlines()
    rows = list(own_rows(own))
    return WordList([*listed_rows(), *rows], lines, [row[:2] for row in rows])


def listed_rows() -> Iterator[tuple[str, str, str, str]]:
    for spellings, kana, word_class, rank in table("haiku_words"):
        for spelling in spellings.split():
            yield folded(spelling), kana, word_class, rank or "listed"
    for word, kana, season, _, variants, inflects in table("kigo"):
        word_class = {"verb": "動詞連体", "adjective": "形容詞終止"}.get(inflects, "和語")
        for spelling in (word, *variants.split()):
            if _may_be_read(spelling, kana):
                yield folded(spelling), kana, word_class, "listed" if season == "雑" else "kigo"
        if len(kana) > 3 and season != "雑" and "の" not in word and not inflects:
            yield kana, kana, word_class, "kigo in kana"
    places = [(spelling, kana) for kana, spelling, _ in table("utamakura")]
    places += [(spelling, kana) for spellings, kana in table("places") for spelling in spellings.split()]
    for spelling, kana in places:
        if len(spelling) > 1:
            yield folded(spelling), kana, "地名", _PLACE


def _may_be_read(spelling: str, kana: str) -> bool:
    """A variant of a kigo may be another word, or another form of it."""
    if not HAS_KANJI.search(spelling):
        return hiragana(spelling) == kana or (spelling != katakana(spelling) and len(spelling) == len(kana))
    return bool(HAS_KANJI.match(spelling[-1])) or spelling[-1].translate(_SAID) == kana[-1].translate(_SAID)


_SAID = str.maketrans("はひふへほゐゑをぢづ", "わいうえおいえおじず")


def with_listed(entries: list[Entry], rows: list[Row], spelling: str) -> list[Entry]:
    """The dictionary's words, marked where a list has them too, and the listed words that it lacks."""
    for kana, word_class, source in sorted(rows, key=lambda row: (row[2] == NEVER_READ, not row[1])):
        word_class = word_class or ("" if HAS_KANJI.search(spelling) else "和語")
        listed = entry_like(word_class or "和語", kana, spelling, source, "unlisted in UniDic")
        listed.cost = min(listed.cost, _cost_by_its_parts(spelling))
        same = [
            entry
            for entry in entries
            if entry.kana == kana and (not word_class or _is_like(entry, listed) or source == NEVER_READ)
        ]
        if source == NEVER_READ:
            entries = [entry for entry in entries if entry not in same]
        elif same:
            entries = [
                entry.with_traits((source,)) if entry in same and source not in entry.traits else entry
                for entry in entries
            ]
        else:
            entries = [*entries, listed]
    usual = {unvoiced(kana) for kana, _, source in rows if source == "usual"}
    if usual and not HAS_KANJI.search(spelling):
        return [
            replace(each, cost=min(each.cost, _COMMON)) if "usual" in each.traits else each
            for each in entries
        ]
    return _ranked(entries, usual) if usual else entries


def _ranked(entries: list[Entry], usual: set[str]) -> list[Entry]:
    """UniDic's costs are those of prose, where 行く is いく. A usual reading costs no more than another."""
    least: dict[int, int] = {}
    for entry in entries:
        least[entry.word_class] = min(entry.cost, least.get(entry.word_class, entry.cost))
    return [
        replace(entry, cost=least[entry.word_class])
        if unvoiced(entry.kana) in usual
        else entry.with_traits(("unusual",))
        for entry in entries
    ]


def _cost_by_its_parts(spelling: str) -> int:
    """学校 is so common that 小学校 must cost little too, or 小 would be read apart, as こ."""
    parts = (spelling[1:], spelling[:-1]) if len(spelling) > 2 else ()
    return (
        min((token.cost for part in parts for token in unidic().spelt(part)), default=10**6) + _ONE_MORE_KANJI
    )


def _is_like(entry: Entry, listed: Entry) -> bool:
    is_noun = entry.pos == listed.pos == "名詞" and entry.word_class != CLASS["連濁"]
    return is_noun or entry.word_class == listed.word_class


def own_rows(words: Iterable[tuple[str, str]]) -> Iterator[tuple[str, str, str, str]]:
    """A user's words, whose readings may be in either kana."""
    for spelling, kana in words:
        if HAS_KANJI.search(spelling):
            yield folded(spelling), modern_noun(hiragana(folded(spelling)), kana), "", "usual"
        elif hiragana(spelling) == kana:
            yield spelling, kana, "和語", "listed"
