"""JSON and JSON Lines as a grid, whose header is the keys."""

import json
import re
from collections import Counter
from collections.abc import Iterator
from typing import Any

from honka.errors import HonkaError
from honka.ingest.formats import limits
from honka.ingest.formats.grid import Grid, GridRow, cell_text

KEY = "id"
"""The column that holds the keys of an object such as {"49": {...}, "50": {...}}."""

_NEXT_BRACKET = re.compile(r'(?:[^"{}\[\]]++|"(?:[^"\\]++|\\.)*+")*+([{}\[\]])')
_LINE = re.compile(r"[^\n]*\n|[^\n]+")


class _Object(dict[str, Any]):
    __slots__ = ("fault", "line")
    line: int
    fault: str | None


def json_grids(text: str, name: str) -> dict[str, Grid]:
    """Each list of rows in the file, under its key if it is wrapped in an object."""
    if text.count(",") > limits.CELLS:
        raise HonkaError(f"{name} is over the limit of {limits.CELLS:,} values. Split it.")
    try:
        lists = dict(_lists(_parse(text, 1, name), ""))
    except json.JSONDecodeError as error:
        if error.msg != "Extra data":
            raise HonkaError(f"{name}, line {error.lineno}: {_not_json(error)}") from error
        lists = {"": list(_json_lines(text, name))}
    return {key: _grid(items, name) for key, items in lists.items()}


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
                yield _object([], line, _not_json(error))


def _object(pairs: list[tuple[str, Any]], line: int, fault: str | None = None) -> _Object:
    made = _Object(pairs)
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
        object_pairs_hook=lambda pairs: _object(pairs, next(lines, first_line)),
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


def _lists(value: Any, path: str) -> Iterator[tuple[str, list[Any]]]:
    if not isinstance(value, _Object):
        yield path, value if isinstance(value, list) else [value]
        return
    if value and all(key[:1].isdigit() or key[-1:].isdigit() for key in value) and not _holds_rows(value):
        yield path, [_keyed(key, item, value) for key, item in value.items()]
        return
    if _is_columns(value):
        columns = [list(each.values()) if isinstance(each, dict) else each for each in value.values()]
        yield path, [list(value), *map(list, zip(*columns, strict=True))]
        return
    if isinstance(value.get("columns"), list) and isinstance(value.get("data"), list):
        yield path, [value["columns"], *value["data"]]
        return
    if not path and not _holds_rows(value):
        yield path, [value]
    for key, item in value.items():
        if isinstance(item, list | dict) and item:
            yield from _lists(item, f"{path}.{key}" if path else key)


def _holds_rows(value: dict[str, Any]) -> bool:
    return any(isinstance(item, list) and item and isinstance(item[0], dict) for item in value.values())


def _is_columns(value: dict[str, Any]) -> bool:
    """Whether each column is one list, or one object of numbered cells, as data frames are saved."""
    shapes = {
        len(each) if isinstance(each, list) else tuple(each) if isinstance(each, dict) else None
        for each in value.values()
    }
    if len(value) < 2 or len(shapes) > 1 or _holds_rows(value):
        return False
    [shape] = shapes
    if shape in (3, 5) and all(
        re.fullmatch(r"\D{2,10}", str(cell)) for each in value.values() for cell in each
    ):
        return False  # One poem, with its lines in lists.
    return isinstance(shape, int) or (shape is not None and all(key.isdigit() for key in shape))


def _keyed(key: str, item: Any, parent: _Object) -> _Object:
    if isinstance(item, _Object):
        return _object(list({KEY: key, **item}.items()), item.line, item.fault or parent.fault)
    return _object([(KEY, key), ("text", item)], parent.line, parent.fault)


def _grid(items: list[Any], name: str) -> Grid:
    if not any(isinstance(item, _Object) and not item.fault for item in items):
        return Grid(name, (_plain_row(line, item) for line, item in enumerate(items, 1)), "item")
    return Grid(name, _object_rows(items, name), keyed=True)


def _plain_row(position: int, item: Any) -> GridRow:
    if isinstance(item, _Object):
        return GridRow(position, [], item.fault)
    return GridRow(position, [_cell(value) for value in (item if isinstance(item, list) else [item])])


def _object_rows(items: list[Any], name: str) -> Iterator[GridRow]:
    keys = list({key: None for item in items if isinstance(item, dict) for key in _flat(item)})
    if len(keys) > limits.COLUMNS:
        raise HonkaError(f"{name} has over {limits.COLUMNS:,} different keys. Give every row the same ones.")
    line = 1
    yield GridRow(line, keys)
    for item in items:
        if isinstance(item, _Object):
            line, flat = item.line, _flat(item)
            yield GridRow(line, [_cell(flat.get(key)) for key in keys], item.fault)
        elif item is not None:
            yield GridRow(line, [], f"the next item, {_cell(item)[:40]!r}, is no object. Give it keys.")


def _flat(item: dict[str, Any]) -> dict[str, Any]:
    """{"poet": {"name": ...}} as the column poet.name."""
    flat: dict[str, Any] = {}
    for key, value in item.items():
        if isinstance(value, dict):
            flat |= {f"{key}.{inner}": cell for inner, cell in _flat(value).items()}
        else:
            flat[key] = value
    return flat


def _cell(value: Any) -> str:
    if isinstance(value, list) and all(isinstance(item, str) for item in value):
        return " ".join(value)
    return json.dumps(value, ensure_ascii=False) if isinstance(value, list | dict) else cell_text(value)
