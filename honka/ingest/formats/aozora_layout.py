"""The lines of an Aozora Bunko text, with what its notes say of their layout."""

import re
from collections.abc import Iterator
from dataclasses import dataclass

from honka.text.script.markup import Plain, strip_markup

_RULE = re.compile(r"-{10,}\s*")
_COLOPHON = re.compile(r"\s*(?:底本|底本の親本|翻訳の底本)[：:]|［＃本文終わり］")
_BLOCK_NOTE = re.compile(r"［＃(ここ(?:から|で)[^［］]{1,60})］")
_INDENT = re.compile(r"(\d{1,2})字下げ")
_LINE_INDENT = re.compile(r"［＃(?:天から)?(\d{1,2})字下げ］")
_SMALL_LINE = re.compile(r"(?:\s|［＃\d+字下げ］)*+［＃\d段階小さな文字］")
_HEADING = re.compile(r"([大中小])見出し］")
_LEVELS = {"大": 1, "中": 2, "小": 3}
_TO_THE_FOOT = re.compile(r"［＃(?:地付き|地から\d{1,2}字上げ)］")


@dataclass(slots=True)
class AozoraLine:
    number: int
    text: str
    """Without notes, and with any ruby as ｜base《kana》."""
    indent: int = 0
    small: bool = False
    heading: int = 0
    """From 1 for the largest, or 0 if it is none."""
    foot: str = ""
    """What is set at the foot of the column, such as a signature."""


def is_aozora(text: str) -> bool:
    return "【テキスト中に現れる記号について】" in text[:3000] or "\n底本：" in text or "字下げ］" in text


def split_work(text: str) -> tuple[list[str], list[AozoraLine], list[str]]:
    """The lines of the title block, the body and the colophon. The legend is dropped."""
    raw = text.split("\n")
    end = next((at for at, line in enumerate(raw) if _COLOPHON.match(line)), len(raw))
    rules = [at for at, line in enumerate(raw[: min(end, 80)]) if _RULE.fullmatch(line)]
    first = next((at for at, line in enumerate(raw) if line.strip()), 0)
    blank = next((at for at in range(first, end) if not raw[at].strip()), end)
    has_legend = len(rules) > 1 and rules[0] < first + 15
    head_end = min(blank, rules[0]) if has_legend else blank
    if not has_legend and (end == len(raw) or not 2 <= blank - first <= 6):
        head_end = first  # An excerpt has no title block.
    start = rules[1] + 1 if has_legend else head_end
    return raw[first:head_end], list(_with_layout(raw[start:end], start + 1)), raw[end:]


def _with_layout(raw: list[str], first: int) -> Iterator[AozoraLine]:
    block = AozoraLine(0, "")
    for number, source in enumerate(raw, first):
        line = AozoraLine(number, "", block.indent, block.small, block.heading)
        body, *foot = ["", source] if block.foot else _TO_THE_FOOT.split(source)
        for note in _BLOCK_NOTE.findall(source):
            _apply_to_block(note, block)
        plain = strip_markup(body)
        line.text = _with_ruby(plain).strip()
        line.foot = strip_markup(foot[0]).text.strip() if foot else ""
        if heading := _HEADING.search(body):
            line.heading = _LEVELS[heading[1]]
        if indent := _LINE_INDENT.search(body):
            line.indent = int(indent[1])
        line.indent += len(plain.text) - len(plain.text.lstrip("\u3000"))
        line.small |= bool(_SMALL_LINE.match(body)) or f"「{plain.text.strip()}」は１段階小さな文字］" in body
        if line.text or line.foot or not source.strip():
            yield line


def _apply_to_block(note: str, block: AozoraLine) -> None:
    opens = note.startswith("ここから")
    if "字下げ" in note:
        indent = _INDENT.search(note.partition("折り返して")[0])
        block.indent = int(indent[1]) if opens and indent else 0
    if "小さな文字" in note:
        block.small = opens
    if heading := _HEADING.search(note.removesuffix("終わり") + "］"):
        block.heading = _LEVELS[heading[1]] if opens else 0
    if "地付き" in note or "字上げ" in note:
        block.foot = note if opens else ""


def _with_ruby(plain: Plain) -> str:
    pieces, done = [], 0
    for start, end, kana in plain.ruby:
        pieces += [plain.text[done:start], f"｜{plain.text[start:end]}《{kana}》"]
        done = end
    return "".join(pieces) + plain.text[done:]
