"""Running psql, pg_dump and pg_restore against the configured database."""

import os

from psycopg.conninfo import make_conninfo

from honka import settings
from honka.schema import address
from honka.schema.embedded.paths import ServerPaths
from honka.schema.embedded.programs import programs


def program(name: str) -> str:
    """The embedded server's own copy, since a system's is often too old to read its dumps."""
    return str(programs(ServerPaths(settings.home())) / name)


def login(target: str) -> tuple[str, dict[str, str]]:
    """A client's --dbname argument and its environment. Other users can read a command line."""
    environment = {**os.environ, "PGCLIENTENCODING": "UTF8"}
    given = address.parameters(target)
    if "password" in given:
        environment["PGPASSWORD"] = given.pop("password")
    return f"--dbname={make_conninfo('', **given)}", environment
