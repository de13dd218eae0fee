"""The fields of a poem, and their values as people type them."""

import json
import re
import tomllib
import unicodedata
from pathlib import Path
from typing import Any

from kanjize import kanji2number

from honka.errors import HonkaError
from honka.ingest.formats.length import guess_morae
from honka.ingest.record import DETAILS, TEXT_STATUSES, Variant
from honka.text.reading import Form

_WORDS = tomllib.loads(Path(__file__).with_name("headers.toml").read_text("utf-8"))
HEADERS: dict[str, list[str]] = _WORDS["fields"]
FIELD_OF_HEADER = {header: name for name, headers in HEADERS.items() for header in (name, *headers)}
DETAIL_FIELDS = tuple(name for name in DETAILS if name != "date")
"""The details that a file may name. A date is written under the year."""
FORM_OF_WORD: dict[str, Form] = {word: form for form, words in _WORDS["forms"].items() for word in words}
BLANKS = frozenset(_WORDS["values"]["blank"])
DITTOS = frozenset(_WORDS["values"]["ditto"])
UNDATED = frozenset(_WORDS["values"]["undated"])

KANJI_DIGITS = "〇一二三四五六七八九十廿卅百千"
_DECORATED_NUMBER = re.compile(r"(?:no\.?|#|第|')?\s*[(\[【]?\s*(.+?)\s*[)\]】.番首]?", re.IGNORECASE)
_WHOLE_NUMBER = re.compile(r"(\d{1,3}(?:[, ']\d{3})+|\d+)(?:[.,]00?)?")
_PLAIN_NUMBER = re.compile(r"[A-Za-z0-9][A-Za-z0-9._-]{0,59}")
_POWER = re.compile(r"([1-9])\.?(\d*)[Ee]\+(\d\d?)")
_MANGLED = re.compile(
    r"\d{4}-\d\d-\d\d.*|\d+月\d+日|\d+-[A-Z][a-z]{2}|[A-Z][a-z]{2}-\d\d|[\d.]+[Ee]\+\d+|\d+/\d+/\d+"
)
_LINE_VARIANT = re.compile(r"(\d{1,3})\s*[:：\s]\s*(\S.*)")


def shortened(value: str) -> str:
    return value if len(value) <= 40 else value[:40] + "…"


def kanji_number(digits: str) -> int:
    try:
        return int(kanji2number(digits.replace("廿", "二十").replace("卅", "三十")))
    except ValueError as error:
        raise HonkaError("row.not_a_numeral", cell=shortened(digits)) from error


def parse_number(cell: str) -> str:
    """12 from １２, 0012, 12.0, 第十二番 and the like. A number such as 235a stays as it is."""
    if cell.isascii() and cell.isdigit() and len(cell) < 20:
        return cell.lstrip("0") or "0"
    typed = re.sub("[‐‑‒–−ー]", "-", unicodedata.normalize("NFKC", cell[:100]))
    if (power := _POWER.fullmatch(typed)) and len(power[2]) == int(power[3]):  # No digit was rounded away.
        return power[1] + power[2]
    if _MANGLED.fullmatch(typed):
        raise HonkaError("row.mangled_number", cell=shortened(cell))
    dressed = _DECORATED_NUMBER.fullmatch(typed)
    bare = dressed[1] if dressed and dressed[1][0] in "0123456789" + KANJI_DIGITS else typed
    if whole := _WHOLE_NUMBER.fullmatch(bare):
        return str(int(re.sub(r"\D", "", whole[1])))
    if not bare.strip(KANJI_DIGITS):
        return str(kanji_number(bare))
    if not _PLAIN_NUMBER.fullmatch(bare):
        raise HonkaError("row.bad_number", cell=shortened(cell))
    return re.sub(r"^0+(?=\d+[a-z]$)", "", bare)


def parse_text_status(cell: str) -> str:
    if cell.lower() not in TEXT_STATUSES:
        raise HonkaError("ingest.unknown_text_status", value=shortened(cell), choices=TEXT_STATUSES)
    return cell.lower()


def parse_form(cell: str) -> Form:
    if (form := FORM_OF_WORD.get(cell.casefold())) is None:
        raise HonkaError("row.unknown_form", cell=shortened(cell))
    return form


def parse_flag(cell: str) -> bool:
    if (flag := cell.casefold()) not in ("true", "yes", "1", "false", "no", "0"):
        raise HonkaError("row.bad_flag", cell=shortened(cell))
    return flag in ("true", "yes", "1")


def parse_variants(cell: str) -> tuple[Variant, ...]:
    """Lines as `3: 白雲の; 5: ...`, whole poems as they are, or JSON as `honka export` writes it."""
    try:
        if cell.startswith("["):
            return tuple(map(_variant_from_json, json.loads(cell)))
        return tuple(_typed_variant(part.strip()) for part in re.split("[;；\n]", cell) if part.strip())
    except (ValueError, TypeError, KeyError, RecursionError) as error:
        raise HonkaError("row.bad_variants", cell=shortened(cell)) from error


def _typed_variant(typed: str) -> Variant:
    if (match := _LINE_VARIANT.fullmatch(typed)) and int(match[1]):
        return Variant(match[2], line=int(match[1]))
    if guess_morae(typed) < 12:
        raise ValueError("too short for a whole poem")
    return Variant(typed)


def _variant_from_json(item: dict[str, Any]) -> Variant:
    text, kana, witness = item["text"], item.get("kana"), item.get("witness")
    line = None if item.get("line") is None else int(str(item["line"]))
    if not text or not all(isinstance(value, str | None) for value in (text, kana, witness)):
        raise TypeError("not text")
    if line is not None and not 0 < line < 1000:
        raise ValueError("no such line")
    return Variant(text, kana, line, witness)
