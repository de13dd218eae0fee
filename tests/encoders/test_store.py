import numpy as np
import pytest

import honka
from honka.api.session import loading
from honka.encoders import store
from honka.encoders.default import default_encoder
from honka.encoders.protocol import Phrase
from honka.ingest.load.loader import load
from honka.ingest.record import CorpusInfo, Record

STOCK = "あしひきの"


def phrases(*keys):
    return [Phrase(key, key) for key in keys]


def ids(db, found):
    names = dict(db.execute("SELECT pk, id FROM entry").fetchall())
    return [names[pk] for pk, _ in found]


def indexes(db):
    return sorted(db.execute("SELECT indexname FROM pg_indexes WHERE indexname ~ '_(hnsw|ivfflat)$'"))


@pytest.fixture(scope="module")
def snapshot(databases, load_nonsense):
    with databases.use("empty") as db:
        load_nonsense("large", 1600, first_line=STOCK)
        yield db, load_nonsense("small", 20)


@pytest.mark.parametrize(
    ("count", "corpora", "expected"),
    [
        (10, ["small"], 10),
        (50, ["small"], 20),
        (100, None, 100),
        (300, ["large"], 300),
        (2000, None, 1620),
    ],
)
def test_no_filter_or_limit_cuts_a_result_short(snapshot, count, corpora, expected):
    db, _ = snapshot
    found = store.nearest_poems(db, Phrase("春の夜", "はるのよ"), count, corpora)
    assert len(set(found)) == expected
    assert {id.partition(":")[0] for id in ids(db, found)} <= set(corpora or ["large", "small"])
    assert [score for _, score in found] == sorted((score for _, score in found), reverse=True)


def test_a_scan_that_gives_up_is_completed(snapshot):
    db, _ = snapshot
    with db.transaction():
        db.execute("SET LOCAL hnsw.max_scan_tuples = 1")
        assert len(store.nearest_poems(db, Phrase("春", "はる"), 1000, ["large"])) == 1000
        assert len(store.poems_with_near_lines(db, phrases("はるのよの"), 1000, ["large"])) > 700


@pytest.mark.parametrize("corpora", [None, ["small"], ["small", "large"]])
def test_the_poem_with_these_lines_comes_first(snapshot, corpora):
    db, poems = snapshot
    found = store.poems_with_near_lines(db, phrases(*poems[6][1:4]), 10, corpora)
    assert ids(db, found)[0] == "small:7"
    assert found[0][1] == pytest.approx(3, abs=0.01)


def test_near_lines_keep_to_the_corpora(snapshot):
    db, poems = snapshot
    found = ids(db, store.poems_with_near_lines(db, phrases(*poems[0]), 10, ["large"]))
    assert len(found) >= 10
    assert all(id.startswith("large:") for id in found)


def test_a_stock_line_brings_few_of_its_poems(snapshot):
    db, _ = snapshot
    assert len(store.poems_with_near_lines(db, phrases(STOCK), 1, None)) == 16


def test_both_searches_run_on_their_indexes(snapshot):
    db, poems = snapshot
    scans = (
        "SELECT pg_stat_get_xact_numscans(oid) FROM pg_class WHERE relname ~ '_(hnsw|ivfflat)$' ORDER BY oid"
    )
    with db.transaction():
        before = db.execute(scans).fetchall()
        store.nearest_poems(db, Phrase("春", "はる"), 10, None)
        store.poems_with_near_lines(db, phrases(*poems[0]), 10, None)
        assert (np.array(db.execute(scans).fetchall()) > before).tolist() == [[True], [True]]


def test_stored_vectors_are_the_encoders(snapshot):
    db, poems = snapshot
    stored = store.stored_vectors(db)
    assert len(stored.lines) == len({key for (key,) in db.execute("SELECT key FROM line")})
    [whole] = default_encoder().encode(phrases("".join(poems[-1])))
    assert stored.poems[-1] == pytest.approx(whole, abs=1e-3)
    lines = default_encoder().encode_keys(poems[-1])
    assert stored.lines[stored.line_rows[-1]] == pytest.approx(lines, abs=1e-3)


def test_an_empty_database_has_no_neighbours(db):
    assert store.nearest_poems(db, Phrase("春", "はる"), 10, None) == []
    assert store.poems_with_near_lines(db, phrases("はる"), 10, None) == []


def test_a_small_load_adds_to_the_indexes_and_a_large_one_replaces_them(db, load_nonsense):
    first = load_nonsense("first", 50)
    built = indexes(db)
    few = load_nonsense("few", 3)
    assert indexes(db) == built
    many = load_nonsense("many", 60)
    assert len(indexes(db)) == 2
    assert not set(indexes(db)) & set(built)
    for corpus, poems in {"first": first, "few": few, "many": many}.items():
        assert ids(db, store.poems_with_near_lines(db, phrases(*poems[0]), 3, None))[0] == f"{corpus}:1"
    assert db.execute("SELECT count(*) FROM poem_embedding").fetchone() == (113,)


def test_a_corrected_poem_is_embedded_again(db, load_nonsense):
    load_nonsense("mine", 5)
    kana = honka.poem("mine:2").kana[:-7] + "よこくものそら"
    with loading() as writer:
        assert load(writer, CorpusInfo("mine", "mine"), [Record(kana, "2", kana=kana)]).updated == 1
    found = store.nearest_poems(db, Phrase(kana, kana), 10, None)
    assert (ids(db, found)[0], len(found)) == ("mine:2", 5)
    assert found[0][1] == pytest.approx(1, abs=0.01)


def test_haiku_stay_out_of_the_index_and_are_still_found(db, load_nonsense):
    load_nonsense("large", 1600)
    built = indexes(db)
    verses = [
        f"ふるいけや{a}{b}とひこむみつのおと"
        for a in "かきくけこさしすせそたちつてとなにぬねの"
        for b in "まみむめもやゆよらりるれろわはひふへほ"
    ]
    with loading() as writer:
        load(
            writer, CorpusInfo("verses", "verses"), [Record(each, form="haiku", kana=each) for each in verses]
        )
    assert indexes(db) == built
    asked = Phrase(verses[6], verses[6])
    for corpora in (["verses"], ["verses", "large"]):
        assert ids(db, store.nearest_poems(db, asked, 5, corpora))[0] == "verses:7"
    assert all(id.startswith("large:") for id in ids(db, store.nearest_poems(db, asked, 5, None)))
