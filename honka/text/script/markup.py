"""Ruby and editorial notes: Aozora's, HTML's, and readings in brackets."""

import re
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from honka.text.script.gaiji import described_character
from honka.text.script.kana import KANJI, UNKNOWN, hiragana
from honka.text.script.radicals import radicals_as_kanji

_KANA = "ぁ-ゖァ-ヺーゝゞヽヾ\u3099-\u309c〱-〵ｦ-ﾟ"
_IN_READING = rf"{_KANA}／″＼/\\～〜・\s"
_OF_BASE = f"{KANJI}々〻〆ヶ{UNKNOWN}\ufe00-\ufe0f\U000e0100-\U000e01ef"
_OPENING, _CLOSING = r"（(\[［〔【〈≪⟪«＜<{｛", r"）)\]］〕】〉≫⟫»＞>}｝"
_MARKUP = re.compile(
    rf"""(?P<opened>[（(])?［＃(?:ここから)?割り?注］.*?(?:［＃(?:ここで)?割り?注終わり］|$)(?(opened)[）)]?)
    | (?P<note>※?(?:［＃|\[\#))
    | (?P<gaiji>※[（(][^（()）\n]{{0,100}}(?:\d-\d\d?-\d\d?|U\+\w{{4,5}})[^（()）\n]{{0,20}}[）)])
    | (?P<base>[｜|](?=[^｜|《》\n]{{1,60}}[《≪])|<ruby\b[^<>]{{0,200}}>)
    | 《(?P<aozora>[^《》\n]{{0,120}})》
    | <rt\b[^<>]{{0,200}}>(?P<html>[^<>]{{0,120}})(?:</rt>)?
    | [ ]?[{_OPENING}]{{1,2}}[ ]?(?P<bracket>[{_KANA}][{_IN_READING}]{{0,24}})[{_CLOSING}]{{1,2}}
    | <rp>[^<>]{{0,5}}(?:</rp>)? | </?rb> | </ruby> | (?P<newline><br\s?/?>)""",
    re.VERBOSE | re.IGNORECASE | re.MULTILINE,
)
_BRACKET = re.compile(r"[［\[］\]\n]")
_READING = re.compile(f"[{_IN_READING}]+")
_BASE = re.compile(rf"(?:[{_OF_BASE}]+|[^\W{KANJI}ぁ-ゖ]+)\Z")
_BRACKETED_BASE = re.compile(rf"[{_OF_BASE}]+([ぁ-ゖ]{{0,4}})\Z")
_FIGURES = r"[（(]?[\d〇一二三四五六七八九十注註＊*※]+[）)]?"
# A note on what precedes it, which is therefore no part of the text: an inline note, or a footnote's mark.
_SET_APART = re.compile(
    rf"［＃「(?:({_FIGURES})」は(?:行[右左]小書き|[上下]付き小文字)|([^［］]+)」は(?:割り?注|[^［］]*[2２]行で))］"
)
_LONGEST_BASE = 30


class Ruby(NamedTuple):
    """The reading of `text[start:end]`."""

    start: int
    end: int
    kana: str


class Plain(NamedTuple):
    """A text without its markup."""

    text: str
    ruby: tuple[Ruby, ...]
    places: Sequence[int]
    """Where each character stood in the text as typed."""


def strip_markup(text: str) -> Plain:
    """The text to store, and the ruby that it had."""
    text = radicals_as_kanji(text)
    if not _MARKUP.search(text):
        return Plain(text, (), range(len(text)))
    stripper = _Stripper()
    for start, end, match in _pieces(text):
        if match is None or not stripper.take(match, text[start:end]):
            stripper.chars += text[start:end]
            stripper.places += range(start, end)
    return Plain("".join(stripper.chars), tuple(stripper.ruby), stripper.places)


def spoken_part(text: str | Plain) -> str:
    """The text with each ruby in place of the characters that it reads."""
    plain = strip_markup(text) if isinstance(text, str) else text
    pieces, done = [], 0
    for start, end, kana in plain.ruby:
        pieces += [plain.text[done:start], kana]
        done = end
    return "".join(pieces) + plain.text[done:]


def count_inline_notes(text: str) -> int:
    """How many 割注 `strip_markup` leaves out."""
    return len(re.findall("割り?注］", text))


class _Stripper:
    def __init__(self) -> None:
        self.chars: list[str] = []
        self.places: list[int] = []
        self.ruby: list[Ruby] = []
        self._base: int | None = None

    def take(self, match: re.Match[str], markup: str) -> bool:
        """Act on a piece of markup. False if it turns out to be text."""
        if match["newline"] or markup.startswith("※"):
            written = "\n" if match["newline"] else described_character(markup)
            self.chars += written
            self.places += [match.start()] * len(written)
        elif match["base"]:
            self._base = len(self.chars)
        elif match["bracket"]:
            return self._add_bracketed(match["bracket"])
        elif match.lastgroup in ("aozora", "html"):
            return self._add_marked(match[match.lastgroup], may_be_title=bool(match["aozora"]))
        elif aside := _SET_APART.fullmatch(markup):
            self._take_back(aside[1] or aside[2])
        return True

    def _add_marked(self, reading: str, may_be_title: bool) -> bool:
        base = _BASE.search(self._tail())
        first = len(self.chars) - len(base[0] if base else "") if self._base is None else self._base
        self._base = None
        if not _READING.fullmatch(reading):
            return not may_be_title or first < len(self.chars)
        if first < len(self.chars):
            self.ruby.append(Ruby(first, len(self.chars), reading))
        return True

    def _add_bracketed(self, reading: str) -> bool:
        """Kana in brackets are ruby after a kanji, or after its okurigana if they end in the same."""
        if self._base is not None:
            return self._add_marked(reading, may_be_title=False)
        base = _BRACKETED_BASE.search(self._tail())
        if base is None or not hiragana(reading[1:]).rstrip().endswith(base[1]):
            return False
        self.ruby.append(Ruby(len(self.chars) - len(base[0]), len(self.chars), reading))
        return True

    def _tail(self) -> str:
        earliest = self.ruby[-1].end if self.ruby else 0
        return "".join(self.chars[max(earliest, len(self.chars) - _LONGEST_BASE) :])

    def _take_back(self, aside: str) -> None:
        start = len(self.chars) - len(aside)
        if "".join(self.chars[max(start, 0) :]) == aside:
            del self.chars[start:], self.places[start:]
            while self.ruby and self.ruby[-1].end > start:
                self.ruby.pop()


def _pieces(text: str) -> Iterator[tuple[int, int, re.Match[str] | None]]:
    """Stretches of text, with the match for those that are markup."""
    done = 0
    while match := _MARKUP.search(text, done):
        yield done, match.start(), None
        done = _note_end(text, match.end()) if match["note"] else match.end()
        yield match.start(), done, match
    yield done, len(text), None


def _note_end(text: str, start: int) -> int:
    """Notes nest, and one left open ends with its line."""
    depth = 1
    for bracket in _BRACKET.finditer(text, start):
        if bracket[0] == "\n":
            return bracket.start()
        depth += 1 if bracket[0] in "［[" else -1
        if not depth:
            return bracket.end()
    return len(text)
