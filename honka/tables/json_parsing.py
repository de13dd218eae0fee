"""JSON and JSON Lines, parsed so that each object knows its line."""

import json
import json.scanner
from collections import Counter
from collections.abc import Callable, Iterator
from functools import partial
from typing import Any

from honka.errors import HonkaError
from honka.message import Message, Place
from honka.tables import limits
from honka.tables.decoding import iter_lines


class JsonObject(dict[str, Any]):
    __slots__ = ("fault", "line")
    line: int
    fault: str | None


def json_object(pairs: list[tuple[str, Any]], line: int, fault: str | None = None) -> JsonObject:
    made = JsonObject(pairs)
    made.line, made.fault = line, fault
    if len(made) < len(pairs):
        [(key, _)] = Counter(key for key, _ in pairs).most_common(1)
        made.fault = Message("json.repeated_key", key=key[:40])
    return made


def parse_json(text: str, name: str) -> Any:
    """The file's value, or a list of the values on its lines."""
    if text.count(",") > limits.CELLS:
        raise HonkaError("json.too_many_values", file=name, limit=limits.CELLS)
    try:
        value, end = _Decoder(name).raw_decode(text, len(text) - len(text.lstrip()))
    except json.JSONDecodeError as error:
        raise HonkaError("general.at", fault=_not_json(error), place=Place(name, error.lineno)) from error
    return list(_json_lines(text, name)) if text[end:].strip() else value


def _json_lines(text: str, name: str) -> Iterator[Any]:
    decoder = _Decoder(name)
    for line, content in enumerate(iter_lines(text), 1):
        if line > limits.ROWS:
            raise HonkaError("table.too_many_rows", file=name, limit=limits.ROWS)
        if content.strip():
            decoder.start_at(line)
            try:
                yield decoder.decode(content.lstrip("\ufeff"))
            except json.JSONDecodeError as error:
                yield json_object([], line, _not_json(error))


def _not_json(error: json.JSONDecodeError) -> str:
    return Message("json.malformed", column=error.colno, reason=error.msg)


class _Decoder(json.JSONDecoder):
    """The standard decoder with its Python scanner, which unlike the C one tells where an object opens."""

    parse_object: Callable[..., tuple[Any, int]]
    parse_array: Callable[..., tuple[Any, int]]

    def __init__(self, name: str) -> None:
        # Numbers stay as written, since 1.10 may be the tenth poem of the first book.
        super().__init__(
            object_pairs_hook=tuple,
            parse_int=str,
            parse_float=str,
            parse_constant=lambda _: None,
            strict=False,
        )
        self.name = name
        self.start_at(1)
        self.parse_object = partial(self._container, self.parse_object)
        self.parse_array = partial(self._container, self.parse_array)
        self.scan_once = json.scanner.py_make_scanner(self)  # type: ignore[attr-defined]

    def start_at(self, line: int) -> None:
        self.line = line
        self.position = self.depth = self.containers = 0

    def _container(
        self, parse: Callable[..., tuple[Any, int]], text_and_start: tuple[str, int], *rest: Any
    ) -> tuple[Any, int]:
        text, start = text_and_start
        line = self.line = self.line + text.count("\n", self.position, start)
        self.position = start
        self.depth += 1
        self.containers += 1
        if self.depth > limits.NESTING:
            raise HonkaError("json.too_deep", limit=limits.NESTING, place=Place(self.name, line))
        if self.containers > 2 * limits.ROWS:
            raise HonkaError("table.too_many_rows", file=self.name, limit=limits.ROWS)
        value, end = parse(text_and_start, *rest)
        self.depth -= 1
        return json_object(list(value), line) if isinstance(value, tuple) else value, end
