"""HONKA_DATABASE_URL, and the servers that it may name."""

import re
import socket
import uuid
from urllib.parse import quote

import psycopg
import pytest
from alembic import command
from alembic.config import Config
from hypothesis import given, settings
from hypothesis import strategies as st

import honka
from honka.schema import address, migrate, requirements, version
from honka.schema.connection import close_idle, connect


@pytest.mark.parametrize("scheme", ["postgres", "postgresql", "postgresql+psycopg", " PostgreSQL+psycopg2"])
def test_the_schemes_that_people_write(db, monkeypatch, scheme):
    monkeypatch.setenv("HONKA_DATABASE_URL", address.url().replace("postgresql", scheme, 1))
    assert honka.sql("SELECT current_database() AS name") == [{"name": db.info.dbname}]


@settings(derandomize=True, deadline=None)
@given(st.text("aZ9@/:?#& +花", min_size=1), st.booleans(), st.sampled_from(["", "?application_name=a@b"]))
def test_any_password_is_read_whole_and_can_be_left_out(password, escaped, options):
    url = address.normalise(
        f"postgres://me:{quote(password, safe='') if escaped else password}@db:6543/waka{options}"
    )
    found = address.parameters(url)
    assert (found["host"], found["port"], found.pop("password")) == ("db", "6543", password)
    assert address.parameters(address.without_password(url)) == found


@pytest.mark.parametrize(
    "url", ["me:hunter2@host/db", "mysql://me:hunter2@host/db", "postgresql://me:hunter2@[/db"]
)
def test_a_malformed_url_is_not_quoted(url, monkeypatch, run, one_message):
    monkeypatch.setenv("HONKA_DATABASE_URL", url)
    result = run("db", "status")
    assert "postgresql://user:password@host" in one_message(result.exit_code, result.stderr)
    assert "hunter2" not in result.output


def test_a_server_that_is_not_there(monkeypatch, run, one_message):
    with socket.socket() as closed:
        closed.bind(("127.0.0.1", 0))
        monkeypatch.setenv(
            "HONKA_DATABASE_URL", f"postgresql://me:hunter2@127.0.0.1:{closed.getsockname()[1]}/db"
        )
        result = run("sql", "SELECT 1")
    assert "HONKA_DATABASE_URL" in one_message(result.exit_code, result.stderr)
    assert "hunter2" not in result.output


def test_no_password_is_printed_right_or_wrong(embedded, run_process, one_message, tmp_path):
    rules = embedded.data / "pg_hba.conf"
    rules.write_text("local all guarded scram-sha-256\n" + rules.read_text())
    with connect() as db:
        db.execute("CREATE ROLE guarded LOGIN PASSWORD 'right@hunter2' IN ROLE honka_reader")
    honka.stop_database()
    honka.start_database()

    def run_with(password, *arguments):
        url = embedded.url(f"guarded:{password}")
        done = run_process(*arguments, env={"HONKA_DATABASE_URL": url}, input="SELECT current_user")
        assert "hunter2" not in done.stdout + done.stderr
        return done

    for arguments in (["sql", "SELECT 1"], ["db", "status"], ["db", "dump", tmp_path / "refused.dump"]):
        done = run_with("wrong@hunter2", *arguments)
        assert "password authentication failed" in one_message(done.returncode, done.stderr)
    for arguments in (["sql"], ["db", "status"], ["db", "url"]):
        assert "guarded" in run_with("right@hunter2", *arguments).stdout
    assert run_with("right@hunter2", "db", "dump", tmp_path / "staff.dump").returncode == 0


def test_a_server_without_pgvector(blank, run_process, one_message):
    # The server looks for its extensions in a folder that holds none.
    url = f"{blank}&options={quote('-c extension_control_path=/nonexistent')}"
    done = run_process("sql", "SELECT 1", env={"HONKA_DATABASE_URL": url})
    assert "Install pgvector" in one_message(done.returncode, done.stderr)


def test_a_database_that_is_not_utf8(databases, monkeypatch):
    databases.execute(
        "CREATE DATABASE ascii TEMPLATE template0 ENCODING SQL_ASCII LOCALE_PROVIDER libc LOCALE 'C'"
    )
    monkeypatch.setenv("HONKA_DATABASE_URL", databases.paths.url(database="ascii"))
    with pytest.raises(honka.HonkaError, match="needs UTF8"):
        honka.start_database()


def test_an_owner_who_is_no_superuser_is_told_what_to_ask_for(blank, monkeypatch):
    with psycopg.connect(blank, autocommit=True) as admin:
        admin.execute(f"CREATE ROLE modest LOGIN; ALTER DATABASE {admin.info.dbname} OWNER TO modest")
        monkeypatch.setenv("HONKA_DATABASE_URL", blank.replace("honka@", "modest@"))
        with pytest.raises(honka.HonkaError, match="superuser to run CREATE EXTENSION vector"):
            honka.start_database()
        admin.execute("CREATE EXTENSION vector")
    assert honka.start_database().up_to_date
    close_idle()


