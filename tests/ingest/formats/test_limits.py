import subprocess
import sys

import pytest

from honka.errors import HonkaError
from honka.tables import limits
from tests.ingest.formats.samples import A, opendocument, workbook

LAUGHS = "".join(f'<!ENTITY e{at + 1} "{f"&e{at};" * 10}">' for at in range(9))
CORNERS = '<row r="1"><c r="A1"><v>1</v></c></row><row r="1048576"><c r="XFD1048576"><v>1</v></c></row>'


@pytest.mark.parametrize(
    ("content", "name", "message"),
    [
        ("[" * 100_000, "deep.json", "nested over 100 deep"),
        ("<div>" * 100_000, "deep.xml", "depth"),
        (f'<!DOCTYPE l [<!ENTITY e0 "花">{LAUGHS}]><l>&e9;</l>', "laughs.xml", "ntit"),
        (workbook({"a": CORNERS}), "sparse.xlsx", "over the limit of 20,000,000 cells"),
        (
            workbook({"a": CORNERS.replace(' r="XFD1048576"', "").replace("<c>", "<c/>" * 999 + "<c>")}),
            "a.xlsx",
            "cells",
        ),
        ("[" + ",".join(f'{{"k{at}": 1}}' for at in range(2000)) + "]", "keys.json", "different keys"),
    ],
    ids=["json depth", "xml depth", "entities", "sparse sheet", "unaddressed cells", "keys"],
)
def test_a_small_file_cannot_ask_for_much_memory(read, content, name, message):
    with pytest.raises(HonkaError, match=message):
        read(content, name)


@pytest.mark.parametrize(
    ("limit", "content", "name"),
    [
        ("FILE_BYTES", f"{A}\n" * 50, "poems.txt"),
        ("UNZIPPED_BYTES", workbook({"a": [[A]]}), "poems.xlsx"),
        ("ROWS", "text\n" + f"{A}\n" * 15, "poems.csv"),
        ("LINES", f"{A}\n" * 50, "poems.txt"),
        ("LINE_CHARACTERS", A, "poems.csv"),
        ("CELLS", "[" + '"花",' * 50 + "1]", "poems.json"),
        ("XML_ELEMENTS", f"<lg>{'<l/>' * 50}</lg>", "poems.xml"),
        ("ROWS", f'{{"text": "{A}"}}\n' * 50, "poems.jsonl"),
    ],
    ids=["file", "unzipped", "csv", "text", "line", "values", "elements", "jsonl"],
)
def test_each_limit_is_named(read, monkeypatch, limit, content, name):
    monkeypatch.setattr(limits, limit, 10)
    with pytest.raises(HonkaError, match="over the limit"):
        read(content, name)


@pytest.mark.parametrize("name", ["poems.csv", "poems.txt"])
@pytest.mark.parametrize("length", [110_000, 200_000])
def test_an_overlong_text_is_a_bad_row(read, name, length):
    [fault] = read(f"{'text' * (name == 'poems.csv')}\n{'花' * length}\n{A}\n", name).faults
    assert "line 2" in fault


TABLE = [(1, [(1, "text")]), (1, [(1, A)])]
MERGED = '<mergeCells><mergeCell ref="A1:A900000"/></mergeCells>'
STRAY = '<row r="1"><c r="A1"><v>1</v></c></row><row r="{1}"><c r="{0}{1}"><v>1</v></c></row>'
OVERSIZED = {
    "stray.ods": opendocument([*TABLE, (90_000, [(1, "")]), (1, [(1023, ""), (1, "x")])]),
    "rows.ods": opendocument([*TABLE, (1_000_000, [(1, A)])]),
    "columns.ods": opendocument([*TABLE, (1_000, [(16_000, A)])]),
    "stray.xlsx": workbook({"a": STRAY.format("S", 1_000_000)}),
    "merged.xlsx": workbook({"a": STRAY.format("B", 900_000)}, MERGED),
}
READ = "import sys; from honka.tables.table import read_table; read_table(sys.argv[1], {'text': []})"
# A child's peak counts its parent's at the fork, so a small process starts the reader, and not pytest.
MEASURE = """import resource, subprocess, sys
subprocess.run(sys.argv[1:])
print(resource.getrusage(resource.RUSAGE_CHILDREN).ru_maxrss)"""


@pytest.mark.skipif(sys.platform != "linux", reason="measures memory in Linux's units")
@pytest.mark.parametrize("name", OVERSIZED)
def test_a_small_workbook_of_many_cells_is_refused_in_little_memory(write, name):
    command = [sys.executable, "-c", READ, write(OVERSIZED[name], name)]
    measured = subprocess.run([sys.executable, "-c", MEASURE, *command], capture_output=True, text=True)
    assert "Delete the stray cells" in measured.stderr
    assert int(measured.stdout) < 500 * 1024


def test_empty_cells_repeated_to_the_end_of_the_sheet_cost_nothing(read):
    rows = [(times, [*cells, (16_383, "")]) for times, cells in TABLE] + [(1_048_574, [(16_384, "")])]
    assert [record.text for record in read(opendocument(rows), "poems.ods").records] == [A]


def test_a_row_far_down_keeps_its_number(read):
    document = read(opendocument([TABLE[0], (500_000, [(1, "")]), TABLE[1]]), "poems.ods")
    assert [record.place[-10:] for record in document.records] == ["row 500002"]
