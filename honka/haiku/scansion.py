"""A haiku as it is counted: its words as pronounced, set in lines."""

from bisect import bisect_right
from collections.abc import Sequence
from dataclasses import dataclass, replace
from itertools import accumulate, pairwise

from honka.errors import HonkaError
from honka.haiku.kireji import kireji_in
from honka.text import morae
from honka.text.lexicon.grammar import is_bound
from honka.text.lexicon.lexicon import Lexicon
from honka.text.metre import HAIKU
from honka.text.reader.reader import read
from honka.text.reading import Reading
from honka.text.script.normalise import Gap, Script, is_japanese, normalise
from honka.text.spoken import NO_SPACE, Spoken, SpokenWord

MAX_CHARACTERS = 200
BREAKS = tuple(accumulate(HAIKU))


@dataclass(frozen=True, slots=True)
class OtherReading:
    """A word that may as well be read with more or fewer morae."""

    word: str
    counted: str
    other: str
    morae: tuple[int, ...]
    """What the lines would count with the other reading."""


@dataclass(frozen=True, slots=True)
class Scansion:
    reading: Reading
    words: tuple[SpokenWord, ...]
    breaks: tuple[int, ...]
    """The mora at which each line ends."""
    straddling: tuple[str, ...]
    """The words that run across a line break."""

    @property
    def text(self) -> str:
        return self.reading.text

    @property
    def written(self) -> str:
        return "".join(word.chars for word in self.words)

    @property
    def morae(self) -> tuple[int, ...]:
        return tuple(end - start for start, end in pairwise((0, *self.breaks)))

    @property
    def lines(self) -> tuple[str, ...]:
        """Each line in modern hiragana."""
        lines, spoken = [""] * len(self.breaks), 0
        for word in self.words:
            for kana in word.kana if word.text in self.straddling else (word.kana,):
                spoken += word.morae if kana is word.kana else morae.count(kana)
                lines[bisect_right(self.breaks, spoken - 1)] += kana
        return tuple(lines)

    @property
    def line_words(self) -> list[list[SpokenWord]]:
        """The words that end in each line."""
        lines: list[list[SpokenWord]] = [[] for _ in self.breaks]
        for word, end in zip(self.words, _ends(self.words), strict=True):
            lines[bisect_right(self.breaks, end - 1)].append(word)
        return lines

    @property
    def kireji(self) -> tuple[str, ...]:
        return kireji_in(self.words, self.breaks)

    @property
    def style(self) -> str | None:
        """modern, classical or mixed. None if no word tells."""
        found = {word.style for word in self.words} - {""}
        return "mixed" if len(found) > 1 else next(iter(found), None)

    @property
    def other_readings(self) -> tuple[OtherReading, ...]:
        found = []
        for line, words in enumerate(self.line_words):
            for word in words:
                for other in word.others:
                    counts = list(self.morae)
                    counts[line] += morae.count(other) - word.morae
                    found.append(OtherReading(word.text, word.kana, other, tuple(counts)))
        return tuple(found)


def read_haiku(text: str, lexicon: Lexicon, kana: str | None = None) -> Scansion:
    """Read what a user typed, with their own reading if they give one."""
    for typed in filter(None, [text, kana]):
        if len(typed) > MAX_CHARACTERS:
            raise HonkaError("haiku.too_long", limit=MAX_CHARACTERS)
    if not is_japanese(text):
        raise HonkaError("haiku.not_japanese")
    if kana is not None and not _is_reading(normalise(kana).chars):
        raise HonkaError("haiku.reading_not_kana")
    script = normalise(text)
    separators = sum(gap == Gap.SEPARATOR for gap in script.gaps.values())
    if separators not in (0, 2):
        # One space marks a pause, and many set words apart. Neither gives the lines.
        return _with_text(scansion_of(read(_without_separators(text, script), lexicon, "haiku", kana)), text)
    keep_lines = bool(separators) or (kana is not None and len(normalise(kana).gaps) == 2)
    scansion = scansion_of(read(text, lexicon, "haiku", kana), keep_lines)
    if separators and kana is None:
        whole = scansion_of(read(_without_separators(text, script), lexicon, "haiku"))
        if whole.morae == scansion.morae and whole.straddling:
            return _with_text(whole, text)
    return scansion


def split_reading(line: str) -> tuple[str, str | None]:
    """A line of a file as a haiku, and the reading that follows a tab if one does."""
    text, *others = line.strip().split("\t")
    if len(others) == 1 and len(line) < 2 * MAX_CHARACTERS:
        written, kana = normalise(text).chars, normalise(others[0]).chars
        if _is_reading(kana) and len(kana) >= len(written) > HAIKU[1]:
            return text, others[0]
    return line, None


def scansion_of(reading: Reading, keep_lines: bool = False, spoken: Spoken | None = None) -> Scansion:
    """Seventeen morae break after the 5th and 12th, as in the paper, unless `keep_lines` is set.

    `spoken` has the words of a stored reading, which has none of its own.
    """
    words, breaks = spoken or Spoken.of(reading)
    ends = _ends(words)
    if not ends or not ends[-1]:
        return Scansion(reading, (), (), ())
    if not keep_lines:
        # No line opens with a short particle: 分け入つて|も is a line of six.
        bound_words = [
            (start, word) for start, word in zip(ends, words[1:], strict=False) if _is_short_particle(word)
        ]
        if ends[-1] == BREAKS[-1] and all(start not in BREAKS for start, _ in bound_words):
            breaks = BREAKS
        for start, word in bound_words:
            if start in breaks:
                breaks = tuple(sorted({*breaks, start + word.morae} - {start}))
    inside = dict.fromkeys(bisect_right(ends, at) for at in breaks if at not in ends)
    return Scansion(reading, words, breaks, tuple(words[index].text for index in inside))


def _is_short_particle(word: SpokenWord) -> bool:
    """To open a line with も, the reader may have taken it for the noun 藻."""
    is_particle = is_bound(word.pos) and not word.pos.startswith("接尾")
    return word.morae == 1 and (is_particle or word.chars in ("も", "が", "を"))


def _is_reading(chars: str) -> bool:
    return bool(chars) and all("ぁ" <= char <= "ゖ" or char == "ー" for char in chars)


def _without_separators(text: str, script: Script) -> str:
    """The text with a zero-width space for each separator, which keeps every offset."""
    chars = list(text)
    for at, gap in script.gaps.items():
        if gap == Gap.SEPARATOR:
            for place in range(script.ends[at - 1], script.starts[at]):
                if chars[place].isspace() or (not chars[place].isalnum() and place == script.starts[at] - 1):
                    chars[place] = NO_SPACE
    return "".join(chars)


def _with_text(scansion: Scansion, text: str) -> Scansion:
    return replace(scansion, reading=replace(scansion.reading, text=text))


def _ends(words: Sequence[SpokenWord]) -> list[int]:
    return list(accumulate([word.morae for word in words]))
