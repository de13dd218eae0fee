"""A table of poems, or of details for poems that are already loaded."""

import re
from collections.abc import Callable
from dataclasses import replace
from itertools import chain, islice
from typing import Any

from honka.errors import HonkaError
from honka.ingest.formats import values
from honka.ingest.formats.document import Document, FileOptions
from honka.ingest.formats.headerless import columns_by_content
from honka.ingest.formats.length import guess_morae
from honka.ingest.formats.parts import PARTS, kana_of_parts, parts_in
from honka.ingest.formats.plain import read_lines, refuse_haiku_as_waka
from honka.ingest.formats.plain_line import PlainLine
from honka.ingest.formats.renga import is_renga
from honka.ingest.formats.row_ids import citation_in, corpus_and_number
from honka.ingest.formats.table_checks import check_numbering, check_titles
from honka.ingest.formats.values import DETAIL_FIELDS
from honka.ingest.formats.years import date_fields, parse_year
from honka.ingest.record import Record
from honka.message import Message
from honka.tables.header import EXTRA, fold
from honka.tables.input_file import InputFile
from honka.tables.layout import AmbiguousColumnError, NoHeaderError
from honka.tables.table import Row, Table, read_table, top_rows
from honka.text.reading import Form

_WHOLE_TEXT = (("text",), ("lines",), *PARTS)
_SAMPLE_ROWS = 30
_PARSERS: dict[str, Callable[[str], Any]] = {
    **dict.fromkeys((*DETAIL_FIELDS, "kana"), str),
    "reply_to": lambda cell: corpus_and_number(cell)[1],
    "text_status": values.parse_text_status,
    "variants": values.parse_variants,
    "form": values.parse_form,
    "kana_guessed": values.parse_flag,
}


def read_poem_table(source: InputFile, options: FileOptions) -> Document:
    table = _open(source, options)
    if not table.headed and list(table.headers) == ["text"] and not options.columns:
        return _lone_column(table, options)
    if _original_is_text(table):
        table = _open(
            source, replace(options, columns={**options.columns, "text": table.headers["original"]})
        )
    text_fields = _text_fields(table, source.name, options.columns.get("extra", "").split("+"))
    form = options.form or _form_of(table)
    document = Document(notes=table.notes)
    unused = {name for names in _WHOLE_TEXT for name in names} - set(text_fields)
    document.columns = {name: header for name, header in table.headers.items() if name not in unused}
    above: dict[str, str] = {}
    for row in table.rows:
        if not row.fault and all(name.startswith(EXTRA) for name in row.cells):
            continue  # A remark beside the table belongs to no poem.
        is_exported = "kana_guessed" in row.cells  # An export means each cell as it stands.
        cells = above = row.cells if is_exported else _without_blanks_and_dittos(row.cells, above)
        if row.fault:
            document.faults.append(Message("general.at", place=row.place, fault=row.fault))
            continue
        try:
            _describe_corpus(cells, document)
            corpus, number = corpus_and_number(cells.get("id", ""), cells.get("number", ""))
            if corpus_and_number(cells.get("reply_to", ""))[0] not in (None, corpus):
                raise HonkaError("row.reply_elsewhere", cell=cells["reply_to"][:40])
            document.records.append(_record(row, cells, text_fields, number, form or "waka"))
            if corpus:
                document.corpus_of[len(document.records) - 1] = corpus
            if not text_fields and citation_in(named := cells.get("id") or cells.get("number", "")):
                document.citations[row.place] = named
        except HonkaError as error:
            document.faults.append(Message("general.at", place=row.place, fault=error))
    if form is None and "form" not in table.headers:
        if is_renga(document.records):
            document.records = [replace(record, form="haiku") for record in document.records]
            document.notes.append(Message("ingest.taken_as_renga"))
        else:
            refuse_haiku_as_waka(document.records)
    check_numbering(document)
    check_titles(table, document)
    if text_fields:
        document.reject(lambda record: None if record.text else Message("row.empty_text"))
    return document


def _open(source: InputFile, options: FileOptions) -> Table:
    try:
        return _with_columns(source, options)
    except NoHeaderError:
        columns = {} if options.columns else columns_by_content(top_rows(source, options.sheet), options.form)
        if not columns:
            raise
    table = _with_columns(source, replace(options, columns=columns))
    table.notes.append(Message("ingest.columns_by_content", columns=[f"{a}={b}" for a, b in columns.items()]))
    return table


