"""Python writes whatever files the commands do."""

import csv

import pytest
from python_calamine import CalamineWorkbook

import honka

pytestmark = pytest.mark.usefixtures("module_starter")


def test_a_corpus_is_written_as_a_workbook(tmp_path):
    count = honka.export_corpus("kokin", tmp_path / "kokin.xlsx")
    rows = (
        CalamineWorkbook.from_path(tmp_path / "kokin.xlsx")
        .get_sheet_by_index(0, load_merged_cells=False)
        .to_python()
    )
    assert sum("kokin:49" in row for row in rows) == 1 and len(rows) > count > 10


@pytest.mark.parametrize(
    ("found", "cell"),
    [
        (lambda: honka.sql("SELECT id, year / 2.0 AS half FROM poems WHERE id = 'kokin:49'"), "452.5"),
        (lambda: honka.words("kokin:49"), "散る"),
    ],
)
def test_rows_of_any_kind_make_a_table(tmp_path, found, cell):
    count = honka.export_table(found(), tmp_path / "rows.csv")
    _, *rows = csv.reader((tmp_path / "rows.csv").read_text(encoding="utf-8-sig").splitlines())
    assert len(rows) == count == len(found()) and any(cell in row for row in rows)


def test_a_folder_is_no_file_to_write(tmp_path):
    with pytest.raises(honka.HonkaError, match="cannot be written"):
        honka.export_corpus("kokin", tmp_path, "csv", overwrite=True)
