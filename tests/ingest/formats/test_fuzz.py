"""Whatever a file holds, a reader gives records or one message."""

import csv
import io
import json
from contextlib import suppress

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from honka.errors import HonkaError
from honka.ingest.formats.values import parse_number
from honka.ingest.formats.years import parse_year
from tests.ingest.formats.samples import HAIKU, LINES, A, workbook

quick = settings(derandomize=True, deadline=None, database=None, suppress_health_check=list(HealthCheck))
HEADERS = [
    "text",
    "number",
    "id",
    "year",
    "poet",
    "kana",
    "variants",
    "form",
    "初句",
    "二句",
    "三句",
    "lines",
]
WORDS = [
    *HEADERS,
    A,
    HAIKU[0],
    *LINES[0],
    "紀貫之",
    "同",
    "1",
    "１２",
    "十十",
    "²",
    "kokin:1",
    "1205年",
    "建仁元年",
]
MARKS = [
    *'\n\n\n,,;\t\t"[]{}:. 　（）《》｜※。',
    "［＃",
    "］",
    "［＃地付き］",
    "［＃ここから２字下げ］",
    "\n底本：",
    "-" * 20,
]
tokens = st.sampled_from(WORDS + MARKS) | st.text(max_size=2)
soup = st.lists(tokens, max_size=30).map("".join)
cells = st.sampled_from(WORDS) | st.lists(tokens, max_size=3).map("".join)
forms = st.sampled_from([None, "waka", "haiku", "prose"])
json_values = st.recursive(
    st.none() | st.booleans() | st.integers() | st.floats() | cells | st.just("\ud800"),
    lambda inner: (
        st.lists(inner, max_size=4)
        | st.dictionaries(st.sampled_from([*HEADERS, "1", "2"]), inner, max_size=4)
    ),
    max_leaves=15,
)
TAGS = "l,lg,seg,p,div,app,lem,rdg,choice,ruby,rt,head,body,persName,note".split(",")  # noqa: SIM905
ATTRIBUTES = ["", "", ' n="1"', ' resp=" "', ' resp="#a"', ' target="#a"', ' xml:space="preserve"']
ATTRIBUTES += [f' type="{kind}"' for kind in ("waka", "prose", "year", "variants", "kana", "部立")]
xml = st.recursive(
    st.sampled_from([*WORDS, "\n ", ""]),
    lambda inner: st.builds(
        lambda tag, attribute, parts: f"<{tag}{attribute}>{''.join(parts)}</{tag}>",
        st.sampled_from(TAGS),
        st.sampled_from(ATTRIBUTES),
        st.lists(inner, max_size=4),
    ),
    max_leaves=15,
)


def survives(read, *arguments, **options):
    with suppress(HonkaError):
        document = read(*arguments, **options)
        assert document.records or document.faults
        assert all(record.place and (record.text or record.number) for record in document.records)


@pytest.mark.parametrize(
    ("name", "start"),
    [("a.csv", ""), ("a.csv", "id,text,year\n"), ("a.txt", ""), ("a.txt", "［＃２字下げ］")],
)
@quick
@given(text=soup, form=forms)
def test_any_text(read, name, start, text, form):
    survives(read, start + text, name, form=form)


@quick
@given(values=st.lists(json_values, min_size=1, max_size=2))
def test_any_json(read, values):
    survives(read, "\n".join(map(json.dumps, values)), "a.json")


@quick
@given(body=xml, form=forms)
def test_any_tei(read, body, form):
    survives(read, f"<TEI>{body}</TEI>", "a.xml", form=form)


@quick
@given(at=st.integers(0, 1300), junk=st.binary(min_size=1, max_size=4))
def test_a_damaged_workbook(read, at, junk):
    data = workbook({"a": [["text"], [A]]})
    survives(read, data[:at] + junk + data[at + len(junk) :], "a.xlsx")


@quick
@given(cell=cells)
def test_any_number_or_year(cell):
    with suppress(HonkaError):
        number = parse_number(cell)
        assert parse_number(number) == number
    with suppress(HonkaError):
        assert parse_year(cell) in (None, *range(300, 2201))


@quick
@given(
    notes=st.lists(st.text('花,;\t"\n ', max_size=6).map("「{}」".format), min_size=1, max_size=4),
    separator=st.sampled_from(",;\t"),
)
def test_what_a_csv_writer_writes_comes_back(read, notes, separator):
    stream = io.StringIO()
    csv.writer(stream, delimiter=separator).writerows([["text", "headnote"], *([A, note] for note in notes)])
    assert [record.headnote for record in read(stream.getvalue()).records] == notes
