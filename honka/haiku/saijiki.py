"""The lists of kigo in the database: the shipped one, Shiki's headings and users' own."""

import re
from collections.abc import Iterable, Iterator, Sequence
from pathlib import Path

from honka.errors import HonkaError, NotFoundError, at_place
from honka.haiku.kigo import BUILT_IN, MODEL_WRITTEN, SEASONS, SHIKI, Kigo, season_named, shipped_kigo
from honka.haiku.kigo_forms import spellings
from honka.progress import note
from honka.schema.bulk import copy_rows
from honka.schema.statements import Connection, statements_beside
from honka.tables.table import Row, read_table
from honka.text.reader.haiku.reading import said_alone
from honka.text.script.kana import is_kana
from honka.text.script.normalise import is_japanese, normalise

_SQL = statements_beside(__file__)
_COLUMNS = {
    "word": ["kigo", "season word", "季語", "季題", "見出し", "見出し語"],
    "reading": [
        *("kana", "yomi", "yomigana", "furigana", "hiragana", "pronunciation", "ruby"),
        *(
            "読み",
            "よみ",
            "かな",
            "仮名",
            "ふりがな",
            "読み方",
            "よみがな",
            "読み仮名",
            "読みがな",
            "ひらがな",
            "ルビ",
            "発音",
        ),
    ],
    "season": ["季節", "季"],
    "category": ["分類", "部類"],
    "variants": ["variant", "傍題", "子季語", "副題", "別表記", "異表記"],
    "inflects": ["活用"],
}
_INFLECTS = {"verb": "verb", "動詞": "verb", "adjective": "adjective", "形容詞": "adjective"}
_LIST_SEPARATOR = re.compile(r"[\s,、，;；/／|・]+")
_NAME = re.compile(r"\w[\w .-]{0,59}")
_LONGEST_KIGO, _MOST_VARIANTS, _MOST_KIGO = 40, 100, 100_000


def kigo_in_force(db: Connection) -> list[Kigo]:
    return [
        Kigo(word, reading, season, category, tuple(variants), inflects, source)
        for word, reading, season, category, variants, inflects, source in db.execute(_SQL["in_force"])
    ]


def own_words(kigo: Iterable[Kigo]) -> frozenset[tuple[str, str]]:
    """The spelling and reading of each noun in users' lists, for the reader."""
    return frozenset(
        (entry.word, entry.reading) for entry in kigo if entry.source not in BUILT_IN and not entry.inflects
    )


def refresh_built_in(db: Connection) -> None:
    readings = {word: entry.reading for entry in reversed(shipped_kigo()) for word in spellings(entry)}
    headings = [
        Kigo(word, readings.get(normalise(word).chars) or said_alone(word), season, category)
        for word, season, category in db.execute(_SQL["shiki_headings"], [list(SEASONS)])
    ]
    _replace(db, MODEL_WRITTEN, shipped_kigo())
    _replace(db, SHIKI, headings)


def read_saijiki(path: Path) -> list[Kigo]:
    """A user's table of kigo. It needs a column of words and one of seasons."""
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


def store_saijiki(db: Connection, name: str, kigo: Sequence[Kigo]) -> None:
    """Replace the saijiki of this name."""
    _check_name(name)
    _replace(db, name, kigo)
    db.execute(_SQL["changed"])


def remove_saijiki(db: Connection, name: str) -> int:
    _check_name(name)
    removed = db.execute("DELETE FROM season_word WHERE source = %s", [name]).rowcount
    if not removed:
        raise NotFoundError("saijiki.not_found", name=name)
    db.execute(_SQL["changed"])
    return removed


def _check_name(name: str) -> None:
    if name in BUILT_IN:
        raise HonkaError("saijiki.name_taken", name=name)
    if not _NAME.fullmatch(name):
        raise HonkaError("saijiki.bad_name", name=name[:60])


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


def _replace(db: Connection, source: str, kigo: Iterable[Kigo]) -> None:
    db.execute("DELETE FROM season_word WHERE source = %s", [source])
    columns = ("source", "position", "word", "reading", "season", "category", "variants", "inflects")
    rows = (
        (
            source,
            position,
            entry.word,
            entry.reading,
            entry.season,
            entry.category or None,
            list(entry.variants),
            entry.inflects or None,
        )
        for position, entry in enumerate(kigo, 1)
    )
    copy_rows(db, "season_word", columns, rows)