def _with_columns(source: InputFile, options: FileOptions) -> Table:
    try:
        return read_table(
            source,
            values.HEADERS,
            headerless="text",
            mapping=options.columns,
            sheet=options.sheet,
            keep_unknown=True,
        )
    except NoHeaderError as error:
        raise NoHeaderError("ingest.no_header", fault=error) from error
    except AmbiguousColumnError as error:
        raise HonkaError("ingest.ambiguous_columns", fault=error) from error


def _lone_column(table: Table, options: FileOptions) -> Document:
    rows = list(table.rows)
    document = read_lines(
        [PlainLine(row.cells["text"], row.place) for row in rows if not row.fault], options.form
    )
    document.faults += [Message("general.at", place=row.place, fault=row.fault) for row in rows if row.fault]
    document.notes += table.notes
    return document


def _original_is_text(table: Table) -> bool:
    """Beside a translation, 原文 is the poem itself. In man'yōgana it has no kana."""
    if "original" not in table.headers or any(names[0] in table.headers for names in _WHOLE_TEXT):
        return False
    top = list(islice(table.rows, _SAMPLE_ROWS))
    table.rows = chain(top, table.rows)
    first = next(filter(None, (row.get("original") for row in top)), "")
    return bool(re.search("[ぁ-ゖ]", first))


def _text_fields(table: Table, name: str, extra: list[str]) -> tuple[str, ...]:
    """The columns that hold the text. A table without any gives details by number."""
    whole = next(((field,) for field in ("text", "lines") if field in table.headers), ())
    if found := whole or parts_in(table.headers) or parts_in(table.headers, "_kana"):
        return found
    for header, value in table.unknown.items():
        meant_as_extra = header.startswith(EXTRA) or fold(header) in map(fold, extra)
        if guess_morae(value[:200]) >= 15 and not value.isascii() and not meant_as_extra:
            raise HonkaError("ingest.text_under_other_header", file=name, header=header)
    known = set(table.headers)
    has_details = any(each in DETAIL_FIELDS or each.startswith(EXTRA) for each in known)
    if not known & {"id", "number"} or not has_details or "kana" in known:
        raise HonkaError(
            "ingest.no_text_column",
            file=name,
            headers=list(dict.fromkeys([*table.headers.values(), *table.unknown])),
        )
    table.notes.append(Message("ingest.details_only"))
    return ()


def _form_of(table: Table) -> Form | None:
    """What the headers say: 俳句, three columns of lines or a season word mean haiku."""
    if "text" not in table.headers and "line3" in table.headers:
        return "waka" if "line4" in table.headers else "haiku"
    return values.FORM_OF_WORD.get(
        fold(table.headers.get("text", "")),
        "haiku" if "kigo" in table.headers and "form" not in table.headers else None,
    )


def _without_blanks_and_dittos(cells: dict[str, str], above: dict[str, str]) -> dict[str, str]:
    """The cells without those that say "none", and with each ditto mark written out."""
    filled = {}
    for name, cell in cells.items():
        # In a column of the user's own, 同 below an empty cell may be a value.
        if cell in values.DITTOS and (name in DETAIL_FIELDS or (name.startswith(EXTRA) and name in above)):
            if name in above:
                filled[name] = above[name]
        elif len(cell) > 4 or name.startswith(EXTRA) or cell.casefold() not in values.BLANKS:
            filled[name] = cell
    return filled


def _describe_corpus(cells: dict[str, str], document: Document) -> None:
    for name in ("title", "edition", "licence", "credit", "year"):
        if cell := cells.get(f"corpus_{name}"):
            setattr(document, name, parse_year(cell) if name == "year" else cell)


def _record(
    row: Row, cells: dict[str, str], text_fields: tuple[str, ...], number: str | None, form: Form
) -> Record:
    text = " ".join(cells[name] for name in text_fields if name in cells) or None
    fields = {name: _PARSERS[name](cell) for name, cell in cells.items() if name in _PARSERS}
    if "kana" not in fields and text_fields and not text_fields[0].endswith("_kana"):
        fields["kana"] = kana_of_parts(cells, text_fields)
    if "year" in fields:
        fields |= date_fields(fields.pop("year"))
    if text is None and number is None:
        raise HonkaError("row.no_text_or_number")
    extra = tuple((name.removeprefix(EXTRA), cell) for name, cell in cells.items() if name.startswith(EXTRA))
    return Record(text, number, **{"form": form, **fields}, extra=extra, place=row.place)
