"""Values as text that a terminal or a spreadsheet will only display."""

import json
import re
from collections.abc import Iterable, Iterator
from typing import Any

from honka.message import CONTROL, without_controls

_FORMULA = re.compile(r"'*(?:[\t\r]|\s*[=+\-@＝＋－＠])")


def plain(value: Any) -> str:
    if value is None:
        return ""
    if isinstance(value, list | tuple) and all(isinstance(item, str | int) for item in value):
        return " ".join(map(str, value))
    if isinstance(value, list | tuple | dict):
        return json.dumps(value, ensure_ascii=False, default=str)
    return str(value)


def printable(value: Any) -> str:
    """The value with each control character replaced, so that offsets into it still hold."""
    return without_controls(plain(value))


def printable_json(value: Any) -> str:
    """One line of JSON with every control character escaped. json itself escapes only those below a space."""
    line = json.dumps(value, ensure_ascii=False, default=str)
    return CONTROL.sub(lambda control: f"\\u{ord(control[0]):04x}", line)


def spreadsheet_cell(value: Any) -> str:
    """The value behind an apostrophe if a spreadsheet would run it as a formula."""
    text = plain(value)
    return "'" + text if not isinstance(value, int | float) and _FORMULA.match(text) else text


def from_spreadsheet_cell(text: str) -> str:
    """Undo `spreadsheet_cell`."""
    return text[1:] if text.startswith("'") and _FORMULA.match(text) else text


def cut_at(text: str, spans: Iterable[tuple[int, int]]) -> Iterator[tuple[str, int | None]]:
    """The text in pieces, each with the place of its span, or None. Where spans overlap, the first has it."""
    done = 0
    for place, (start, end) in sorted(enumerate(spans), key=lambda span: span[1]):
        yield from ((text[done:start], None), (text[max(done, start) : end], place))
        done = max(done, end)
    yield text[done:], None
