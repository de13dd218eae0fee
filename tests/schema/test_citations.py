"""Citations, written and read, in Python and in SQL."""

import json

import psycopg
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import honka
from honka.ingest.catalogue.starter import starter_waka
from honka.ingest.load.loader import load
from honka.ingest.record import CorpusInfo, Record
from honka.schema.poem import find_poem

TEXTS = iter([record.text for _, records in starter_waka() for record in records])
CORPORA = {
    CorpusInfo("kokin", "古今和歌集", aliases=("kokinshū",)): [
        ("49", "春歌上", "紀貫之"),
        ("689", "恋歌四", "読人しらず"),
        ("1011", "雑躰", None),
    ],
    CorpusInfo("shinkokin", "新古今和歌集"): [("420", "秋上", "藤原定家朝臣"), ("1000", "恋一", None)],
    CorpusInfo("manyo", "万葉集"): [("265", "巻3", None), ("3351a", "巻14", None), ("3351b", "巻14", None)],
    CorpusInfo("ise", "伊勢物語", aliases=("伊勢",)): [
        ("4.6", "4段 西の対", None),
        ("9.1", "9段", None),
        ("9.2", "9段", None),
    ],
    CorpusInfo("mine2", "私家・集 (2)"): [("3-12", None, None), ("12", None, None), ("A-1", "須磨", None)],
}
EVERYWHERE = {
    "shinkokin:420": (
        "新古今・秋上・420|新古今四二〇|『新古今集』420|新古今420番歌|新古今 四百二十番|新古今集　第４２０番"
        "|「新古今和歌集」秋歌上、四二○|新古今420定家|（新古今・秋・四二〇・藤原定家）"
    ),
    "kokin:689": "古今集・恋四・六八九・読人不知|古今恋四689|古今恋四六八九"
    "|古今戀歌4 689|Kokin : 0689|古今:恋四:689",
    "kokin:1011": "古今・誹諧歌・一〇一一",
    "shinkokin:1000": "新古今・恋一・千",
    "manyo:265": "万葉集 巻三 265|萬葉集卷第三・二六五|万葉巻三二六五|万葉③265",
    "manyo:3351a": "万葉集・巻一四・三三五一|manyo:3351",
    "ise:4.6": "伊勢物語 第四段|伊勢4段|伊勢 4.6",
    "mine2:3-12": "mine2 3-12",
}
BEYOND_SQL = {
    "manyo:265": "万葉3-265|万葉 三・二六五|万 3.265|万葉集・二六五・長忌寸奥麻呂",
    "kokin:689": "KKS 689|Kokinshū no. 689|古今・恋四・六八九・題しらず|古今・恋四・六八九・人麻呂",
    "shinkokin:420": "新古今・秋上・定家・420",
}
REFUSED = {
    "poem.contradicted": "新古今・春上・420|新古今秋下420|古今・恋五・689|万葉集 巻四 265|万葉 4-265"
    "|伊勢物語・五段・4.6|古今集 異本 49",
    "corpus.not_loaded": "古今六帖 423|伊勢集 4|山家集・春・一二〇|『和漢朗詠集』12"
    "|玉葉一二三|玉葉・春上・123|kokn 49|kokn:49",
    "poem.no_such_number": "古今 50|kokin:abc|mine2 4-12",
    "poem.ambiguous_id": "伊勢物語・九段",
    "poem.several_numbers": "新古今 420 1000",
    "poem.no_number": "新古今・秋上|古今集・恋四",
}


def cases(table):
    return [(typed, answer) for answer, forms in table.items() for typed in forms.split("|")]


@pytest.fixture(scope="module", autouse=True)
def db(module_db):
    from honka.api.session import changing

    with changing(module_db):
        for info, rows in CORPORA.items():
            load(module_db, info, [Record(next(TEXTS), n, book=book, poet=poet) for n, book, poet in rows])
    return module_db


def in_sql(db, typed):
    return db.execute("SELECT poem_id(%s)", [typed]).fetchone()[0]


def test_a_citation_is_written_as_articles_print_it():
    assert [honka.poem(id).citation for id in ("kokin:689", "shinkokin:420", "manyo:3351b", "ise:4.6")] == [
        "古今集・恋四・六八九・よみ人しらず",
        "新古今集・秋上・四二〇・藤原定家",
        "万葉集・巻十四・三三五一b",
        "伊勢物語・四段・4.6",
    ]


