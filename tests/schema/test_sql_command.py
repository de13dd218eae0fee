import json

import pytest

import honka
from honka.schema.connection import connect

COUNT = "SELECT count(*) FROM state"
WRITES = [
    "DELETE FROM state",
    "COMMIT; DELETE FROM state",
    "SELECT 1; COMMIT; DELETE FROM state",
    "SET transaction_read_only = off; DELETE FROM state",
    "SELECT set_config('transaction_read_only', 'off', false)",
    "WITH gone AS (DELETE FROM state RETURNING 1) SELECT * FROM gone",
    "EXPLAIN ANALYZE DELETE FROM state",
    "EXPLAIN ANALYZE CREATE TABLE copied AS TABLE state",
    "SELECT * INTO copied FROM state",
    "SELECT nextval(pg_get_serial_sequence('entry', 'pk'))",
    "COPY state TO PROGRAM 'touch written'",
    "/* /* */ SELECT */ COPY state TO PROGRAM 'touch written'",
    "DO $$ BEGIN RESET ROLE; COPY state TO PROGRAM 'touch written'; END $$",
    "SELECT pg_read_file('PG_VERSION')",
]


@pytest.fixture(params=["embedded", "superuser's URL"])
def either(request, embedded, monkeypatch):
    if request.param != "embedded":
        monkeypatch.setenv("HONKA_DATABASE_URL", embedded.url())
    return embedded


def test_nothing_is_written_without_the_flag(either, run, one_message):
    before = honka.sql(COUNT)
    for statement in WRITES:
        result = run("sql", statement)
        assert "read" in one_message(result.exit_code, result.stderr), statement
    assert honka.sql(COUNT) == before
    assert honka.sql("SELECT to_regclass('copied') AS made") == [{"made": None}]
    assert not (either.data / "written").exists()


def test_psql_opens_read_only_unless_asked(either, run_process):
    script = "INSERT INTO state VALUES ('psql', 'here');\nCOPY state TO PROGRAM 'touch written';\n\\dv poems"
    done = run_process("sql", input=script)
    assert "read-only" in done.stderr and "permission denied" in done.stderr and "poems" in done.stdout
    assert "INSERT 0 1" in run_process("sql", "--write", input=script.splitlines()[0]).stdout
    assert honka.sql("DELETE FROM state WHERE name = 'psql'", write=True).status == "DELETE 1"


def test_writes_are_one_transaction_and_can_be_read_back(either, run):
    assert run("sql", "--write", "CREATE TABLE notes AS SELECT '花' AS word; SELECT 1 / 0").exit_code == 1
    assert run("sql", "--write", "CREATE TABLE notes AS SELECT '月' AS word").exit_code == 0
    assert honka.sql("TABLE notes") == [{"word": "月"}]
    honka.sql("DROP TABLE notes", write=True)


@pytest.mark.parametrize(
    "query",
    ["select 1;", "-- why\n(SELECT 1) ;; -- end", "/* ; */ VALUES (';%s')", "SHOW jit", "EXPLAIN SELECT 1"],
)
def test_queries_as_people_write_them(embedded, query):
    assert len(honka.sql(query)) == 1


def test_values_keep_their_types_and_twin_columns_both_survive(embedded, run):
    query = (
        "SELECT 1.50 AS n, 2::numeric AS n, 'NaN'::float AS n_2, '\\x00ff'::bytea, '{花}'::text[], NULL AS x"
    )
    assert json.loads(run("sql", query, "--format", "jsonl").stdout) == {
        "n": 1.5,
        "n_2": 2,
        "n_2_2": "NaN",
        "bytea": "\\x00ff",
        "text": ["花"],
        "x": None,
    }


def test_an_empty_result_has_a_header_and_a_file_may_hold_the_query(embedded, run):
    result = run("sql", "-", "--format", "csv", input="SELECT id, text FROM poems".encode("utf-8-sig"))
    assert result.stdout.split() == ["id,text"]


def test_parameters_stay_data(embedded):
    assert honka.sql("SELECT %s::text AS word", ["'; DROP TABLE state"]) == [{"word": "'; DROP TABLE state"}]


@pytest.mark.parametrize(
    "statement", [" ", "SELECT nothing", "SELECT 'a", "SELECT E'\\x1b[2J'::int", "SELECT '\udcff'"]
)
def test_a_bad_statement_is_one_message(embedded, run, one_message, statement):
    result = run("sql", statement)
    assert "\x1b" not in one_message(result.exit_code, result.stderr)


def test_a_setting_does_not_outlive_its_statement(embedded):
    honka.sql("SET search_path = nowhere", write=True)
    with connect() as db:
        assert db.execute(COUNT).fetchone()[0] > 0
