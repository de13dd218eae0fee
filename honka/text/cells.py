"""Values as text that a terminal or a spreadsheet will only display."""

import json
import re
from typing import Any

_CONTROL = re.compile(r"[\x00-\x08\x0b-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069]")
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
    return _CONTROL.sub("\ufffd", plain(value))


def spreadsheet_cell(value: Any) -> str:
    """The value behind an apostrophe if a spreadsheet would run it as a formula."""
    text = plain(value)
    return "'" + text if not isinstance(value, int | float) and _FORMULA.match(text) else text


def from_spreadsheet_cell(text: str) -> str:
    """Undo `spreadsheet_cell`."""
    return text[1:] if text.startswith("'") and _FORMULA.match(text) else text
