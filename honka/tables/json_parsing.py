"""JSON and JSON Lines, parsed so that each object knows its line."""

import json
import re
from collections import Counter
from collections.abc import Iterator
from typing import Any

from honka.errors import HonkaError
from honka.tables import limits

_NEXT_BRACKET = re.compile(r'(?:[^"{}\[\]]++|"(?:[^"\\]++|\\.)*+")*+([{}\[\]])')
_LINE = re.compile(r"[^\n]*\n|[^\n]+")


class JsonObject(dict[str, Any]):
    __slots__ = ("fault", "line")
    line: int
    fault: str | None


def parse_json(text: str, name: str) -> Any:
    """The file's value, or a list of the values on its lines."""
    if text.count(",") > limits.CELLS:
        raise HonkaError(f"{name} is over the limit of {limits.CELLS:,} values. Split it.")
    try:
        return _parse(text, 1, name)
    except json.JSONDecodeError as error:
        if error.msg != "Extra data":
            raise HonkaError(f"{name}, line {error.lineno}: {_not_json(error)}") from error
        return list(_json_lines(text, name))


def _not_json(error: json.JSONDecodeError) -> str:
    return f"this is not valid JSON at column {error.colno} ({error.msg}). Mend the punctuation there."


def _json_lines(text: str, name: str) -> Iterator[Any]:
    for line, match in enumerate(_LINE.finditer(text), 1):
        if line > limits.ROWS:
            raise HonkaError(f"{name} is over the limit of {limits.ROWS:,} rows. Split it.")
        if match[0].strip():
            try:
                yield _parse(match[0].lstrip("\ufeff"), line, name)
            except json.JSONDecodeError as error:
                yield json_object([], line, _not_json(error))


def json_object(pairs: list[tuple[str, Any]], line: int, fault: str | None = None) -> JsonObject:
    made = JsonObject(pairs)
    made.line, made.fault = line, fault
    if len(made) < len(pairs):
        [(key, _)] = Counter(key for key, _ in pairs).most_common(1)
        made.fault = f"the key {key[:40]!r} is given twice. Keep one."
    return made


def _parse(text: str, first_line: int, name: str) -> Any:
    lines = iter(_object_lines(text, first_line, name))
    # Numbers stay as written, since 1.10 may be the tenth poem of the first book.
    return json.loads(
        text,
        object_pairs_hook=lambda pairs: json_object(pairs, next(lines, first_line)),
        parse_int=str,
        parse_float=str,
        parse_constant=lambda _: None,
        strict=False,
    )


def _object_lines(text: str, line: int, name: str) -> list[int]:
    """The line on which each object opens, in the order in which they close."""
    opened: list[int] = []
    closed: list[int] = []
    position = count = 0
    while match := _NEXT_BRACKET.match(text, position):
        line += text.count("\n", position, match.end())
        position = match.end()
        if match[1] in "{[":
            opened.append(line)
            count += 1
            if len(opened) > limits.NESTING:
                raise HonkaError(f"{name}, line {line}: nested over {limits.NESTING} deep. Flatten it.")
            if count > 2 * limits.ROWS:
                raise HonkaError(f"{name} is over the limit of {limits.ROWS:,} rows. Split it.")
        elif not opened:
            break
        elif match[1] == "}":
            closed.append(opened.pop())
        else:
            opened.pop()
    return closed
