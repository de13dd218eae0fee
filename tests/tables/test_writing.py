import csv
import io
import zipfile

import pytest
from docx import Document
from hypothesis import given, settings
from hypothesis import strategies as st
from lxml import etree
from python_calamine import CalamineWorkbook

from honka.errors import HonkaError
from honka.message import Message
from honka.tables.writing.formats import save_table, table_bytes
from honka.tables.writing.sheet import Column, Marked, Sheet
from honka.text.cells import from_spreadsheet_cell

pytestmark = pytest.mark.filterwarnings("ignore:The default load_merged_cells")

AWKWARD = [
    "=1+1",
    "+A1",
    "@SUM(1)",
    "{=A1}",
    "http://a",
    "<r><t>x</t></r>",
    "0101",
    "3-12",
    "_x0041_",
]
TEXTS = st.lists(st.sampled_from([*AWKWARD, "袖", "𠮷", " ", "\n", "&", '"', ","]), min_size=1).map("".join)


def read_back(data, file_format):
    if file_format == "csv":
        rows = csv.reader(io.StringIO(data.decode("utf-8-sig"), newline=""))
        return [[from_spreadsheet_cell(cell) for cell in row] for row in rows]
    if file_format == "xlsx":
        book = CalamineWorkbook.from_filelike(io.BytesIO(data))
        return book.get_sheet_by_index(0).to_python()
    return [[cell.text for cell in row.cells] for row in Document(io.BytesIO(data)).tables[0].rows]


@pytest.mark.parametrize("file_format", ["xlsx", "csv", "docx"])
@settings(max_examples=8, derandomize=True, deadline=None)
@given(st.lists(st.tuples(TEXTS, st.integers(0, 9), st.integers(0, 9)), min_size=5, max_size=20))
def test_any_text_comes_back_as_it_was(file_format, texts):
    texts = [*texts, *((text, 0, 1) for text in AWKWARD)]
    rows = [[text, Marked(text, [(start, start + length)])] for text, start, length in texts]
    title = texts[0][0]
    data = table_bytes(Sheet(title, [Column("=a"), Column("b")], rows, [title]), file_format, "ja")
    assert read_back(data, file_format) == [["=a", "b"], *([text, text] for text, _, _ in texts)]


def test_a_workbook_has_bold_words_and_numbers_but_no_formula_or_link():
    rows = [[Marked("袖ひちてむすびし", [(0, 1), (4, 7), (5, 8)]), 0.5], *([text, None] for text in AWKWARD)]
    data = table_bytes(Sheet("表", [Column("歌"), Column("確率")], rows), "xlsx", "ja")
    files = zipfile.ZipFile(io.BytesIO(data))
    strings = etree.fromstring(files.read("xl/sharedStrings.xml"))
    assert [bold.getparent().getnext().text for bold in strings.iter("{*}b")] == ["袖", "むすびし"]
    assert not list(etree.fromstring(files.read("xl/worksheets/sheet1.xml")).iter("{*}f", "{*}hyperlink"))
    assert read_back(data, "xlsx")[1] == ["袖ひちてむすびし", 0.5]


def test_word_has_its_own_columns_in_the_readers_language():
    columns = [Column(Message("place.row", number=1)), Column("id", only="data"), Column("歌", only="print")]
    sheet = Sheet("表", columns, [[1, "kokin:2", Marked("袖ひちて\0\ud800", [(0, 1)])]], ["底本"])
    document = Document(io.BytesIO(table_bytes(sheet, "docx", "ja")))
    heading, row = document.tables[0].rows
    assert [cell.text for cell in heading.cells] == [columns[0].heading.worded("ja"), "歌"]
    runs = row.cells[1].paragraphs[0].runs
    assert [(run.text, bool(run.bold)) for run in runs] == [("袖", True), ("ひちて\ufffd\ufffd", False)]
    assert document.paragraphs[-1].text == "底本"
    assert read_back(table_bytes(sheet, "csv", "en"), "csv") == [["row 1", "id"], ["1", "kokin:2"]]


@pytest.mark.parametrize(
    ("name", "rows", "code"),
    [
        ("a.pdf", [], "export.unknown_table_format"),
        ("a.docx", [["あ"]] * 10_001, "export.too_many_rows"),
        ("a.xlsx", [["あ" * 32_768]], "export.cell_too_long"),
    ],
    ids=["pdf", "docx", "xlsx"],
)
def test_what_cannot_be_written_leaves_no_file(tmp_path, name, rows, code):
    with pytest.raises(HonkaError) as refusal:
        save_table(Sheet("表", [Column("歌")], rows), tmp_path / name, "ja")
    assert refusal.value.code == code and list(tmp_path.iterdir()) == []
