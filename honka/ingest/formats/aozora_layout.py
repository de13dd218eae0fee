"""The lines of an Aozora Bunko text, with what its notes say of their layout.

The notation is set out in Aozora Bunko's 注記一覧.
"""

import re
from collections.abc import Iterator
from dataclasses import dataclass

_RULE = re.compile(r"-{10,}\s*")
_COLOPHON = re.compile(r"\s*(?:底本|底本の親本|翻訳の底本)[：:]|［＃本文終わり］")
_BRACKET = re.compile(r"※?［＃?|］")
_INDENT = re.compile(r"(?:天から)?(\d{1,2})字下げ")
_HEADING = re.compile(r"([大中小])見出し")
_LEVELS = {"大": 1, "中": 2, "小": 3}
_TO_THE_FOOT = re.compile(r"地付き|地から\d+字上げ")


@dataclass(slots=True)
class Line:
    number: int
    text: str
    """With its ruby and gaiji, and without other notes."""
    indent: int = 0
    small: bool = False
    heading: int = 0
    """From 1 for the largest, or 0 if it is none."""
    foot: str = ""
    """What is set at the foot of the column, such as a signature."""


def is_aozora(text: str) -> bool:
    return "【テキスト中に現れる記号について】" in text[:3000] or "\n底本：" in text or "字下げ］" in text


def split_work(text: str) -> tuple[list[str], list[Line], list[str]]:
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
    return raw[first:head_end], list(_laid_out(raw[start:end], start + 1)), raw[end:]


def _laid_out(raw: list[str], first: int) -> Iterator[Line]:
    block = Line(0, "")
    for number, source in enumerate(raw, first):
        line = Line(number, "", block.indent, block.small, block.heading)
        at_foot = bool(block.foot)
        body: list[str] = []
        foot: list[str] = []
        for piece, is_note in _pieces(source):
            if not is_note:
                (foot if at_foot else body).append(piece)
            elif piece.startswith(("ここから", "ここで")):
                _apply_to_block(piece, block)
            elif _TO_THE_FOOT.fullmatch(piece):
                at_foot = True
            elif heading := _HEADING.search(piece[-10:]):
                line.heading = _LEVELS[heading[1]]
            elif indent := _INDENT.fullmatch(piece):
                line.indent = int(indent[1])
            elif piece.endswith("小さな文字"):
                line.small |= not body or piece.startswith(f"「{''.join(body).strip()[:8]}")
        text = "".join(body)
        line.indent += len(text) - len(text.lstrip("\u3000"))
        line.text, line.foot = text.strip(), "".join(foot).strip()
        if line.text or line.foot or not source.strip():
            yield line


def _apply_to_block(note: str, block: Line) -> None:
    opens = note.startswith("ここから")
    if "字下げ" in note:
        indent = _INDENT.search(note.partition("折り返して")[0])
        block.indent = int(indent[1]) if opens and indent else 0
    if "小さな文字" in note:
        block.small = opens
    if heading := _HEADING.search(note):
        block.heading = _LEVELS[heading[1]] if opens else 0
    if "地付き" in note or "字上げ" in note:
        block.foot = note if opens else ""


def _pieces(line: str) -> Iterator[tuple[str, bool]]:
    """The runs of text and the notes between them. A note may quote others, and a gaiji counts as text."""
    depth = done = opened = 0
    for bracket in _BRACKET.finditer(line):
        if bracket[0] != "］":
            if not depth:
                opened = bracket.start()
            depth += bool(depth) or bracket[0].endswith("＃")
        elif depth:
            depth -= 1
            if not depth and line[opened] != "※":
                if opened > done:
                    yield line[done:opened], False
                yield line[opened + 2 : bracket.start()], True
                done = bracket.end()
    if done < len(line):
        yield line[done:], False
