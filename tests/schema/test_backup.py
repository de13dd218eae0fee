import psycopg
import pytest

import honka
from honka.schema.migrate import TABLES


def contents(url):
    digest = "SELECT md5(string_agg(t::text, '' ORDER BY t::text)) FROM {} t"
    with psycopg.connect(url) as db:
        indexes = db.execute(
            "SELECT indexname FROM pg_indexes WHERE schemaname = 'public' ORDER BY 1"
        ).fetchall()
        return indexes, {table: db.execute(digest.format(table)).fetchone() for table in (*TABLES, "notes")}


@pytest.fixture(scope="module")
def original(databases, tmp_path_factory):
    """A dump, and what the database held."""
    path = tmp_path_factory.mktemp("dumps") / "研究 室.dump"
    with databases.use("starter") as db:
        db.execute("CREATE TABLE notes AS SELECT E'mine\\n\\\\.\\nSET transaction_timeout = 0;' AS note")
        honka.dump_database(path)
        return path, contents(honka.database_url())


def test_everything_moves_to_an_owner_who_is_no_superuser(original, blank, monkeypatch, run):
    path, held = original
    with psycopg.connect(blank, autocommit=True) as admin:
        admin.execute(f"CREATE ROLE lab LOGIN; ALTER DATABASE {admin.info.dbname} OWNER TO lab")
        admin.execute("CREATE EXTENSION vector")
    monkeypatch.setenv("HONKA_DATABASE_URL", blank.replace("honka@", "lab@"))
    assert run("db", "restore", path).exit_code == 0
    assert contents(blank) == held
    assert honka.search("shinkokin:1", top=1).results


def test_a_migrated_database_with_no_poems_counts_as_empty(original, db):
    honka.restore_database(original[0])
    assert contents(honka.database_url()) == original[1]


def test_data_is_replaced_only_on_request_and_only_by_a_whole_dump(original, db, run, one_message, tmp_path):
    path, held = original
    db.execute("CREATE TABLE notes AS SELECT 'precious' AS note")
    before = contents(honka.database_url())
    result = run("db", "restore", path)
    assert "--replace" in one_message(result.exit_code, result.stderr)

    (tmp_path / "cut").write_bytes(path.read_bytes()[:-2000])
    result = run("db", "restore", tmp_path / "cut", "--replace")
    assert "Nothing was restored" in one_message(result.exit_code, result.stderr)
    assert contents(honka.database_url()) == before

    assert run("db", "restore", path, "--replace").exit_code == 0
    assert contents(honka.database_url()) == held


def test_loaded_poems_are_not_overwritten(original, starter):
    with pytest.raises(honka.HonkaError, match=r"already holds data.*entry"):
        honka.restore_database(original[0])


def test_a_dump_from_a_newer_release_is_refused(db, tmp_path):
    db.execute("UPDATE alembic_version SET version_num = '9999'")
    honka.dump_database(tmp_path / "newer")
    with pytest.raises(honka.HonkaError, match="dump comes from a newer release"):
        honka.restore_database(tmp_path / "newer")


def test_files_that_must_not_be_written_or_cannot_be_read(db, tmp_path, run, one_message):
    (tmp_path / "poems.txt").write_text("花の色は")
    for arguments, message in [
        (("dump", tmp_path / "poems.txt"), "--overwrite"),
        (("dump", tmp_path / "no" / "folder"), "cannot be written"),
        (("restore", tmp_path / "poems.txt"), "not a whole dump"),
        (("restore", tmp_path / "missing"), "no file"),
    ]:
        result = run("db", *arguments)
        assert message in one_message(result.exit_code, result.stderr)
    assert (tmp_path / "poems.txt").read_text() == "花の色は"


def test_a_database_with_no_tables_does_not_replace_a_good_dump(blank, tmp_path):
    (tmp_path / "good").write_text("kept")
    with pytest.raises(honka.HonkaError, match="nothing to dump"):
        honka.dump_database(tmp_path / "good", overwrite=True)
    assert (tmp_path / "good").read_text() == "kept"
