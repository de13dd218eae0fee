"""A Word document with one table, set for an article: A4, Minchō, and a heading row that repeats."""

from datetime import UTC, datetime
from typing import IO, Any

from honka.tables.writing.sheet import Cell, Marked, Sheet

_W = "{http://schemas.openxmlformats.org/wordprocessingml/2006/main}"
_KEEP_SPACES = {"{http://www.w3.org/XML/1998/namespace}space": "preserve"}
_FONT = "游明朝"
_MOST_LETTERS_UPRIGHT = 110
_MOST_ROOMY_COLUMNS = 14


def write_docx(sheet: Sheet, stream: IO[bytes]) -> None:
    from docx import Document
    from docx.shared import Emu, Pt

    document = Document()
    about = document.core_properties
    about.title, about.author, about.comments = sheet.title[:255], "honka", ""
    about.created = about.modified = datetime.now(UTC)
    letters = sum(column.width for column in sheet.columns)
    room = _set_page(document, upright=letters <= _MOST_LETTERS_UPRIGHT)

    document.add_paragraph().add_run(sheet.title).bold = True
    table = document.add_table(0, len(sheet.columns), "Table Grid")
    table.autofit = False
    if len(sheet.columns) > _MOST_ROOMY_COLUMNS:
        document.styles["Normal"].font.size = Pt(6.5)
        margins = table.style.element.find(f"{_W}tblPr/{_W}tblCellMar")
        for side in ("left", "right"):
            margins.find(_W + side).set(f"{_W}w", "20")
    widths = [Emu(room * column.width // letters) for column in sheet.columns]
    for column, width in zip(table.columns, widths, strict=True):
        column.width = width
    twips = [str(width.twips) for width in widths]
    headings = [Marked(column.heading, [(0, len(column.heading))]) for column in sheet.columns]
    for number, cells in enumerate([headings, *sheet.rows]):
        # By hand, since python-docx's own rows and runs take twenty times as long.
        row = _add(table._tbl, "tr")
        settings = _add(row, "trPr")
        _add(settings, "cantSplit")
        if number == 0:
            _add(settings, "tblHeader")
        for cell, span in zip(cells, twips, strict=True):
            box = _add(row, "tc")
            _add(_add(box, "tcPr"), "tcW", w=span, type="dxa")
            _fill(_add(box, "p"), cell)
    for note in ("", *sheet.notes):
        document.add_paragraph(note)
    document.save(stream)


def _set_page(document: Any, upright: bool) -> int:
    """Returns the width between the margins."""
    from docx.enum.section import WD_ORIENT
    from docx.shared import Mm, Pt

    page = document.sections[0]
    page.orientation = WD_ORIENT.PORTRAIT if upright else WD_ORIENT.LANDSCAPE
    page.page_width, page.page_height = (Mm(210), Mm(297)) if upright else (Mm(297), Mm(210))
    page.left_margin = page.right_margin = page.top_margin = page.bottom_margin = Mm(20)
    normal = document.styles["Normal"]
    normal.font.name, normal.font.size = _FONT, Pt(9)
    normal.paragraph_format.space_after = Pt(0)
    normal.element.rPr.rFonts.set(f"{_W}eastAsia", _FONT)
    _add(normal.element.rPr, "lang", eastAsia="ja-JP")
    return int(page.page_width - 2 * page.left_margin)


def _fill(paragraph: Any, cell: Cell) -> None:
    if not isinstance(cell, Marked):
        cell = Marked("" if cell is None else f"{cell:.2f}" if isinstance(cell, float) else str(cell), ())
    for piece, bold in cell.pieces():
        run = _add(paragraph, "r")
        if bold:
            _add(_add(run, "rPr"), "b")
        for at, line in enumerate(piece.split("\n")):
            if at:
                _add(run, "br")
            text = _add(run, "t")
            text.attrib.update(_KEEP_SPACES)
            text.text = line


def _add(parent: Any, tag: str, **attributes: str) -> Any:
    child = parent.makeelement(_W + tag, {_W + name: value for name, value in attributes.items()})
    parent.append(child)
    return child
