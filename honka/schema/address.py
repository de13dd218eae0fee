"""Which database to use: the one that HONKA_DATABASE_URL names, or else the embedded one."""

import re

import psycopg
from psycopg.conninfo import conninfo_to_dict

from honka import settings
from honka.errors import HonkaError
from honka.schema.embedded.layout import Layout

_SCHEME = re.compile(r"^postgres(ql)?(\+\w+)?://", re.IGNORECASE)


def embedded() -> Layout | None:
    """The embedded server's files, unless an outside server is configured."""
    return None if settings.database_url() else Layout(settings.home())


def url() -> str:
    """The address in libpq's form, with its password if it has one."""
    outside = settings.database_url()
    return normalise(outside) if outside else Layout(settings.home()).url()


def normalise(typed: str) -> str:
    return _SCHEME.sub("postgresql://", typed.strip())


def parameters(address: str) -> dict[str, str]:
    """Parse an address. libpq's own complaint would quote it, password and all."""
    try:
        return {name: str(value) for name, value in conninfo_to_dict(address).items()}
    except psycopg.Error:
        raise HonkaError(
            "HONKA_DATABASE_URL is not a PostgreSQL address. Write it as "
            "postgresql://user:password@host:5432/database, with @ / % and spaces in the password "
            "as %40 %2F %25 and %20."
        ) from None
