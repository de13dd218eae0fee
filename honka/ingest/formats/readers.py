"""Which reader takes which file."""

import re
from collections.abc import Callable
from pathlib import Path
from typing import NamedTuple

from honka.errors import HonkaError
from honka.ingest.formats.aozora import read_aozora
from honka.ingest.formats.aozora_layout import is_aozora
from honka.ingest.formats.document import Document, FileOptions
from honka.ingest.formats.nijl import is_nijl, read_nijl
from honka.ingest.formats.plain import read_plain, refuse_haiku_as_waka
from honka.ingest.formats.poem_table import read_poem_table
from honka.ingest.formats.tei import read_tei
from honka.ingest.formats.values import HEADERS, shortened
from honka.ingest.record import Record
from honka.message import Message
from honka.tables import limits
from honka.tables.input_file import InputFile
from honka.tables.table import has_header
from honka.text.script.chinese import refuse_kanji_alone
from honka.text.script.kana import KANJI
from honka.text.script.normalise import is_japanese

_XML = re.compile(r"\s*<(?:[?!]|(?!ruby|rb\b)[A-Za-z])")
_JAPANESE = re.compile(f"[ぁ-ヶｦ-ﾝ{KANJI}]")
_DAMAGE = re.compile(r"[\x00-\x08\x0e-\x1f\x7f-\x9f\ufffd-\uffff]|[縺繧繝].?[縺繧繝].?[縺繧繝]")


class Format(NamedTuple):
    name: str
    holds: Callable[[InputFile, FileOptions], bool]
    read: Callable[[InputFile, FileOptions], Document]


def _read_aozora(source: InputFile, options: FileOptions) -> Document:
    if options.form:
        return read_aozora(source.lines, options.form, source.name)
    waka, haiku = (read_aozora(source.lines, form, source.name) for form in ("waka", "haiku"))
    return haiku if len(haiku.records) > 2 * len(waka.records) else waka


def _read_tei(source: InputFile, options: FileOptions) -> Document:
    document = read_tei(source.text, options.form or "waka", source.name)
    says_waka = '<div type="waka">' in source.text  # as an export does
    if options.form is None and not says_waka:
        refuse_haiku_as_waka([record for record in document.records if record.form == "waka"])
    return document


def _is_table(source: InputFile, options: FileOptions) -> bool:
    return source.suffix == ".csv" or bool(options.columns) or has_header(source, HEADERS)


FORMATS = (
    Format("workbook", lambda source, _: source.is_workbook, read_poem_table),
    Format(
        "￥-tagged text",
        lambda source, _: is_nijl(source.text),
        lambda source, _: read_nijl(source.lines, source.name),
    ),
    Format("TEI", lambda source, _: bool(_XML.match(source.text)), _read_tei),
    Format("JSON", lambda source, _: source.is_json, read_poem_table),
    Format(
        "Aozora text",
        lambda source, _: source.suffix not in (".csv", ".tsv") and is_aozora(source.text),
        _read_aozora,
    ),
    Format("table", _is_table, read_poem_table),
    Format(
        "plain text",
        lambda *_: True,
        lambda source, options: read_plain(source.lines, options.form, source.name),
    ),
)


def format_of(source: InputFile, options: FileOptions) -> Format:
    return next(each for each in FORMATS if each.holds(source, options))


def read_document(file: Path | InputFile, options: FileOptions) -> Document:
    """Everything in one file, whose content and not its name tells the format."""
    source = file if isinstance(file, InputFile) else InputFile.open(file, options.encoding)
    if not source.is_workbook and not source.text.strip():
        raise HonkaError("file.empty", file=source.name)
    file_format = format_of(source, options)
    document = file_format.read(source, options)
    document.format = file_format.name
    document.reject(_fault)
    if not document.records and not document.faults:
        may_be_prose = file_format.name in ("TEI", "Aozora text")
        raise HonkaError(
            "ingest.no_poem_but_prose" if may_be_prose else "ingest.no_poem",
            file=source.name,
            format=file_format.name,
        )
    return document


def _fault(record: Record) -> str | None:
    if record.text is None:
        return None
    if len(record.text) > limits.CELL_CHARACTERS:
        return Message("row.text_too_long", limit=limits.CELL_CHARACTERS)
    if damage := _DAMAGE.search(record.text):
        return Message("row.damaged", characters=repr(damage[0]))
    if record.text.startswith(('[{"', '[["')):
        return Message("row.nested_list", text=shortened(record.text))
    if not _JAPANESE.search(record.text) and not is_japanese(record.text):
        return Message("row.not_japanese", text=shortened(record.text))
    if not record.kana and record.form != "prose":
        try:
            refuse_kanji_alone(record.text, record.form)
        except HonkaError as error:
            return Message("row.no_kana", text=shortened(record.text), fault=error)
    if (
        record.kana
        and not record.kana_guessed
        and not re.search("[ぁ-ヶｦ-ﾝ〓]", record.kana)
        and not is_japanese(record.kana)
    ):
        return Message("row.reading_not_kana", reading=shortened(record.kana))
    return None
