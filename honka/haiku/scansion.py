"""A haiku as it is counted: its words as pronounced, set in lines."""

from bisect import bisect_right
from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cache
from itertools import accumulate, pairwise

from honka.errors import HonkaError
from honka.text import morae
from honka.text.lexicon.grammar import is_bound
from honka.text.lexicon.lexicon import Lexicon
from honka.text.metre import HAIKU
from honka.text.reader.reader import read
from honka.text.reading import Reading, Word
from honka.text.script.normalise import Gap, Script, is_japanese, normalise
from honka.text.sound import sound_key
from honka.text.word_lists import table

MAX_CHARACTERS = 200
KIREJI = {"や": "や", "かな": "かな", "哉": "かな", "けり": "けり", "鳬": "けり", "鳧": "けり"}
BREAKS = tuple(accumulate(HAIKU))

_NO_SPACE = "\u200b"


@dataclass(frozen=True, slots=True)
class SpokenWord:
    """One word of a haiku."""

    text: str
    """As typed."""
    chars: str
    """In hiragana and modern kanji, with repeat marks written out."""
    kana: str
    """In modern hiragana."""
    lemma: str
    pos: str
    known: bool

    @property
    def morae(self) -> int:
        return morae.count(self.kana)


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
        for kana in "".join(word.kana for word in self.words):
            spoken += morae.count(kana)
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
        """Each や, かな or けり that is a word of its own and ends a line."""
        found = []
        for index, end in enumerate(_ends(self.words)):
            if end in self.breaks and index:
                word, before = self.words[index], self.words[index - 1]
                chars = "かな" if (before.chars, word.chars) == ("か", "な") else word.chars
                found += [KIREJI[chars]] if chars in KIREJI else []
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


def scansion_of(reading: Reading, keep_lines: bool = False) -> Scansion:
    """Seventeen morae break after the 5th and 12th, as in the paper, unless `keep_lines` is set."""
    words = _spoken(reading)
    ends = _ends(words)
    if not ends or not ends[-1]:
        return Scansion(reading, (), (), ())
    breaks = tuple(sorted({_mora_at(reading, words, end) for end in reading.line_ends} - {0}))
    if not keep_lines:
        # No line opens with a particle: 分け入つて|も is a line of six.
        bound_words = [(start, word) for start, word in zip(ends, words[1:], strict=False) if _is_bound(word)]
        if ends[-1] == BREAKS[-1] and all(start not in BREAKS for start, _ in bound_words):
            breaks = BREAKS
        for start, word in bound_words:
            if start in breaks and word.morae and not word.pos.startswith("接尾"):
                breaks = tuple(sorted({*breaks, start + word.morae} - {start}))
    straddling = [
        word.text
        for word, end in zip(words, ends, strict=True)
        if any(end - word.morae < at < end for at in breaks)
    ]
    return Scansion(reading, words, breaks, tuple(straddling))


def _is_bound(word: SpokenWord) -> bool:
    """With few corpora to learn from, the reader may take も for the noun 藻."""
    return is_bound(word.pos) or word.chars in ("も", "が", "を")


def _is_reading(chars: str) -> bool:
    return bool(chars) and all("ぁ" <= char <= "ゖ" or char == "ー" for char in chars)


def _without_separators(text: str, script: Script) -> str:
    """The text with a zero-width space for each separator, which keeps every offset."""
    chars = list(text)
    for at, gap in script.gaps.items():
        if gap == Gap.SEPARATOR:
            for place in range(script.ends[at - 1], script.starts[at]):
                if chars[place].isspace() or (not chars[place].isalnum() and place == script.starts[at] - 1):
                    chars[place] = _NO_SPACE
    return "".join(chars)


def _with_text(scansion: Scansion, text: str) -> Scansion:
    return replace(scansion, reading=replace(scansion.reading, text=text))


def _ends(words: Sequence[SpokenWord]) -> list[int]:
    return list(accumulate(word.morae for word in words))


def _spoken(reading: Reading) -> tuple[SpokenWord, ...]:
    words = [word for word in reading.words if word.kana]
    offsets = accumulate((len(word.kana) for word in words), initial=0)
    # A word may be read though nothing spells it, as the の of 梅花 is.
    written = [
        (reading.starts[at], index)
        for index, (at, word) in enumerate(zip(offsets, words, strict=False))
        if word.surface
    ]
    if not written:
        return ()
    script, starts, chars = normalise(reading.text), [start for start, _ in written], [""] * len(words)
    for char, start in zip(script.chars, script.starts, strict=True):
        chars[written[max(bisect_right(starts, start) - 1, 0)][1]] += char
    return tuple(
        SpokenWord(
            word.surface.replace(_NO_SPACE, ""),
            spelt,
            _pronounced(word, spelt),
            word.lemma,
            word.pos,
            word.known,
        )
        for word, spelt in zip(words, chars, strict=True)
    )


def _pronounced(word: Word, chars: str) -> str:
    """No rule tells the へ of 八重桜 from that of 岸辺, so a listed word is spelt as the list has it."""
    if word.modern:
        return word.modern
    kana = morae.pronounce(word)
    listed = _listed().get((chars, sound_key(kana)), kana)
    return listed if morae.count(listed) == morae.count(kana) else kana


@cache
def _listed() -> dict[tuple[str, str], str]:
    return {
        (word, sound_key(kana)): kana for name in ("haiku_words", "kigo") for word, kana, *_ in table(name)
    }


def _mora_at(reading: Reading, words: Sequence[SpokenWord], offset: int) -> int:
    """The morae in `reading.kana[:offset]`."""
    spoken = 0
    for word, size in zip(words, (len(word.kana) for word in reading.words if word.kana), strict=True):
        spoken += word.morae if size <= offset else min(max(offset, 0), word.morae)
        offset -= size
    return spoken
