"""Text as typed, brought to one script, with the way back to each character."""

import re
import unicodedata
from collections.abc import Sequence
from dataclasses import dataclass, field
from enum import IntEnum
from functools import cache, lru_cache
from typing import NamedTuple

import joyokanji

from honka.text.script import romaji
from honka.text.script.kana import KANJI, UNKNOWN, hiragana, is_kana, unvoiced, voiced
from honka.text.script.markup import Ruby
from honka.text.script.markup import strip_markup as strip_markup
from honka.text.script.radicals import radicals_as_kanji
from honka.text.word_lists import table

_LEADING_NUMBER = re.compile(
    r"\s*(?:[(（\[［【]\d+[)）\]］】]|(?:No\.?\s*|#)?\d+[a-z]?(?:[.．:：、,)）]\s*(?!\d)|\s+|(?=[「『])))(?=.)"
)
_JAPANESE = re.compile(rf"[ぁ-ゖァ-ヺｦ-ﾝ{KANJI}]")
_LOANWORD = re.compile("[ヵヶ]|(?<=[ァ-ヴーｦ-ﾟ])[ァ-ヴーｦ-ﾝ]|[ァ-ヴｦ-ﾝ](?=[ァ-ヴーｦ-ﾟ\u3099\u309aヽヾ])")
# へ and り look the same in both scripts, and typists mix them.
_NOT_ALL_KATAKANA = re.compile("(?![へべぺり])[ぁ-ゖーｰッｯ]")
_PLAIN = re.compile("[ぁ-ゖ一-鿿]+")
_HIRAGANA = re.compile("[ぁ-ゖ]+")
_DIGITS = re.compile(r"\d{1,3}(?:[,，]\d{3}){1,3}(?!\d)|\d{1,12}")
_WAVES = "～〜~"
_LONG_REPEAT = re.compile(
    rf'[／/][″”゛"]?[＼\\]|[〳〴]〵|[〱〲〳〴]|(?<=[ぁ-ゖァ-ヺ{KANJI}][ぁ-ゖァ-ヺ])[{_WAVES}](?![{_WAVES}\d])'
)
_SPELLED_OUT = {
    "ゟ": "より",
    "ヿ": "こと",
    "〆": "締",
    "〼": "ます",
    "\U0001b000": "え",
    "\U0001b001": "え",
    "ヷ": "ば",
    "ヸ": "び",
    "ヹ": "べ",
    "ヺ": "ぼ",
}
_VOICING = dict.fromkeys("\u3099゛ﾞ", "\u3099") | dict.fromkeys("\u309a゜ﾟ", "\u309a")
_UNREADABLE = "〓□■◻◼▢☐⬜⬛※\ufffd●○◯×"
_SEPARATORS = "/／|｜−-‐‑–－"
_CLAUSE_MARKS = "、。，．,.!?！？;；:：…‥―—「」『』｢｣､｡"


class Gap(IntEnum):
    """What stands between two characters. Each ends a word, and the stronger ones a line or clause."""

    WORD = 1
    PUNCTUATION = 2
    SEPARATOR = 3


class LongRepeat(NamedTuple):
    """Where a 〳〵 was written out."""

    start: int
    end: int
    doubtful: bool
    """Typed as ～, which may as well be a dash or mark a range."""


@dataclass(slots=True)
class Script:
    """Hiragana, modern kanji, lower-case letters, digits, ー and `UNKNOWN`, with repeat marks written out.

    Only ゝ after a kanji stays, since what it repeats depends on the reading.
    """

    chars: str
    starts: Sequence[int]
    ends: Sequence[int]
    gaps: dict[int, Gap] = field(default_factory=dict)
    """By the position of the character that follows."""
    ruby: list[Ruby] = field(default_factory=list)
    romanised: bool = False
    long_repeats: list[LongRepeat] = field(default_factory=list)
    loanwords: set[int] = field(default_factory=set)
    """The characters typed as katakana in a text that is not all katakana."""
    digits: set[int] = field(default_factory=set)
    """The numerals typed as digits."""
    repeated: set[int] = field(default_factory=set)
    """The kanji typed as 々."""


def normalise(text: str, ruby: Sequence[Ruby] = (), repeats: Sequence[str] = ()) -> Script:
    """`repeats` says what each 〳〵 stands for, if not the two characters before it. It may be nothing."""
    if is_kana(text) and not ruby:
        return Script(text, range(len(text)), range(1, len(text) + 1))
    if not ruby and _PLAIN.fullmatch(text) and len(chars := "".join(map(fold, text))) == len(text):
        return Script(chars, range(len(text)), range(1, len(text) + 1))
    plain = strip_markup(text)
    number = _LEADING_NUMBER.match(plain.text)
    writer = _Writer(repeats)
    writer.write(plain.text, number.end() if number else 0)
    script = writer.script()
    script.ruby = _placed(plain.ruby or ruby, script)
    if plain.text != text:
        script.starts = [plain.places[start] for start in script.starts]
        script.ends = [plain.places[end - 1] + 1 for end in script.ends]
    return script


def is_japanese(text: str) -> bool:
    """Whether a text is mostly kana and kanji, or is romanised Japanese."""
    script = normalise(text)
    chars = "".join(char for at, char in enumerate(script.chars) if at not in script.digits)
    japanese = len(_JAPANESE.findall(chars))
    return japanese > 0 and japanese * 3 >= sum(char.isalpha() for char in chars)


