import io

import pytest

from honka.errors import HonkaError
from honka.ingest.formats.values import parse_number, parse_variants
from honka.ingest.formats.years import parse_date, parse_year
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
    ("spellings", "years"),
    [
        ("1205-03|1205?|1205年3月〜5月|元久二年3月〜5月", (1205, 1205)),
        (
            "1209-1213|1209–13|１２０９〜１２１３|1209-13|1209年から1213年まで|承元三年〜建保元年",
            (1209, 1213),
        ),
        ("1201〜03|建仁元年〜三年|建仁元〜三年", (1201, 1203)),
        ("1198〜02", (1198, 1202)),
        ("寛政中|寛政年間|寬政年中|寛政|寛政年間(1789-1801)", (1789, 1801)),
        ("寛政末|寛政の末年", (1797, 1801)),
        ("承元頃|承元のころ", (1204, 1214)),
        ("1205年頃|c.1205|ca. 1205|元久二年ごろ|1205年前後", (1202, 1208)),
        ("1205年以前|before 1205|元久二年以前", (None, 1205)),
        ("1205年以降|after 1205", (1205, 1235)),
        ("1210年代|1210s", (1210, 1219)),
        ("昭和30年代|昭和三十年代", (1955, 1964)),
        ("明治40年代", (1907, 1912)),
        ("13世紀|十三世紀|13th century", (1201, 1300)),
        ("13世紀前半", (1201, 1250)),
        ("12〜13世紀", (1101, 1300)),
        ("鎌倉初期|鎌倉時代前期", (1185, 1234)),
        ("天平", (729, 749)),
        ("天平勝宝年間", (749, 757)),
    ],
)
def test_spans_of_years(spellings, years):
    assert {typed: parse_date(typed)[:2] for typed in spellings.split("|")} == dict.fromkeys(
        spellings.split("|"), years
    )


@pytest.mark.parametrize(
    "typed", ["1213-1209", "23", "45123", "99世紀", "昔", "-905", "建仁99年", "建保〜建仁"]
)
def test_what_is_no_date(typed):
    with pytest.raises(HonkaError, match=typed):
        parse_year(typed)


def test_variants_as_typed():
    assert parse_variants(f"3: 白雲の；{A}") == (Variant("白雲の", line=3), Variant(A))
    for typed in ["春―秋（元）", "[1]", '[{"text": 3}]', "[" * 5000]:
        with pytest.raises(HonkaError, match="with its line"):
            parse_variants(typed)
