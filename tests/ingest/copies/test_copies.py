"""Copies, as a pure test and as groups in the database."""

import random
from dataclasses import replace
from itertools import permutations

import pytest

from honka.ingest.copies.candidate_pairs import near_pairs
from honka.ingest.copies.likeness import is_copy, is_rereading
from honka.ingest.load.corpora import remove_corpus
from honka.ingest.load.loader import load
from honka.ingest.record import CorpusInfo, Record, Variant
from honka.text.script.kana import key_of

SHINOBU = "みちのくの しのぶもぢずり たれゆゑに みだれむとおもふ われならなくに"
SHINOBU_IN_ISE = "みちのくの しのぶもぢずり たれゆゑに みだれそめにし われならなくに"
SHINOBU_MISCOPIED = "みちのくの しのぶもぢずり たれゆゑか みだれむとおもふ われならぬに"
SAMUSHIRO = "さむしろに ころもかたしき こよひもや われをまつらむ うぢのはしひめ"
TEIKA = "さむしろや まつよのあきの かぜふけて つきをかたしく うぢのはしひめ"
MANSEI = "よのなかを なににたとへむ あさびらき こぎいにしふねの あとなきごとし"
MANSEI_IN_SHUI = "よのなかを なににたとへむ あさぼらけ こぎゆくふねの あとのしらなみ"


def key(kana):
    return key_of(kana.replace(" ", ""))


def put(db, name, year, *kana, **fields):
    records = [Record(each.replace(" ", ""), str(n), kana=each, **fields) for n, each in enumerate(kana, 1)]
    load(db, CorpusInfo(name, name, year=year), records, replace=True)


def leaders(db):
    return dict(
        db.execute(
            "SELECT e.id, first.id FROM entry e JOIN entry first ON first.pk = e.work"
            " WHERE (SELECT count(*) > 1 FROM entry WHERE work = e.work)"
        ).fetchall()
    )


def revisions(db):
    return dict(db.execute("SELECT id, revision FROM entry").fetchall())


@pytest.fixture
def db(module_db):
    with module_db.transaction(force_rollback=True):
        yield module_db


@pytest.mark.parametrize(
    ("a", "b", "expected"),
    [
        (SHINOBU, SHINOBU_MISCOPIED, True),
        (SHINOBU, SHINOBU_IN_ISE, False),
        (SAMUSHIRO, TEIKA, False),
        (SAMUSHIRO, "さむしろに ころもかたしき こよひもや こひしきひとに あはでのみねむ", False),
        (SAMUSHIRO, SAMUSHIRO[:19], False),
        ("ふるいけや かはづとびこむ みづのおと", "やまぶきや かはづとびこむ みづのおと", False),
        ("〓" * 31, "〓" * 31, False),
        ("", "", False),
    ],
)
def test_is_copy(a, b, expected):
    assert is_copy(key(a), key(b)) is is_copy(key(b), key(a)) is expected


def test_a_rereading_changes_words_but_no_whole_line():
    assert is_rereading(key(MANSEI), key(MANSEI_IN_SHUI))
    assert not is_rereading(
        key("おほきみの みかさのやまの おびにせる ほそたにがはの おとのさやけさ"),
        key("まがねふく きびのなかやま おびにせる ほそたにがはの おとのさやけさ"),
    )


def test_the_earliest_copy_leads_whichever_is_loaded_first(db):
    put(db, "late", 1235, SHINOBU_MISCOPIED, TEIKA)
    before = revisions(db)
    put(db, "early", 905, SHINOBU, SAMUSHIRO)
    assert leaders(db) == {"late:1": "early:1", "early:1": "early:1"}
    after = revisions(db)
    assert after["late:1"] > before["late:1"]
    assert after["late:2"] == before["late:2"]


def test_a_rereading_is_not_folded(db):
    put(db, "old", 759, MANSEI)
    put(db, "shui", 1006, MANSEI_IN_SHUI)
    assert not leaders(db)


@pytest.mark.parametrize("order", list(permutations(range(3))))
def test_a_poem_between_two_others_does_not_fuse_them(db, order):
    poems = (
        SHINOBU,
        SHINOBU_MISCOPIED,
        SHINOBU_MISCOPIED.replace("みちのくの", "みちのべに").replace("もぢ", "もみ"),
    )
    assert [is_copy(key(poems[a]), key(poems[b])) for a, b in ((0, 1), (1, 2), (0, 2))] == [True, True, False]
    for at in order:
        put(db, "abc"[at], 900 + at, poems[at])
    assert leaders(db) == {"a:1": "a:1", "b:1": "a:1"}


def test_another_manuscripts_reading_makes_no_copy(db):
    other = "さむしろに ころもかたしき こよひもや こひしきひとに あはでのみねむ"
    put(
        db,
        "a",
        905,
        SAMUSHIRO,
        variants=(Variant("こひしきひとに", line=4), Variant("あはでのみねむ", line=5)),
    )
    put(db, "b", 950, other)
    assert not leaders(db)


def test_groups_follow_corrections_details_and_removals(db):
    for name, year in ("a", 905), ("b", 950), ("c", 1235):
        put(db, name, year, SHINOBU)
    before = revisions(db)
    load(db, CorpusInfo("c", "c"), [Record(None, "1", poet="源融")])
    assert all(revision > before[id] for id, revision in revisions(db).items())
    remove_corpus(db, "a")
    assert leaders(db) == {"b:1": "b:1", "c:1": "b:1"}
    before = revisions(db)
    put(db, "b", 950, TEIKA)
    assert not leaders(db)
    assert revisions(db)["c:1"] > before["c:1"]


def test_haiku_have_copies_but_prose_has_none(db):
    frog = Record("ふるいけやかはづとびこむみづのおと", form="haiku")
    load(db, CorpusInfo("a", "a"), [frog, replace(frog, form="prose")])
    load(db, CorpusInfo("b", "b"), [frog, replace(frog, form="prose")])
    assert leaders(db) == {"a:1": "a:1", "b:1": "a:1"}


def test_pairs_grow_linearly_even_when_all_poems_are_alike():
    chance = random.Random(0)
    keys = [key(SHINOBU)[:24] + "".join(chance.choices("あいうえおかきくけこ", k=7)) for _ in range(2000)]
    pairs = list(near_pairs([(each, (5, 12, 17, 24, 31)) for each in keys], range(len(keys))))
    assert len(keys) < len(pairs) < 100 * len(keys)