@lru_cache(maxsize=1 << 16)
def fold(char: str) -> str:
    """One character in the script of `Script`. It may become none, or several."""
    char = radicals_as_kanji(char)
    if char in _UNREADABLE or unicodedata.category(char) == "Co":
        return UNKNOWN
    if (name := unicodedata.name(char, "")).startswith("HENTAIGANA LETTER"):
        return romaji.to_kana(name.split()[2].partition("-")[0])
    if char in _SPELLED_OUT:
        return _SPELLED_OUT[char]
    folded = hiragana(unicodedata.normalize("NFKC", char).lower())
    if not char.isalnum():
        return ""
    return str(joyokanji.convert("".join(filter(str.isalnum, folded)), variants=True)).translate(_variants())


@cache
def _variants() -> dict[int, str]:
    return {ord(variant): usual for usual, variants in table("kanji_variants") for variant in variants}


def _numeral(digits: str) -> str:
    from kanjize import number2kanji

    return str(number2kanji(int(re.sub("[,，]", "", digits))))


def _placed(ruby: Sequence[Ruby], script: Script) -> list[Ruby]:
    """The same ruby, in hiragana and by position in the script."""
    placed: list[Ruby] = []
    at = 0
    for start, end, kana in ruby:
        while at < len(script.chars) and script.starts[at] < start:
            at += 1
        first = at
        while at < len(script.chars) and script.starts[at] < end:
            at += 1
        reading = normalise(kana).chars
        if first < at and reading and is_kana(reading.replace("ー", "")):
            placed.append(Ruby(first, at, reading))
    return placed


class _Writer:
    def __init__(self, repeats: Sequence[str]) -> None:
        self.chars: list[str] = []
        self.starts: list[int] = []
        self.ends: list[int] = []
        self.repeats = repeats
        self.found = Script("", self.starts, self.ends)

    def script(self) -> Script:
        self.found.chars = "".join(self.chars)
        self.found.gaps = {at: gap for at, gap in self.found.gaps.items() if 0 < at < len(self.chars)}
        return self.found

    def write(self, text: str, at: int) -> None:
        self.found.romanised = not _JAPANESE.search(text) and romaji.is_romaji(text)
        syllables = {found[0]: found[1:] for found in romaji.syllables(text)} if self.found.romanised else {}
        has_loanwords = bool(_NOT_ALL_KATAKANA.search(text))
        while at < len(text):
            char, end = text[at], at + 1
            if hiragana_run := "ぁ" <= char <= "ゖ" and _HIRAGANA.match(text, at):
                end = hiragana_run.end()
                self.chars += hiragana_run[0]
                self.starts += range(at, end)
                self.ends += range(at + 1, end + 1)
            elif at in syllables:
                end, kana = syllables[at]
                self._add(kana, at, end)
            elif char in "／/〳〴〱〲～〜~" and (mark := _LONG_REPEAT.match(text, at)):
                end = mark.end()
                self._repeat_long(mark[0], at, end)
            elif char in "々〻":
                end += text[end : end + 1] == char and len(self.chars) > 1
                self.found.repeated.update(self._add("".join(self.chars[at - end :]), at, end))
            elif char in "ゝゞヽヾ":
                self._repeat_kana(char in "ゞヾ", at)
            elif char in _VOICING or unicodedata.category(char) == "Mn":
                self._mark(_VOICING.get(char), end)
            elif digits := char.isdecimal() and _DIGITS.match(text, at):
                end = digits.end()
                self.found.digits.update(self._add(_numeral(digits[0]), at, end))
            elif has_loanwords and _LOANWORD.match(text, at):
                self.found.loanwords.update(self._add(fold(char), at, end))
            elif folded := fold(char):
                self._add(folded, at, end)
            elif unicodedata.category(char) != "Cf":
                self._gap(char, text[end : end + 1])
            at = end

    def _add(self, chars: str, start: int, end: int) -> range:
        for char in chars:
            self.chars.append(char)
            self.starts.append(start)
            self.ends.append(end)
        return range(len(self.chars) - len(chars), len(self.chars))

    def _mark(self, voicing: str | None, end: int) -> None:
        if self.chars and self.ends[-1] == end - 1:
            self.ends[-1] = end
            if voicing:
                self.chars[-1] = voiced(self.chars[-1], voicing)

    def _repeat_kana(self, is_voiced: bool, at: int) -> None:
        if self.chars:
            last = self.chars[-1] if is_kana(self.chars[-1]) or self.chars[-1] in (UNKNOWN, "ー") else "ゝ"
            self._add(voiced(last) if is_voiced else unvoiced(last), at, at + 1)

    def _repeat_long(self, mark: str, start: int, end: int) -> None:
        count = len(self.found.long_repeats)
        repeated = self.repeats[count] if count < len(self.repeats) else "".join(self.chars[-2:])
        if not repeated:
            self._gap(mark[0], "")
        elif len(mark) == 3 or mark[0] in "〲〴":
            repeated = voiced(repeated[0]) + repeated[1:]
        added = self._add(repeated, start, end)
        self.found.long_repeats.append(LongRepeat(added.start, added.stop, mark in _WAVES))

    def _gap(self, char: str, following: str) -> None:
        if self.found.romanised and char in " -'’" and following != " ":
            gap = Gap.WORD
        elif char.isspace() or char in _SEPARATORS:
            gap = Gap.SEPARATOR
        else:
            gap = Gap.PUNCTUATION if char in _CLAUSE_MARKS else Gap.WORD
        self.found.gaps[len(self.chars)] = max(gap, self.found.gaps.get(len(self.chars), gap))
