"""Which database to use: the one that HONKA_DATABASE_URL names, or else the embedded one."""

import os
import re
from urllib.parse import quote, unquote_to_bytes, urlencode

import psycopg
from psycopg.conninfo import conninfo_to_dict, make_conninfo

from honka import settings
from honka.errors import HonkaError
from honka.schema.embedded.paths import OWNER, ServerPaths

_SCHEME = re.compile(r"^postgres(ql)?(\+\w+)?://", re.IGNORECASE)
# The password runs to the last @ that is not among the options.
_LOGIN = re.compile(r"postgresql://(?P<user>[^:/]*):(?P<password>(?:(?!/[^/?@]*\?\w+=).)*)@")


def embedded() -> ServerPaths | None:
    """The embedded server's files, unless an outside server is configured."""
    return None if settings.database_url() else ServerPaths(settings.home())


def url(embedded_role: str = OWNER) -> str:
    """The address in libpq's form, with its password if it has one."""
    outside = settings.database_url()
    return normalise(outside) if outside else ServerPaths(settings.home()).url(embedded_role)


def normalise(typed: str) -> str:
    """Accept SQLAlchemy's schemes, and a password with @ or / left unescaped.

    libpq would take the rest of such a password for the host, and print it in its complaint.
    """
    address = _SCHEME.sub("postgresql://", typed.strip())
    if login := _LOGIN.match(address):
        user, password = (quote(unquote_to_bytes(part), safe="") for part in login.groups())
        return f"postgresql://{user}:{password}@{address[login.end() :]}"
    return address


def parameters(address: str) -> dict[str, str]:
    """Parse an address. libpq's own complaint would quote it, password and all."""
    try:
        return {name: str(value) for name, value in conninfo_to_dict(address).items()}
    except (psycopg.Error, UnicodeError):
        raise HonkaError("database.bad_url") from None


def with_options(address: str, options: str) -> str:
    """The same address, with these settings for the server after any that it has."""
    if not options:
        return address
    given = parameters(address).get("options", os.environ.get("PGOPTIONS", ""))
    return make_conninfo(address, options=f"{given} {options}")


def without_password(address: str) -> str:
    """The same address, fit to print."""
    given = parameters(address)
    rest = {name: value for name, value in given.items() if not name.endswith("password")}
    if rest == given:
        return address
    user = quote(rest.pop("user"), safe="") + "@" if "user" in rest else ""
    database = quote(rest.pop("dbname", ""), safe="")
    server = ""
    if re.fullmatch(r"[\w.-]+", rest.get("host", "")):
        server = ":".join(rest.pop(name) for name in ("host", "port") if name in rest)
    return f"postgresql://{user}{server}/{database}?{urlencode(rest, quote_via=quote)}".removesuffix("?")
