"""Loading, loading again and correcting."""

from dataclasses import replace

import pytest

from honka.errors import HonkaError
from honka.ingest.catalogue.starter import starter_waka
from honka.ingest.load.corpora import remove_corpus
from honka.ingest.load.loader import load
from honka.ingest.load.names import corpus_name
from honka.ingest.record import CorpusInfo, Record, Variant

MINE = CorpusInfo("mine", "mine")
POEMS = [record for _, records in starter_waka() for record in records][:12]


def rows(*indexes, file="a.csv", numbered=False, **fields):
    return [
        Record(POEMS[i].text, str(n) if numbered else None, place=f"{file}, line {n}", **fields)
        for n, i in enumerate(indexes, 1)
    ]


def corrected(record):
    return replace(record, text=record.text[:-1] + "かも")


def numbers(db):
    """The number of each of POEMS that is loaded, in the corpus's order."""
    known = {poem.text[:9]: index for index, poem in enumerate(POEMS)}
    found = db.execute("SELECT text, number FROM entry WHERE corpus = 'mine' ORDER BY position")
    return [(known[text[:9]], int(number)) for text, number in found]


def column(db, name):
    return [value for (value,) in db.execute(f"SELECT {name} FROM entry ORDER BY corpus, position")]


def row_versions(db):
    tables = ("state", "corpus", "entry", "provenance", "variant", "line", "entry_line")
    return [db.execute(f"SELECT xmin::text, ctid::text FROM {table}").fetchall() for table in tables]


@pytest.fixture
def db(module_db):
    with module_db.transaction(force_rollback=True):
        yield module_db


def test_a_poem_is_stored_with_its_lines_variants_and_details(db):
    record = replace(
        POEMS[1], number="２a", book="春", variants=(Variant("春立つ今朝の", "はるたつけさの", 4),)
    )
    assert load(db, MINE, [record]).added == 1
    assert db.execute("SELECT id, poet, book, kana_given FROM entry").fetchall() == [
        ("mine:2a", "紀貫之", "春", True)
    ]
    lines = db.execute("SELECT key, text FROM entry_line JOIN line ON pk = line ORDER BY position").fetchall()
    assert lines[:2] == [("そてひちて", "袖ひちて"), ("むすひしみつの", "むすびし水の")]
    assert len(lines) == 5
    assert db.execute("SELECT line, key FROM variant").fetchall() == [(4, "はるたつけさの")]


@pytest.mark.parametrize("numbered", [True, False])
def test_loading_again_writes_nothing(db, numbered):
    records = rows(0, 1, 1, 2, numbered=numbered, variants=(Variant("春風や", line=1),))
    load(db, MINE, records)
    before = row_versions(db)
    report = load(db, MINE, records)
    assert (report.added, report.updated, report.unchanged) == (0, 0, 4)
    assert row_versions(db) == before


def test_inserting_a_line_moves_no_id(db):
    load(db, MINE, rows(0, 1, 2))
    load(db, MINE, rows(3, 0, 4, 1, 2))
    assert numbers(db) == [(3, 4), (0, 1), (4, 5), (1, 2), (2, 3)]


@pytest.mark.parametrize("numbered", [True, False])
def test_a_corrected_poem_keeps_its_id_and_only_it_is_revised(db, numbered):
    records = rows(0, 1, 2, numbered=numbered)
    load(db, MINE, records)
    pks, [revision, *_] = column(db, "pk"), column(db, "revision")
    records[1] = corrected(records[1])
    report = load(db, MINE, [replace(record, place="renamed.csv, line 1") for record in records])
    assert (report.added, report.updated) == (0, 1)
    assert column(db, "pk") == pks
    assert column(db, "revision") == [revision, revision + 1, revision]
    assert not db.execute("SELECT FROM line WHERE pk NOT IN (SELECT line FROM entry_line)").rowcount


def test_a_like_poem_in_a_second_file_does_not_overwrite_the_first(db):
    load(db, MINE, rows(0, 1, 2))
    report = load(db, MINE, [corrected(*rows(1, file="b.csv")), *rows(3, file="b.csv")])
    assert (report.added, report.updated, report.kept) == (2, 0, 3)
    assert numbers(db) == [(0, 1), (1, 2), (2, 3), (1, 4), (3, 5)]


def test_an_ambiguous_correction_is_a_new_poem(db):
    [poem] = rows(1)
    load(db, MINE, [poem, replace(poem, text=poem.text + "よ")])
    assert load(db, MINE, [corrected(poem)]).added == 1


def test_a_second_file_that_numbers_from_one_again_is_refused(db):
    load(db, MINE, rows(0, 1, 2, numbered=True))
    with pytest.raises(HonkaError, match=r"b\.csv, line 1: mine:1 is already another text"):
        load(db, MINE, rows(3, 4, file="b.csv", numbered=True))
    assert numbers(db) == [(0, 1), (1, 2), (2, 3)]


