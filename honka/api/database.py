"""Looking after the database: its server, its schema and its dumps."""

import os
from dataclasses import dataclass, replace
from pathlib import Path

from honka import settings
from honka.errors import HonkaError
from honka.schema import address, version
from honka.schema.connection import close_idle, connect
from honka.schema.embedded.paths import OWNER, READER, SUPPORTED, ServerPaths
from honka.schema.failures import explained
from honka.schema.opening import open_connection


@dataclass(frozen=True, slots=True)
class DatabaseStatus:
    embedded: bool
    running: bool
    url: str
    """Without its password."""
    folder: Path | None = None
    pid: int | None = None
    postgresql: str | None = None
    pgvector: str | None = None
    up_to_date: bool | None = None
    """Whether its tables, views and functions are this release's."""
    size: str | None = None


def start_database() -> DatabaseStatus:
    """Install, start and migrate the database as far as that is needed. No corpus is loaded."""
    with connect():
        return database_status()


def stop_database() -> bool:
    """Stop the embedded server, never an outside one. False if it was not running."""
    close_idle()
    if not SUPPORTED:
        return False
    from honka.schema.embedded import server

    return server.stop(ServerPaths(settings.home()))


def database_status() -> DatabaseStatus:
    """Describe the database without starting or changing it."""
    status = DatabaseStatus(embedded=False, running=True, url=address.without_password(address.url()))
    if paths := address.embedded():
        from honka.schema.embedded import server

        pid = server.process_id(paths)
        status = replace(status, embedded=True, running=pid is not None, folder=paths.data, pid=pid)
    if not status.running:
        return status
    with explained(), open_connection() as db:
        [(postgresql, pgvector, size)] = db.execute(
            "SELECT current_setting('server_version'),"
            " (SELECT extversion FROM pg_extension WHERE extname = 'vector'),"
            " pg_size_pretty(pg_database_size(current_database()))"
        )
        return replace(
            status, postgresql=postgresql, pgvector=pgvector, size=size, up_to_date=version.is_current(db)
        )


def database_url(*, read_only: bool = False, with_password: bool = False) -> str:
    """The address for psql, R or pandas. The embedded server is started, so that it answers there."""
    if address.embedded():
        start_database()
    elif read_only:
        raise HonkaError("database.reader_login_needed", role=READER)
    url = address.url(READER if read_only else OWNER)
    return url if with_password else address.without_password(url)


def upgrade_database() -> None:
    """Migrate the tables, and renew the views, the functions and the staff role's rights."""
    from honka.api.session import finish_upgrade
    from honka.schema import migrate

    migrate.upgrade()
    finish_upgrade()


def dump_database(path: str | os.PathLike[str], *, overwrite: bool = False) -> None:
    """Write everything that the database holds, verdicts included, to one file."""
    from honka.files import whole_file
    from honka.schema import backup

    with whole_file(Path(path), overwrite) as stream:
        backup.dump(stream)


def restore_database(path: str | os.PathLike[str], *, replace: bool = False) -> None:
    """Load a dump. A database that holds data is refused, unless `replace` allows discarding it."""
    from honka.api.session import finish_upgrade
    from honka.schema import backup

    backup.restore(Path(path), replace=replace)
    finish_upgrade()
