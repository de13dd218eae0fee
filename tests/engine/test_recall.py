"""Stage one: its table of sources, and the windows' vectors in pgvector and in NumPy."""

from dataclasses import replace

import numpy as np
import pytest

import honka
from honka.api.session import searching
from honka.engine.index.vectors import window_encoder, word_numbering
from honka.engine.index.vocabulary import shipped_vocabulary
from honka.engine.query import parse_query
from honka.engine.recall import neighbours
from honka.engine.recall.candidates import gathered, strongest_by_source
from honka.engine.recall.priors import borrower_prior, date_prior, source_prior
from honka.engine.recall.request import Request
from honka.engine.recall.sources import SOURCES, budgets, search_budgets

QUERY = "九重のにほひなりせばさくらばな春知りそむるかひやあらまし"
GRAPHS = "SELECT indexname FROM pg_indexes WHERE indexname LIKE 'window_vector%hnsw'"


def request_for(snapshot, typed, corpora=None, prior=source_prior):
    query = parse_query(snapshot, typed)
    return Request(snapshot, query.windows, corpora, prior, query.reading)


def strongest(request, count, in_numpy=False):
    request.snapshot.is_small_and_busy = in_numpy
    [(windows, strength)] = neighbours.near_vectors(request, count)
    return sorted(zip((-strength).tolist(), windows.tolist(), strict=True))[:count]


def test_the_shipped_encoder_suits_the_shipped_vocabulary():
    assert window_encoder().facts["words"] == word_numbering(shipped_vocabulary())


@pytest.mark.parametrize("prior", [source_prior, date_prior, borrower_prior])
def test_pgvector_and_numpy_find_the_same_neighbours(starter, monkeypatch, prior):
    monkeypatch.setattr(neighbours, "_CHUNK", 25)
    with searching() as snapshot:
        for typed, corpora in [(QUERY, None), ("shinkokin:420", None), ("kokin:689", ["kokin", "shinkokin"])]:
            request = request_for(snapshot, typed, corpora, prior)
            found = strongest(request, 20)
            assert len(found) == 20
            assert found == strongest(request, in_numpy=True, count=20)


def test_a_vector_does_not_depend_on_the_windows_encoded_with_it(starter):
    with searching() as snapshot:
        pks, stored = snapshot.vectors("kokin")
        alone = [window_encoder().as_sources(snapshot.windows(pks[[row]]))[0] for row in range(len(pks))]
    assert np.array_equal(stored, alone)


def test_each_source_gives_its_strongest_and_none_is_repeated(starter):
    with searching() as snapshot:
        request = request_for(snapshot, QUERY)
        found = gathered(request, dict.fromkeys(SOURCES, 3)).window
        alone = [pk for name in SOURCES for pk in gathered(request, {name: 3}).window.tolist()]
        assert len(alone) == 3 * len(SOURCES)
        assert found.tolist() == list(dict.fromkeys(alone))
        for name in SOURCES.keys() - {"classics"}:
            entries = snapshot.windows(gathered(request, {name: 5}).window)["entry"]
            assert honka.poem("kokin:49").pk in entries, name


def test_a_busy_process_finds_the_neighbours_that_pgvector_does(starter):
    answers = [honka.search(QUERY).as_dict() for _ in range(15)]
    with searching() as snapshot:
        assert snapshot.is_small_and_busy
    assert answers[0] == answers[-1]


def test_lines_are_sought_only_under_an_encoder_that_the_user_chose(starter):
    with searching() as snapshot:
        assert "lines" not in search_budgets(snapshot)
        snapshot.encoder = "mine"
        assert search_budgets(snapshot) == budgets("search")


def test_a_scan_takes_candidates_that_only_the_vectors_find(starter):
    with searching() as snapshot:
        request = replace(request_for(snapshot, "shinkokin:420"), for_scan=True)
        found = strongest_by_source(request, budgets("scan"))
    assert set(found["vectors"].window) - set(found["terms"].window)


def test_a_large_index_is_searched_by_hnsw_and_newer_poems_beside_it(starter, load):
    starter.execute(
        "CREATE OR REPLACE FUNCTION windows_worth_a_graph() RETURNS integer LANGUAGE sql AS 'SELECT 10'"
    )
    load("first", "橘のにほふ軒端に月さえて昔の人の夢を見るかな")
    [(graph,)] = starter.execute(GRAPHS)
    load("second", "九重のにほひなりせば梅の花春知りそむる宿の夕暮")
    assert starter.execute(GRAPHS).fetchall() == [(graph,)]
    with searching() as snapshot:
        request = request_for(snapshot, QUERY)
        found = strongest(request, 10)
        [(scans,)] = snapshot.db.execute("SELECT pg_stat_get_xact_numscans(%s::regclass)", [graph])
        assert scans
        assert len(set(found) & set(strongest(request, in_numpy=True, count=10))) >= 8
        assert honka.poem("second:1").pk in snapshot.windows(np.array([pk for _, pk in found]))["entry"]

    texts = [row["text"] for row in honka.sql("SELECT text FROM poems WHERE corpus = 'kokin'")]
    with searching() as snapshot:
        strongest(request_for(snapshot, QUERY), 10)
        load("third", *texts)  # It does not wait for the search, and so leaves the old graph.
    assert len(starter.execute(GRAPHS).fetchall()) == 2
    honka.remove("first")
    [(rebuilt,)] = starter.execute(GRAPHS)
    assert rebuilt != graph


def test_a_very_large_index_has_several_graphs_and_keeps_the_full_ones(starter, load):
    starter.execute("""
        CREATE OR REPLACE FUNCTION windows_worth_a_graph() RETURNS integer LANGUAGE sql AS 'SELECT 24';
        CREATE OR REPLACE FUNCTION windows_in_one_graph() RETURNS bigint LANGUAGE sql AS 'SELECT 50::bigint'
    """)
    texts = [row["text"] for row in honka.sql("SELECT text FROM poems WHERE corpus = 'kokin' LIMIT 40")]
    load("first", "橘のにほふ軒端に月さえて昔の人の夢を見るかな")
    first_graph = "SELECT 'window_vector_50_hnsw'::regclass::oid"
    built = starter.execute(first_graph).fetchone()
    load("second", *texts)
    assert starter.execute(first_graph).fetchone() == built
    assert starter.execute(GRAPHS).rowcount == starter.execute("SELECT FROM window_graphs()").rowcount > 2
    with searching() as snapshot:
        for corpora in (None, ["first", "kokin"]):
            request = request_for(snapshot, QUERY, corpora)
            assert len(set(strongest(request, 10)) & set(strongest(request, 10, in_numpy=True))) >= 9
        assert snapshot.db.execute("SELECT pg_stat_get_xact_numscans(%s)", built).fetchone() > (0,)


def test_evaluate_reports_each_source_alone_and_all_together(starter, tmp_path):
    (tmp_path / "poems.tsv").write_text(f"query\tsources\n{QUERY}\tkokin:49\n", encoding="utf-8")
    prose = "昔の人の袖の香ぞするなど、うち誦じたまふ。"
    (tmp_path / "prose.tsv").write_text(f"query\tsources\n{prose}\tkokin:139\n", encoding="utf-8")
    recall = {(row.gold_set, row.method): row.recall for row in honka.evaluate(tmp_path, methods=["recall"])}
    for gold_set in ("poems", "prose"):
        assert {(gold_set, f"recall: {name} alone") for name in SOURCES} < recall.keys()
        assert recall[gold_set, "recall: all sources"] == recall[gold_set, "recall: vectors alone"] == 1
