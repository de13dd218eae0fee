import subprocess
import sys

import psycopg
import pytest
from alembic import command
from alembic.config import Config

import honka
from honka.schema import version
from honka.schema.connection import close_idle, connect

NOT_AN_EXTENSIONS = "NOT EXISTS (SELECT FROM pg_depend WHERE objid = o.oid AND deptype = 'e')"


@pytest.fixture
def alembic_config(pytestconfig):
    return Config(pytestconfig.rootpath / "alembic.ini")


def test_models_and_migrations_agree(db, alembic_config):
    command.check(alembic_config)


def test_that_check_notices_a_difference(db, alembic_config):
    db.execute("ALTER TABLE corpus ADD COLUMN stray text")
    with pytest.raises(Exception, match="stray"):
        command.check(alembic_config)


def test_alembic_builds_everything_from_the_root_and_can_undo_it(blank, pytestconfig, alembic_config):
    subprocess.run(
        [sys.executable, "-m", "alembic", "upgrade", "head"], cwd=pytestconfig.rootpath, check=True
    )
    with psycopg.connect(blank, autocommit=True) as db:
        assert version.is_current(db)
        assert db.execute("SELECT count(*) FROM poems").fetchone() == (0,)
        command.downgrade(alembic_config, "base")
        assert db.execute("SELECT to_regclass('entry')").fetchone() == (None,)
    assert honka.start_database().up_to_date


def test_every_table_view_column_and_function_has_a_comment(db):
    uncommented = db.execute(f"""
        WITH relation AS (
            SELECT oid, relname FROM pg_class o
            WHERE relnamespace = 'public'::regnamespace AND relkind IN ('r', 'v')
              AND relname <> 'alembic_version'
        )
        SELECT relname::text FROM relation WHERE obj_description(oid, 'pg_class') IS NULL
        UNION ALL
        SELECT relname || '.' || attname FROM relation JOIN pg_attribute ON attrelid = oid
        WHERE attnum > 0 AND NOT attisdropped AND col_description(oid, attnum) IS NULL
        UNION ALL
        SELECT proname::text FROM pg_proc o
        WHERE pronamespace = 'public'::regnamespace AND {NOT_AN_EXTENSIONS}
          AND obj_description(oid, 'pg_proc') IS NULL
    """)
    assert uncommented.fetchall() == []


def test_the_staff_role_may_read_all_that_is_honkas_and_no_more(db):
    db.execute("CREATE TABLE salaries ()")
    honka.upgrade_database()
    granted = db.execute("""
        SELECT relname,
               array(SELECT privilege_type FROM aclexplode(relacl) WHERE grantee = 'honka_reader'::regrole)
        FROM pg_class WHERE relnamespace = 'public'::regnamespace AND relkind IN ('r', 'v')
    """)
    assert {name: rights for name, rights in granted if rights != ["SELECT"]} == {"salaries": []}


def test_changed_definitions_are_applied_and_the_staffs_views_survive(db):
    db.execute("CREATE VIEW mine AS SELECT id FROM poems; DROP VIEW variants")
    db.execute("UPDATE state SET value = 'older' WHERE name = 'schema'")
    assert honka.sql("SELECT * FROM variants, mine").status == "SELECT 0"


def test_a_reader_is_told_who_can_upgrade(db, monkeypatch):
    db.execute("UPDATE state SET value = 'older' WHERE name = 'schema'")
    monkeypatch.setenv("HONKA_DATABASE_URL", honka.database_url().replace("honka@", "honka_reader@"))
    with pytest.raises(honka.HonkaError, match="owner to run `honka db upgrade`"):
        honka.sql("SELECT 1")


@pytest.mark.parametrize(
    "change",
    [
        "UPDATE alembic_version SET version_num = '9999'",
        "UPDATE state SET value = '99.0' WHERE name IN ('schema', 'release')",
    ],
)
def test_a_database_from_a_newer_release_is_refused_and_untouched(db, change):
    db.execute(change)
    before = db.execute("SELECT * FROM state, alembic_version ORDER BY 1").fetchall()
    close_idle()
    with pytest.raises(honka.HonkaError, match="newer release"), connect():
        pass
    with pytest.raises(honka.HonkaError, match="newer release"):
        honka.upgrade_database()
    assert db.execute("SELECT * FROM state, alembic_version ORDER BY 1").fetchall() == before
