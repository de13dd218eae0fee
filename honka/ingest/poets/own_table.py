"""Reading a user's table of poets."""

import re
from pathlib import Path

from honka.errors import HonkaError, at_place
from honka.ingest.formats.values import BLANKS
from honka.ingest.formats.years import parse_date
from honka.ingest.poets.poet import Poet
from honka.tables.table import Row, read_table

_COLUMNS = {
    "name": ["poet", "author", "作者", "作者名", "歌人", "歌人名", "名前", "氏名", "人名"],
    "reading": ["kana", "yomi", "読み", "よみ", "かな", "ふりがな"],
    "born": ["birth", "birth year", "生年", "生"],
    "died": ["death", "death year", "没年", "歿年", "没"],
    "estimated": ["推定"],
    "born_estimated": ["birth estimated", "生年は推定"],
    "died_estimated": ["death estimated", "没年は推定"],
    "other_names": ["aliases", "alias", "also", "titles", "別名", "別称", "異名", "異称", "表記"],
}
_UNMARKED = ("", "false", "no", "0", "×")
_ESTIMATED = {
    **dict.fromkeys(_UNMARKED, (False, False)),
    **dict.fromkeys(("both", "true", "yes", "1"), (True, True)),
    "born": (True, False),
    "died": (False, True),
}
_LIST_SEPARATOR = re.compile(r"\s*[,、，;；/／|\n]\s*|(?<![A-Za-z.])\s+")
_LONGEST_NAME, _MOST_NAMES, _MOST_POETS = 100, 100, 50_000
_USUAL_LIFE, _LONGEST_LIFE = 65, 130


def read_poets(path: Path, sheet: str | None = None) -> list[Poet]:
    """Every row, or an error that names the first bad one."""
    poets: dict[str, Poet] = {}
    for row in read_table(path, _COLUMNS, required=["name"], sheet=sheet):
        with at_place(row.place):
            poet = _poet(row)
            if poets.setdefault(poet.name, poet) != poet:
                raise HonkaError("poets.twice", name=poet.name)
        if len(poets) > _MOST_POETS:
            raise HonkaError("poets.too_many", file=path.name, limit=_MOST_POETS)
    if not poets:
        raise HonkaError("poets.empty", file=path.name)
    return list(poets.values())


def _poet(row: Row) -> Poet:
    cells = {field: cell for field, cell in row.cells.items() if cell.casefold() not in BLANKS}
    name, reading = cells.get("name", ""), cells.get("reading")
    other_names = list(filter(None, _LIST_SEPARATOR.split(cells.get("other_names", ""))))
    names = [name, reading or name, *other_names]
    if not any(map(str.isalnum, name)):
        raise HonkaError("poets.no_name")
    if len(other_names) > _MOST_NAMES or any(
        len(n) > _LONGEST_NAME or not n.replace("　", " ").isprintable() for n in names
    ):
        raise HonkaError("poets.bad_name", characters=_LONGEST_NAME, names=_MOST_NAMES)
    if (flags := _ESTIMATED.get(cells.get("estimated", "").casefold())) is None:
        raise HonkaError("poets.bad_estimated")

    (born, born_rough), (died, died_rough) = (_year(cells.get(field, "")) for field in ("born", "died"))
    if born and died and not 0 <= died - born <= _LONGEST_LIFE:
        raise HonkaError("poets.bad_life", born=born, died=died)
    if not born and not died:
        return Poet(name, reading, None, None, False, False, other_names)
    return Poet(
        name,
        reading,
        born or died - _USUAL_LIFE,
        died or born + _USUAL_LIFE,
        flags[0] or _is_marked(cells.get("born_estimated", "")) or born_rough or not born,
        flags[1] or _is_marked(cells.get("died_estimated", "")) or died_rough or not died,
        other_names,
    )


def _is_marked(cell: str) -> bool:
    """An export has a column for each year, with yes in the language of its headings."""
    return cell.casefold() not in _UNMARKED


def _year(cell: str) -> tuple[int, bool]:
    """The year, 0 if none, and whether the cell says that it is rough."""
    date = parse_date(cell) if cell.strip("?？") else None
    if date is None:
        return 0, False
    span = date.earliest != date.latest
    middle = (date.earliest + date.latest) // 2 if date.earliest and date.latest <= date.year else date.year
    return middle, span or cell.endswith(("?", "？"))
