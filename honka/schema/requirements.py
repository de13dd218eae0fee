"""What honka asks of a database before it changes anything in it."""

import re
from collections.abc import Iterable

from honka import __version__
from honka.errors import HonkaError, UnavailableError
from honka.message import Message
from honka.schema import version
from honka.schema.statements import Connection

_CONTRIB = "PostgreSQL's contrib modules"
EXTENSIONS = {"vector": "pgvector", "pg_trgm": _CONTRIB, "fuzzystrmatch": _CONTRIB}
"""Each with the package that holds it. Only vector needs a superuser to create it."""
_OLDEST_POSTGRESQL = 15
_OLDEST_PGVECTOR = "0.8"
"""The first with iterative scans, without which a filter cuts a search short."""

# Regular expressions take their letters from the database's locale provider, and pg_trgm from LC_CTYPE.
_C_LOCALE = """
    SELECT FROM pg_database
    WHERE datname = current_database() AND (datctype IN ('C', 'POSIX') OR '花の' !~ '^[[:alnum:]]+$')
"""
_OUT_OF_PATH = """
    SELECT extname, quote_ident(nspname), quote_ident(current_database())
    FROM pg_extension JOIN pg_namespace n ON n.oid = extnamespace
    WHERE extname = ANY(%s) AND nspname <> ALL(current_schemas(true))
"""


def check_server(db: Connection) -> None:
    if db.info.server_version < _OLDEST_POSTGRESQL * 10_000:
        raise HonkaError(
            "server.too_old", version=db.info.parameter_status("server_version"), needed=_OLDEST_POSTGRESQL
        )
    if (encoding := db.info.parameter_status("server_encoding")) != "UTF8":
        raise HonkaError("server.not_utf8", encoding=encoding)
    if db.execute(_C_LOCALE).rowcount:
        raise UnavailableError("server.c_locale")
    query = "SELECT name, coalesce(installed_version, default_version) FROM pg_available_extensions"
    extensions = {row[0]: row[1] for row in db.execute(query)}
    for name, package in EXTENSIONS.items():
        if name not in extensions:
            raise HonkaError("server.missing_extension", name=name, package=package)
    if _numbers(extensions["vector"]) < _numbers(_OLDEST_PGVECTOR):
        raise HonkaError("server.old_pgvector", version=extensions["vector"], needed=_OLDEST_PGVECTOR)
    _check_search_path(db)


def _check_search_path(db: Connection) -> None:
    for name, schema, database in db.execute(_OUT_OF_PATH, [list(EXTENSIONS)]):
        grant = (
            f"GRANT USAGE ON SCHEMA {schema} TO PUBLIC; "
            f"ALTER DATABASE {database} SET search_path = public, {schema}"
        )
        raise UnavailableError("server.extension_out_of_path", name=name, schema=schema, grant=grant)


def check_not_newer(db: Connection) -> None:
    if not has_table(db, "alembic_version"):
        return
    check_revisions(found for (found,) in db.execute("SELECT version_num FROM alembic_version"))
    if not has_table(db, "state"):
        return
    for (made_by,) in db.execute("SELECT value FROM state WHERE name = 'release'"):
        if _numbers(__version__) < _numbers(made_by):
            raise _newer(f"honka {made_by}", in_dump=False)


def check_revisions(revisions: Iterable[str], *, in_dump: bool = False) -> None:
    for revision in set(revisions) - set(version.revisions()):
        raise _newer(Message("database.revision", revision=revision), in_dump=in_dump)


def _newer(evidence: str, *, in_dump: bool) -> HonkaError:
    return HonkaError(
        "backup.too_new" if in_dump else "database.too_new", evidence=evidence, release=__version__
    )


def has_table(db: Connection, name: str) -> bool:
    return bool(db.execute("SELECT WHERE to_regclass(%s) IS NOT NULL", [name]).rowcount)


def _numbers(dotted: str) -> tuple[int, ...]:
    return tuple(map(int, re.findall(r"\d+", dotted)[:3]))
