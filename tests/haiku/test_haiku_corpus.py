import json

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import honka
from honka.api.session import loading
from honka.ingest.catalogue.derive_duplicates import duplicates_in
from honka.ingest.catalogue.offers import read_source
from honka.ingest.catalogue.sources.described import described
from honka.ingest.catalogue.starter import load_starter
from honka.ingest.load.loader import load
from honka.ingest.record import Record
from honka.text.script.normalise import normalise
from honka.text.sound import sound_key

FROG = "古池や蛙飛び込む水の音"


@pytest.mark.parametrize(
    "respelt", ["ふるいけやかわずとびこむみずのおと", "フルイケヤ カハヅトビコム ミヅノオト"]
)
def test_respelling_does_not_hide_a_copy(module_starter, run, respelt):
    answer = json.loads(run("haiku", "similar", respelt, "--top", "3", "--format", "jsonl").stdout)
    assert (answer["query"], len(answer["results"])) == (respelt, 3)
    assert (answer["results"][0]["text"], answer["results"][0]["distance"]) == (FROG, 0)


@pytest.mark.parametrize("query", [FROG, "ふるいけや かわずとびこむ みずのおと", "閑さや岩にしみ入る蟬の聲"])
def test_sql_finds_the_same_neighbours(module_starter, query):
    rows = module_starter.execute("SELECT id, distance FROM nearest_haiku(%s, 1)", [query]).fetchall()
    assert rows == [(near.id, near.distance) for near in honka.similar_haiku(query, 1).results]


def test_sql_gives_n_rows_nearest_first(module_starter):
    distances = [
        d
        for (d,) in module_starter.execute("SELECT distance FROM nearest_haiku('古沼や亀飛び込む水の音', 5)")
    ]
    assert (len(distances), distances[0]) == (5, 2)
    assert distances == sorted(distances)


@settings(derandomize=True, deadline=None, max_examples=100)
@given(st.text("あうかきくけせてはひふへわやゃょづぢずゐをんー", max_size=12))
def test_sql_has_the_same_sound_key(module_starter, kana):
    assert module_starter.execute("SELECT sound_key(%s)", [kana]).fetchone() == (sound_key(kana),)


def test_the_view_has_lines_kigo_and_season(module_starter):
    row = module_starter.execute(
        "SELECT lines, morae, kigo, season, well_formed FROM haiku WHERE text = %s", [FROG]
    )
    assert row.fetchone() == (["ふるいけや", "かわずとびこむ", "みずのおと"], [5, 7, 5], "蛙", "春", True)


def test_duplicates_in_another_spelling_are_left_out():
    first = [Record("遠山に日の当りたる枯野かな", "1"), Record("遠山に日の当りたる花野かな", "2")]
    second = [Record("遠山に日の當りたる枯野哉"), Record(FROG), Record("古池や蛙飛込む水の音")]
    assert duplicates_in(first + second) == [second[0], second[2]]


def test_the_real_sources(mirror):
    sources = {info.name: records for info, records in read_source("haiku")}
    assert len(sources["shiki"]) > 24_900
    assert len(sources["basho"]) > 1000
    assert len(sources["aozora-haiku"]) > 5000
    spellings = [normalise(record.text).chars for records in sources.values() for record in records]
    assert len(set(spellings)) == len(spellings)
    assert len({record.number for record in sources["shiki"]}) == len(sources["shiki"])


def test_a_first_haiku_command_loads_no_waka_and_a_first_search_does(db, run, monkeypatch, tmp_path):
    monkeypatch.setenv("HONKA_MIRROR", str(tmp_path))
    db.execute("DELETE FROM state WHERE name = 'set_up'")
    forms = "SELECT DISTINCT form FROM entry ORDER BY 1"
    assert honka.similar_haiku(FROG, 1).results[0].distance == 0
    assert db.execute(forms).fetchall() == [("haiku",)]
    assert run("search", "shinkokin:420").exit_code == 0
    assert db.execute(forms).fetchall() == [("haiku",), ("waka",)]


def test_the_starter_set_adds_no_haiku_to_fetched_ones(db):
    with loading() as writer:
        load(writer, described("basho")[0], [Record(FROG, form="haiku")])
        load_starter(writer)
    assert db.execute("SELECT id FROM haiku").fetchall() == [("basho:1",)]
