"""Ruby and editorial notes: Aozora's, HTML's, and readings in brackets."""

import re
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from honka.text.script.kana import KANJI, UNKNOWN

_KANA = "ぁ-ゖァ-ヺーゝゞヽヾ\u3099-\u309c〱-〵ｦ-ﾟ"
_MARKUP = re.compile(
    rf"""(?P<note>※?(?:［＃|\[\#))
    | (?P<base>[｜|](?=[^｜|《》\n]{{1,60}}《)|<ruby\b[^<>]{{0,200}}>)
    | 《(?P<aozora>[^《》\n]{{0,120}})》
    | <rt\b[^<>]{{0,200}}>(?P<html>[^<>]{{0,120}})(?:</rt>)?
    | (?<=[{KANJI}々])[（(](?P<bracket>[{_KANA}]{{1,20}})[）)]
    | <rp>[^<>]{{0,5}}(?:</rp>)? | </?rb> | </ruby> | (?P<newline><br\s?/?>)""",
    re.VERBOSE | re.IGNORECASE,
)
_BRACKET = re.compile(r"[［\[］\]\n]")
_READING = re.compile(rf"[{_KANA}／″＼・\s]+")
_BASE = re.compile(rf"(?:[{KANJI}々〆ヶ{UNKNOWN}\ufe00-\ufe0f\U000e0100-\U000e01ef]+|[^\W{KANJI}ぁ-ゖ]+)\Z")
_CODE_POINT = re.compile(r"U\+([2-9][0-9A-F]{3}|2[0-9A-F]{4})\b")
_JIS_CELL = re.compile(r"(?:水準|、)([12])-(\d\d?)-(\d\d?)(?![\d-])")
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
    if not _MARKUP.search(text):
        return Plain(text, (), range(len(text)))
    chars: list[str] = []
    places: list[int] = []
    ruby: list[Ruby] = []
    base: int | None = None
    for start, end, match in _pieces(text):
        if match is None:
            chars += text[start:end]
            places += range(start, end)
        elif match["newline"] or (match["note"] or "").startswith("※"):
            chars.append("\n" if match["newline"] else _described_character(text[start:end]))
            places.append(start)
        elif match["base"]:
            base = len(chars)
        elif match.lastgroup in ("aozora", "html", "bracket"):
            reading = match[match.lastgroup]
            first = _base_start(chars, ruby[-1].end if ruby else 0) if base is None else base
            if first < len(chars) and _READING.fullmatch(reading):
                ruby.append(Ruby(first, len(chars), reading))
            elif match["aozora"] and first == len(chars) and not _READING.fullmatch(reading):
                chars += text[start:end]  # a title in double angle brackets
                places += range(start, end)
            base = None
    return Plain("".join(chars), tuple(ruby), places)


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


def _base_start(chars: list[str], earliest: int) -> int:
    tail = "".join(chars[max(earliest, len(chars) - _LONGEST_BASE) :])
    base = _BASE.search(tail)
    return len(chars) - (len(base[0]) if base else 0)


def _described_character(note: str) -> str:
    """The character that a gaiji note names by Unicode or JIS X 0213 position."""
    if code := _CODE_POINT.search(note):
        return chr(int(code[1], 16))
    if (cell := _JIS_CELL.search(note)) and all(0 < int(number) <= 94 for number in cell.groups()):
        plane = b"\x8f" if cell[1] == "2" else b""
        found = (plane + bytes([0xA0 + int(cell[2]), 0xA0 + int(cell[3])])).decode("euc_jis_2004", "ignore")
        if len(found) == 1:
            return found
    return UNKNOWN
