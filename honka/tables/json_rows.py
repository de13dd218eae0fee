"""JSON and JSON Lines as a grid, whose header is the keys."""

import json
import re
from collections.abc import Iterator
from typing import Any

from honka.errors import HonkaError
from honka.message import Message
from honka.tables import limits
from honka.tables.grid import Grid, GridRow, cell_text
from honka.tables.json_parsing import JsonObject, json_object, parse_json

KEY = "id"
"""The column that holds the keys of an object such as {"49": {...}, "50": {...}}."""

_GROUPS = ("poems", "waka", "tanka", "haiku", "verses", "books", "items", "entries", "歌", "和歌", "俳句")
_LONGEST_LINE = 8


def json_grids(text: str, name: str) -> dict[str, Grid]:
    """Each list of rows in the file, under its key if it is wrapped in an object."""
    lists = dict(_lists(parse_json(text, name), ""))
    return {key: _grid(list(_ungrouped(items)), name) for key, items in lists.items()}


def _lists(value: Any, path: str) -> Iterator[tuple[str, list[Any]]]:
    if not isinstance(value, JsonObject):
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
    return any(isinstance(item, list) and item and _are_rows(key, item) for key, item in value.items())


def _are_rows(key: str, items: list[Any]) -> bool:
    """Objects are rows, and so are texts too long to be the lines of one poem."""
    if isinstance(items[0], str):
        return key.casefold() in _GROUPS and len(items[0]) > _LONGEST_LINE
    return isinstance(items[0], dict | list) and key != "variants"


def _ungrouped(items: list[Any]) -> Iterator[Any]:
    """The rows inside groups such as {"book": ..., "poems": [...]}, each with what its group says."""
    for item in items:
        lists = [key for key in item if isinstance(item[key], list)] if isinstance(item, JsonObject) else []
        key = next(
            (key for key in lists if key.casefold() in _GROUPS and item[key] and _are_rows(key, item[key])),
            None,
        )
        if key is None:
            yield item
            continue
        shared = {name: value for name, value in item.items() if name not in (key, KEY, "number")}
        for inner in _ungrouped(item[key]):
            own = inner if isinstance(inner, JsonObject) else json_object([("text", inner)], item.line)
            yield json_object(list((shared | own).items()), own.line, own.fault or item.fault)


def _is_columns(value: dict[str, Any]) -> bool:
    """Whether each column is one list, or one object of numbered cells, as data frames are saved."""
    shapes = {
        len(each) if isinstance(each, list) else tuple(each) if isinstance(each, dict) else None
        for each in value.values()
    }
    if (
        len(value) < 2
        or len(shapes) > 1
        or any(
            isinstance(cell, dict | list)
            for each in value.values()
            if isinstance(each, list)
            for cell in each[:1]
        )
    ):
        return False
    [shape] = shapes
    if shape in (3, 5) and all(
        re.fullmatch(r"\D{2,10}", str(cell)) for each in value.values() for cell in each
    ):
        return False  # One poem, with its lines in lists.
    return isinstance(shape, int) or (shape is not None and all(key.isdigit() for key in shape))


def _keyed(key: str, item: Any, parent: JsonObject) -> JsonObject:
    if isinstance(item, JsonObject):
        return json_object(list({KEY: key, **item}.items()), item.line, item.fault or parent.fault)
    return json_object([(KEY, key), ("text", item)], parent.line, parent.fault)


def _grid(items: list[Any], name: str) -> Grid:
    if not any(isinstance(item, JsonObject) and not item.fault for item in items):
        return Grid(name, (_plain_row(line, item) for line, item in enumerate(items, 1)), "item")
    return Grid(name, _object_rows(items, name), keyed=True)


def _plain_row(position: int, item: Any) -> GridRow:
    if isinstance(item, JsonObject):
        return GridRow(position, [], item.fault)
    return GridRow(position, [_cell(value) for value in (item if isinstance(item, list) else [item])])


def _object_rows(items: list[Any], name: str) -> Iterator[GridRow]:
    keys = list({key: None for item in items if isinstance(item, dict) for key in _flat(item)})
    if len(keys) > limits.COLUMNS:
        raise HonkaError("json.too_many_keys", file=name, limit=limits.COLUMNS)
    line = 1
    yield GridRow(line, keys)
    for item in items:
        if isinstance(item, JsonObject):
            line, flat = item.line, _flat(item)
            yield GridRow(line, [_cell(flat.get(key)) for key in keys], item.fault)
        elif item is not None:
            yield GridRow(line, [], Message("json.not_an_object", item=_cell(item)[:40]))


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