def test_every_citation_leads_back_to_its_poem_in_python_and_sql(db):
    for id, citation in db.execute("SELECT id, citation FROM poems").fetchall():
        assert honka.poem(id).citation == citation
        assert honka.poem(citation).id == id
        assert id.startswith("mine") or in_sql(db, citation) == id


def test_the_usual_forms_are_read(db):
    assert [(typed, honka.poem(typed).id) for typed, _ in cases(BEYOND_SQL)] == cases(BEYOND_SQL)
    assert [(typed, honka.poem(typed).id) for typed, _ in cases(EVERYWHERE)] == cases(EVERYWHERE)
    assert [(typed, in_sql(db, typed)) for typed, _ in cases(EVERYWHERE)] == cases(EVERYWHERE)


def test_what_names_no_one_poem_is_refused_and_never_searched_as_a_poem(db):
    for typed, code in [*cases(REFUSED), ("新古今・秋上・420・西行", "poem.contradicted")]:
        with pytest.raises(honka.HonkaError) as refusal:
            honka.search(typed)
        assert (typed, refusal.value.code) == (typed, code)
    assert "新古今集・秋上・四二〇・藤原定家" in refusal.value.worded("ja")
    for typed, _ in cases(REFUSED):
        with pytest.raises((psycopg.errors.NoDataFound, psycopg.errors.InvalidParameterValue)):
            in_sql(db, typed)


def test_poems_and_sentences_are_not_citations(db):
    texts = [
        "伊勢の海の 千尋の浜に 拾ふとも 1",
        "昭和20年の歌",
        "桜が3本咲く",
        "題:花の色は",
        "万代に 三",
        "689 さむしろに",
    ]
    assert [text for text in [*texts, *TEXTS] if find_poem(db, text)] == []


PIECES = ["古今", "万葉", "伊勢", "kokin", "49", *"・ :-巻恋四十〇段番3『%x"]


@settings(max_examples=150, derandomize=True, deadline=None)
@given(st.lists(st.sampled_from([*PIECES, "\0", "\ud800", "٣", "²"]), max_size=8).map("".join))
def test_any_text_is_a_poem_or_a_coded_error(db, typed):
    try:
        poem = find_poem(db, typed)
    except honka.HonkaError as error:
        assert error.worded("ja")
    else:
        assert poem is None or poem.corpus in ("kokin", "manyo", "ise")


def test_citations_stand_for_ids_in_commands_files_and_sql(db, run, tmp_path):
    shown = json.loads(run("show", "万葉集", "巻三", "265", "--format", "jsonl").stdout)
    assert (shown["id"], shown["citation"]) == ("manyo:265", "万葉集・巻三・二六五")
    query = "SELECT * FROM shared_words(%s, %s)"
    by_id = db.execute(query, ["kokin:49", "kokin:49"]).fetchall()
    assert by_id and db.execute(query, ["古今・春上・四九", "古今49"]).fetchall() == by_id

    table = tmp_path / "table.csv"
    sources = "古今集・恋四・六八九・よみ人しらず、万葉集 巻三 265"
    table.write_text(f"本歌取り,本歌,判定\n新古今四二〇,{sources},本歌\n", encoding="utf-8")
    honka.import_verdicts(table)
    assert {pair.source.id for pair in honka.pairs(poem="『新古今集』420")} == {"kokin:689", "manyo:265"}

    table.write_text("id,詞書\n古今集・春上・四九,桜を見て\n", encoding="utf-8")
    honka.ingest_files(table)
    assert honka.poem("kokin:49").headnote == "桜を見て"
    table.write_text("id,詞書\n古今集・秋上・四九,月を見て\n", encoding="utf-8")
    with pytest.raises(honka.HonkaError, match="秋上 does not fit"):
        honka.ingest_files(table)


def test_a_volume_is_checked_against_the_order_of_the_books(db, databases, mirror):
    with databases.use("hachidaishu"):
        for typed in ("古今集 巻十四 恋歌四 689", "Kokinshū XIV: 689", "古今 14:689"):
            assert honka.poem(typed).id == "kokin:689"
        assert honka.poem("古今・巻二十・東歌・1093").id == "kokin:1093"
        with pytest.raises(honka.HonkaError, match="巻13 does not fit"):
            honka.poem("古今集 巻十三 689")