def test_a_removed_poems_number_goes_only_to_itself(db):
    load(db, MINE, rows(0, 1, 2))
    assert load(db, MINE, rows(0, 1), replace=True).removed == 1
    load(db, MINE, rows(0, 1, 3))
    load(db, MINE, rows(0, 1, 3, 2))
    assert numbers(db) == [(0, 1), (1, 2), (3, 4), (2, 3)]


def test_filled_details_outlive_loading_the_texts_again(db):
    records = rows(0, 1, numbered=True)
    records[1] = replace(records[1], poet="伊勢")
    load(db, MINE, records)
    revision = max(column(db, "revision"))
    load(db, MINE, [Record(None, "001", poet="貫之", year=900)])
    load(db, MINE, records)
    assert column(db, "poet") == ["貫之", "伊勢"]
    assert column(db, "revision") == [revision + 1, revision]


def test_an_empty_cell_clears_a_detail_but_a_missing_column_does_not(db):
    load(db, MINE, rows(0, 1, poet="伊勢"))
    load(db, MINE, rows(0, 1))
    assert column(db, "poet") == ["伊勢", "伊勢"]
    load(db, MINE, [*rows(0, poet="伊勢"), *rows(1)])
    assert column(db, "poet") == ["伊勢", None]


def test_what_scoring_ignores_revises_the_corpus_but_not_the_poem(db):
    load(db, MINE, rows(0))
    [revision] = column(db, "revision")
    load(db, MINE, rows(0, headnote="題しらず"))
    assert column(db, "revision") == [revision]
    assert db.execute("SELECT revision FROM corpus").fetchall() == [(revision + 1,)]


def test_dating_a_corpus_revises_its_poems(db):
    records = [*rows(0), *rows(1, year=1200)]
    load(db, MINE, records)
    [revision, _] = column(db, "revision")
    load(db, replace(MINE, year=1300), records)
    load(db, MINE, records)
    assert column(db, "revision") == [revision + 1, revision + 1]
    assert db.execute("SELECT year FROM corpus").fetchall() == [(1300,)]


def test_revisions_never_go_back(db):
    load(db, MINE, rows(0))
    [revision] = column(db, "revision")
    remove_corpus(db, "mine")
    load(db, MINE, rows(0))
    assert column(db, "revision")[0] > revision


@pytest.mark.parametrize(
    ("fields", "message"),
    [
        ({"number": "01"}, "also that of a.csv, line 1"),
        ({"text": " "}, "empty"),
        ({"text": "……"}, "nothing that can be read"),
        ({"poet": "a\0"}, "NUL"),
        ({"year": 10**12}, "not a year"),
        ({"number": "9" * 65}, "at most 64"),
        ({"text": None, "number": "7"}, "has no number 7"),
    ],
)
def test_a_bad_record_is_placed_and_stops_the_load(db, fields, message):
    good, bad = rows(0, 1, numbered=True)
    records = [good, replace(bad, **fields)]
    with pytest.raises(HonkaError, match=f"a.csv, line 2: .*{message}"):
        load(db, MINE, records)
    assert not db.execute("SELECT FROM corpus").rowcount
    report = load(db, MINE, records, skip_bad=True)
    assert (report.added, len(report.problems)) == (1, 1)


def test_a_skipped_row_never_costs_its_stored_poem(db):
    good, other = rows(0, 1, numbered=True)
    load(db, MINE, [good, other])
    with pytest.raises(HonkaError):
        load(db, MINE, [good, replace(other, year=0)], replace=True, skip_bad=True)
    assert len(numbers(db)) == 2


def test_the_catalogues_texts_are_guarded_and_users_details_outlive_a_fetch(db):
    official, user = (
        CorpusInfo("gosen", "後撰和歌集", "catalogue", ("後撰",), 951),
        CorpusInfo("gosen", "gosen"),
    )
    load(db, official, rows(0, 1, numbered=True, poet="よみ人知らず"))
    assert corpus_name(db, "後撰") == "gosen"
    with pytest.raises(HonkaError, match="comes from the catalogue"):
        load(db, user, rows(2, numbered=True), replace=True)
    load(db, user, rows(0, numbered=True, poet="伊勢"), replace=True)
    load(db, official, rows(0, 1, numbered=True, poet="貫之"), replace=True)
    assert column(db, "poet") == ["伊勢", "貫之"]
    assert db.execute("SELECT title, origin FROM corpus").fetchall() == [("後撰和歌集", "catalogue")]


def test_the_catalogue_never_overwrites_a_users_corpus(db):
    load(db, MINE, rows(0))
    with pytest.raises(HonkaError, match="a corpus of your own"):
        load(db, replace(MINE, origin="catalogue"), rows(1), replace=True)


@pytest.mark.parametrize("name", ["", "a:b", "two words", "1st", "x" * 41, "hachidaishu", "../up"])
def test_bad_corpus_names(db, name):
    with pytest.raises(HonkaError, match="name"):
        corpus_name(db, name)


def test_corpus_names_are_folded(db):
    assert [corpus_name(db, name) for name in ("Ｍｉｎｅ", " 山家集")] == ["mine", "山家集"]
