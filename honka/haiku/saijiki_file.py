"""Reading a user's table of kigo."""

import re
from collections.abc import Iterator
from pathlib import Path

from honka.errors import HonkaError, at_place
from honka.haiku.kigo import Kigo, season_named
from honka.progress import note
from honka.tables.table import Row, read_table
from honka.text.reader.haiku.reading import said_alone
from honka.text.script.kana import is_kana
from honka.text.script.normalise import is_japanese, normalise

_COLUMNS = {
    "word": ["kigo", "season word", "季語", "季題", "見出し", "見出し語"],
    "reading": [
        *("kana", "yomi", "yomigana", "furigana", "hiragana", "pronunciation", "ruby", "読み", "よみ"),
        *("かな", "仮名", "ふりがな", "読み方", "よみがな", "読み仮名", "読みがな"),
        *("ひらがな", "ルビ", "発音"),
    ],
    "season": ["季節", "季"],
    "category": ["分類", "部類"],
    "variants": ["variant", "傍題", "子季語", "副題", "別表記", "異表記"],
    "inflects": ["活用"],
}
_INFLECTS = {"verb": "verb", "動詞": "verb", "adjective": "adjective", "形容詞": "adjective"}
_LIST_SEPARATOR = re.compile(r"[\s,、，;；/／|・]+")
_LONGEST_KIGO, _MOST_VARIANTS, _MOST_KIGO = 40, 100, 100_000


def read_saijiki(path: Path) -> list[Kigo]:
    """It needs a column of words and one of seasons."""
    kigo: dict[Kigo, None] = {}
    table = read_table(path, _COLUMNS, required=["word", "season"])
    for row in table:
        with at_place(row.place):
            kigo |= dict.fromkeys(_entries(row))
        if len(kigo) > _MOST_KIGO:
            raise HonkaError("saijiki.too_many", file=path.name, limit=_MOST_KIGO)
    if not kigo:
        raise HonkaError("saijiki.empty", file=path.name)
    for remark in table.notes:
        note(remark)
    return list(kigo)


def _entries(row: Row) -> Iterator[Kigo]:
    word, season = row.get("word"), row.get("season")
    if not word or not season:
        raise HonkaError("saijiki.incomplete_row")
    variants = tuple(filter(None, _LIST_SEPARATOR.split(row.get("variants") or "")))
    if max(map(len, (word, *variants))) > _LONGEST_KIGO or len(variants) > _MOST_VARIANTS:
        raise HonkaError("saijiki.kigo_too_long", characters=_LONGEST_KIGO, variants=_MOST_VARIANTS)
    if not is_japanese(word):
        raise HonkaError("saijiki.not_japanese", word=word)
    inflects = (row.get("inflects") or "").lower()
    if inflects and inflects not in _INFLECTS:
        raise HonkaError("saijiki.bad_inflection")
    readings = (row.get("reading") or "")[: 4 * _LONGEST_KIGO]
    for reading in [
        normalise(part).chars for part in re.split("[,、，;；/／|・]", readings) if part.strip()
    ] or [""]:
        if not is_kana(reading.replace("ー", "")):
            raise HonkaError("saijiki.reading_not_kana", word=word)
        category = row.get("category") or ""
        yield Kigo(
            word,
            reading or said_alone(word),
            season_named(season),
            category,
            variants,
            _INFLECTS.get(inflects, ""),
        )
