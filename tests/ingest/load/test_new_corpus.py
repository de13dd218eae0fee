"""A new corpus is written in batches, with the result of writing it at once."""

import multiprocessing
import random
from dataclasses import replace
from unittest.mock import Mock

import pytest

from honka.errors import HonkaError
from honka.ingest.catalogue.starter import starter_waka
from honka.ingest.load import new_corpus, readings, writing
from honka.ingest.load.loader import load
from honka.ingest.load.packed import PackedRecords
from honka.ingest.record import CorpusInfo, Record
from honka.message import Place

MINE = CorpusInfo("mine", "mine")
POEMS = [record for _, records in starter_waka() for record in records][:30]
UNREADABLE = Record("。。。")
STORED = """
    SELECT e.id, e.position, e.kana, e.poet, leader.id, w.marked,
           ARRAY(SELECT text FROM entry_line JOIN line ON pk = line WHERE entry = e.pk ORDER BY position)
    FROM entry e JOIN entry leader ON leader.pk = e.work JOIN text_words w ON w.entry = e.pk
    ORDER BY e.position
"""


def records():
    """Some lack a number, one cannot be read, and the last is a copy of the first."""
    poems = [replace(poem, number=str(n) if n % 3 else None) for n, poem in enumerate([*POEMS, POEMS[0]], 1)]
    return [*poems[:10], UNREADABLE, *poems[10:]]


def loaded(db):
    with db.transaction(force_rollback=True):
        report = load(db, MINE, records(), skip_bad=True)
        taught = db.execute("SELECT page, counts::text FROM lexicon_page ORDER BY page").fetchall()
        return report, db.execute(STORED).fetchall(), taught


@pytest.fixture
def in_small_batches(monkeypatch):
    def arrange():
        monkeypatch.setattr(new_corpus, "_WRITTEN_AT_ONCE", 7)
        monkeypatch.setattr(readings, "BATCH", 4)
        monkeypatch.setattr(readings, "VERY_MANY", 10)
        monkeypatch.setattr(readings, "_WORTH_FORKING", 10)

    return arrange


def test_batches_of_packed_records_give_the_same_corpus(module_db, in_small_batches):
    report, rows, taught = loaded(module_db)
    assert (report.added, len(report.problems)) == (31, 1)
    assert [row[0] for row in rows[:6]] == ["mine:1", "mine:2", "mine:32", "mine:4", "mine:5", "mine:33"]
    assert rows[-1][4] == "mine:1"
    assert taught
    in_small_batches()
    assert loaded(module_db) == (report, rows, taught)


def test_a_bad_row_ends_the_writing_and_takes_it_back(module_db, in_small_batches, monkeypatch):
    in_small_batches()
    add = Mock(wraps=writing.add)
    monkeypatch.setattr(writing, "add", add)
    with pytest.raises(HonkaError) as refused:
        load(module_db, MINE, [*records(), UNREADABLE])
    assert refused.value.code == "loading.nothing_loaded"
    assert (add.call_count, len(refused.value.params["problems"])) == (1, 2)
    assert module_db.execute("SELECT FROM entry UNION ALL SELECT FROM corpus").rowcount == 0


def test_an_interrupted_write_leaves_no_children(module_db, in_small_batches, monkeypatch):
    in_small_batches()
    monkeypatch.setattr(writing, "add", Mock(side_effect=KeyboardInterrupt))
    before = set(multiprocessing.active_children())
    with pytest.raises(KeyboardInterrupt) as interrupted:
        load(module_db, MINE, records())
    assert interrupted.tb, "an interactive session keeps it too"
    assert set(multiprocessing.active_children()) <= before


def test_packed_records_come_back_whole_from_any_slice():
    many = [replace(POEMS[n % 30], place=Place("a.csv", n)) for n in range(600)]
    packed, chance = PackedRecords(many), random.Random(0)
    assert list(packed) == many
    assert packed[599:600][0].place.number == 599
    for start, stop in (sorted(chance.choices(range(700), k=2)) for _ in range(30)):
        assert packed[start:stop] == many[start:stop]
