import pytest

from honka.errors import HonkaError
from honka.tables import limits
from tests.ingest.formats.samples import A, workbook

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
