"""Dumping a database to one file in pg_dump's custom format, and restoring it on any server."""

import re
import shutil
import subprocess
import tempfile
from collections.abc import Iterable
from contextlib import suppress
from pathlib import Path
from typing import IO, cast

from psycopg import sql

from honka.errors import HonkaError
from honka.schema import address, clients, migrate, requirements
from honka.schema.connection import close_idle
from honka.schema.failures import explained
from honka.schema.locks import Lock, take
from honka.schema.opening import open_connection, shares_sessions
from honka.schema.statements import Connection
from honka.schema.vector_index import ROOM_TO_BUILD

_BOOKKEEPING = {"alembic_version", "state"}
_TABLE = re.compile(r"^\d+; \d+ \d+ TABLE (?!DATA |ATTACH )(\S+) (.+) \S+$", re.MULTILINE)
_AS_SCRIPT = ("--file=-", "--clean", "--if-exists", "--no-owner", "--no-privileges", "--no-tablespaces")


def dump(stream: IO[bytes]) -> None:
    with explained(), open_connection() as db:
        if shares_sessions(db):
            raise HonkaError("server.dump_through_pooler")
        if not requirements.has_table(db, "entry"):
            raise HonkaError("backup.empty")
    dbname, environment = clients.login(address.url())
    command = [clients.program("pg_dump"), dbname, "--no-password", "--format=custom", "--no-sync"]
    command.append("--exclude-schema=honka_queue")  # the workers' queue, which they make again
    # By name, because on standard output pg_dump cannot go back to record where each table starts.
    done = subprocess.run([*command, f"--file={stream.name}"], env=environment, stderr=subprocess.PIPE)
    if done.returncode:
        raise HonkaError("backup.dump_failed", reason=_cause(done.stderr))


def restore(path: Path, *, replace: bool) -> None:
    """One transaction, so that the database is either restored or as it was."""
    contents = _read(path, "--list")
    tables = set(_TABLE.findall(contents))
    if not {"entry", "alembic_version"} <= {name for _, name in tables}:
        raise HonkaError("backup.not_ours", path=path)
    stamps = _read(path, "--data-only", "--table=alembic_version", "--file=-")
    requirements.check_revisions(re.findall(r"FROM stdin;\n(\w+)\n", stamps), in_dump=True)

    with migrate.setting_up(), open_connection() as db:
        # Committed first, since psql has a transaction of its own.
        with db.transaction():
            take(db, Lock.MIGRATE)
            _check_target(db, tables, replace)
            for extension in requirements.EXTENSIONS:
                db.execute(f"CREATE EXTENSION IF NOT EXISTS {extension}")
        with db.transaction():
            take(db, Lock.LOAD)
            take(db, Lock.MIGRATE)
            db.execute("SET LOCAL idle_in_transaction_session_timeout = 0")
            # Again, now that nothing can be loaded. The rollback frees the tables for psql to drop.
            with db.transaction(force_rollback=True):
                _check_target(db, tables, replace)
            close_idle()
            _replay(path, contents)
    migrate.upgrade()
    with migrate.setting_up(), open_connection() as db:
        db.execute("ANALYZE")


def _check_target(db: Connection, tables: set[tuple[str, ...]], replace: bool) -> None:
    requirements.check_server(db)
    requirements.check_not_newer(db)
    if not replace:
        _check_empty(db, {*tables, *((name,) for name in migrate.TABLES)})


def _check_empty(db: Connection, tables: Iterable[tuple[str, ...]]) -> None:
    filled = set()
    for table in tables:
        name = sql.Identifier(*table).as_string(db)
        if requirements.has_table(db, name) and db.execute(f"SELECT FROM {name} LIMIT 1").rowcount:
            filled.add(table[-1])
    if filled - _BOOKKEEPING:
        raise HonkaError("backup.not_empty", tables=sorted(filled - _BOOKKEEPING))


def _replay(path: Path, contents: str) -> None:
    """Pipe pg_restore's script through psql, and commit only if all of it was read."""
    dbname, environment = clients.login(address.url())
    # A folder, because Windows lets no other program open a NamedTemporaryFile.
    with tempfile.TemporaryDirectory() as folder, tempfile.TemporaryFile() as log:
        # The extensions are in place, and may belong to a superuser who is not this login.
        wanted = Path(folder, "wanted")
        extensions = rf"(?m)^.* EXTENSION (- )?({'|'.join(requirements.EXTENSIONS)}) .*$"
        wanted.write_text(re.sub(extensions, "", contents), encoding="utf-8")
        read = [clients.program("pg_restore"), f"--use-list={wanted}", *_AS_SCRIPT, str(path.absolute())]
        write = [clients.program("psql"), dbname, "--no-password", "--no-psqlrc", "--set=ON_ERROR_STOP=1"]
        with (
            suppress(BrokenPipeError),
            subprocess.Popen(
                write, env=environment, stdin=subprocess.PIPE, stdout=subprocess.DEVNULL, stderr=log
            ) as writer,
            subprocess.Popen(read, stdout=subprocess.PIPE, stderr=log) as reader,
        ):
            script, session = cast(IO[bytes], reader.stdout), cast(IO[bytes], writer.stdin)
            tables = ", ".join(migrate.TABLES)
            session.write(f"BEGIN; {ROOM_TO_BUILD}\nDROP TABLE IF EXISTS {tables} CASCADE;\n".encode())
            # pg_restore's preamble sets this, which servers before version 17 do not know.
            session.write(script.read(4096).replace(b"SET transaction_timeout = 0;", b""))
            shutil.copyfileobj(script, session)
            if reader.wait() == 0:
                # The script empties search_path for its session, which a pooler hands to the next client.
                session.write(b"RESET ALL; COMMIT;\n")
        if reader.returncode or writer.returncode:
            log.seek(0)
            raise HonkaError("backup.restore_failed", reason=_cause(log.read()))


def _read(path: Path, *options: str) -> str:
    if not path.is_file():
        raise HonkaError("backup.no_file", path=path)
    done = subprocess.run([clients.program("pg_restore"), *options, path.absolute()], capture_output=True)
    if done.returncode:
        raise HonkaError("backup.incomplete", path=path, reason=_cause(done.stderr))
    return done.stdout.decode(errors="replace").replace("\r\n", "\n")


def _cause(output: bytes) -> str:
    text = output.decode(errors="replace")
    found = re.search(r"(?:error|fatal):\s+(.+)", text, re.IGNORECASE)
    return found[1].rstrip(".") if found else text.strip() or "the program was interrupted"
