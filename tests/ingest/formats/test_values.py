import io

import pytest

from honka.errors import HonkaError
from honka.ingest.formats.values import parse_number, parse_variants
from honka.ingest.formats.years import parse_year
from honka.ingest.record import Variant
from honka.tables.decoding import read_text
from tests.ingest.formats.samples import HAIKU, POEMS, A


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp932", "euc_jp"])
@pytest.mark.parametrize("text", [*POEMS, *HAIKU, "〓〓〓〓〓", "古今49", "九重の..."])
def test_one_poem_is_enough_to_find_the_encoding(text, encoding):
    assert read_text(io.BytesIO(text.encode(encoding))) == text


def test_euc_jp_that_is_also_valid_cp932_is_found(read):
    data = "此門の勅額古し木蓮花".encode("euc_jp")
    assert read(data, "haiku.txt", form="haiku").records[0].text == "此門の勅額古し木蓮花"
    assert read(data, "haiku.txt", form="haiku", encoding="euc-jp").records[0].text == "此門の勅額古し木蓮花"
    assert read("id,poet\nkokin:49,貫之\n".encode("euc_jp")).records[0].poet == "貫之"


@pytest.mark.parametrize(
    ("typed", "number"),
    [
        *(
            (typed, "12")
            for typed in ["12", "12.0", "１２", "0012", "No. 12", "(12)", "第十二番", "一二", "12."]
        ),
        *((typed, "1097") for typed in ["1,097", "1 097", "1.097E+03", "一〇九七", "千九十七"]),
        ("2E+00", "2"),
        ("0235a", "235a"),
        ("３－１２", "3-12"),
        ("1.10", "1.10"),
        ("MYS.3.235a", "MYS.3.235a"),
    ],
)
def test_numbers(typed, number):
    assert parse_number(typed) == number


@pytest.mark.parametrize("typed", ["2024-03-12", "12-Mar", "1.2E+05", "about 1", "#DIV/0!", "-"])
def test_what_is_no_number(typed):
    with pytest.raises(HonkaError, match="number"):
        parse_number(typed)


@pytest.mark.parametrize(
    ("typed", "year"),
    [
        *(
            (typed, 1205)
            for typed in ["1205", "1205.0", "1,205", "１２０５年", "1205年頃", "c.1205", "1205?"]
        ),
        *((typed, 1205) for typed in ["1205-03-26", "26/03/1205", "26.03.1205", "1205年3月26日", "12050326"]),
        *(
            (typed, 1205)
            for typed in ["一二〇五年", "元久二年", "元久2年3月", "元久二年（一二〇五）", "1205.3.26"]
        ),
        ("建仁元年(1201)", 1201),
        ("建仁元年", 1201),
        ("延喜五", 905),
        ("明治三十四年", 1901),
        ("寶治二年", 1248),
        ("天平勝宝二年", 750),
        ("建保三年", 1215),
        ("安政六年", 1859),
        ("未詳", None),
    ],
)
def test_years(typed, year):
    assert parse_year(typed) == year


@pytest.mark.parametrize(
    "typed", ["1201-1205", "1201〜05", "1200年代", "23", "45123", "13世紀", "平安", "-905", "建仁99年"]
)
def test_what_is_no_single_year(typed):
    with pytest.raises(HonkaError, match=typed):
        parse_year(typed)


def test_variants_as_typed():
    assert parse_variants(f"3: 白雲の；{A}") == (Variant("白雲の", line=3), Variant(A))
    for typed in ["春―秋（元）", "[1]", '[{"text": 3}]', "[" * 5000]:
        with pytest.raises(HonkaError, match="with its line"):
            parse_variants(typed)