def test_another_programs_tables_are_left_alone(blank):
    with psycopg.connect(blank, autocommit=True) as db:
        db.execute("CREATE TABLE entry AS SELECT 'theirs' AS note")
        with pytest.raises(honka.HonkaError, match="a database of its own"):
            honka.start_database()
        assert db.execute("TABLE entry").fetchall() == [("theirs",)]
        assert db.execute("SELECT to_regclass('corpus')").fetchone() == (None,)


@pytest.mark.parametrize(
    "locale",
    [
        "LOCALE_PROVIDER libc LOCALE 'C'",
        "LOCALE_PROVIDER builtin BUILTIN_LOCALE 'C'",
        "LOCALE_PROVIDER builtin BUILTIN_LOCALE 'C.UTF-8' LOCALE 'C'",
    ],
)
def test_the_c_locale_is_refused(databases, monkeypatch, locale):
    name = f"c_{uuid.uuid4().hex}"
    databases.execute(f"CREATE DATABASE {name} TEMPLATE template0 {locale}")
    monkeypatch.setenv("HONKA_DATABASE_URL", databases.paths.url(database=name))
    with pytest.raises(honka.HonkaError, match=r"C locale.*--locale=C\.UTF-8"):
        honka.start_database()


def test_an_old_database_in_the_c_locale_moves_by_a_dump(databases, blank, monkeypatch, tmp_path):
    databases.execute("CREATE DATABASE old_in_c TEMPLATE template0 LOCALE_PROVIDER libc LOCALE 'C'")
    monkeypatch.setenv("HONKA_DATABASE_URL", databases.paths.url(database="old_in_c"))
    with monkeypatch.context() as former:
        former.setattr(requirements, "check_server", lambda db: None)
        with migrate.migrating() as connection:
            config = Config(attributes={"connection": connection})
            config.set_main_option("script_location", str(version.MIGRATIONS))
            command.upgrade(config, "0001")
            connection.exec_driver_sql("INSERT INTO state VALUES ('set_up', 'true'), ('mine', '花')")
    with pytest.raises(honka.HonkaError, match="honka db dump"):
        honka.start_database()
    honka.dump_database(tmp_path / "dump")
    monkeypatch.setenv("HONKA_DATABASE_URL", blank)
    honka.restore_database(tmp_path / "dump")
    assert honka.sql("SELECT kana_key(value) AS key FROM state WHERE name = 'mine'") == [{"key": "花"}]


@pytest.mark.parametrize("fix", [r"ALTER EXTENSION .* public(?=, or)", r"GRANT .*(?=\.)"])
def test_either_advice_mends_pgvector_outside_the_search_path(blank, monkeypatch, fix, tmp_path):
    monkeypatch.setenv("HONKA_MIRROR", str(tmp_path))  # empty, so that first use loads the starter set
    with psycopg.connect(blank, autocommit=True) as admin:
        owner = f"owner_{uuid.uuid4().hex}"
        admin.execute(f"CREATE ROLE {owner} LOGIN; ALTER DATABASE {admin.info.dbname} OWNER TO {owner}")
        admin.execute('CREATE SCHEMA "Add-ons"; CREATE EXTENSION vector SCHEMA "Add-ons"')
        monkeypatch.setenv("HONKA_DATABASE_URL", blank.replace("honka@", f"{owner}@"))
        with pytest.raises(honka.HonkaError, match="search path") as refusal:
            honka.start_database()
        admin.execute(re.search(fix, str(refusal.value))[0])
    assert honka.search("shinkokin:1", top=1).results
    assert honka.similar("kokin:49")
    close_idle()


def test_an_administrators_memory_limit_stands(databases, starter, blank, monkeypatch, tmp_path):
    """An event trigger sees the limit under which each index is built, by a load and by a restore."""
    monkeypatch.setenv("HONKA_MIRROR", str(tmp_path))
    monkeypatch.setenv("HONKA_DATABASE_URL", databases.paths.url(database=starter.info.dbname))
    honka.dump_database(tmp_path / "dump")
    monkeypatch.setenv("HONKA_DATABASE_URL", blank)
    with psycopg.connect(blank, autocommit=True) as admin:
        admin.execute(f"ALTER DATABASE {admin.info.dbname} SET maintenance_work_mem = '48MB'")
        admin.execute("""
            CREATE TABLE seen (memory text);
            CREATE FUNCTION watch() RETURNS event_trigger LANGUAGE plpgsql AS $$ BEGIN
                INSERT INTO public.seen SELECT current_setting('maintenance_work_mem')
                FROM pg_event_trigger_ddl_commands() WHERE object_identity ~ '_(hnsw|ivfflat)$';
            END $$;
            CREATE EVENT TRIGGER watch ON ddl_command_end EXECUTE FUNCTION watch()
        """)
        honka.search("shinkokin:1")
        honka.restore_database(tmp_path / "dump", replace=True)
        assert admin.execute("TABLE seen").fetchall() == [("48MB",)] * 4
