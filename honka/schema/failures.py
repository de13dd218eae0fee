"""Turning the database's failures into messages that name the cause and the fix."""

from collections.abc import Iterator
from contextlib import contextmanager

import psycopg

from honka.errors import HonkaError, UnavailableError
from honka.message import Message


@contextmanager
def explained(passing: tuple[type[psycopg.Error], ...] = ()) -> Iterator[None]:
    """Explain failures of the surroundings, and text that cannot be sent.

    Others are faults in the caller's SQL, and pass through.
    """
    try:
        yield
    except UnicodeEncodeError as error:
        raise HonkaError("general.not_utf8") from error
    except psycopg.Error as error:
        explanation = _explanation(error)
        if not explanation or isinstance(error, passing):
            raise
        kind = UnavailableError if isinstance(error, psycopg.OperationalError) else HonkaError
        raise kind(explanation.code, **explanation.params) from error


def _explanation(error: psycopg.Error) -> Message | None:
    """By SQLSTATE, or by the class that its first two characters name."""
    state = error.sqlstate or ("08" if isinstance(error, psycopg.OperationalError) else "")
    reason = summary(error)
    if isinstance(error, psycopg.DataError) and "0x00" in reason:
        return Message("general.nul")
    match state[:2], state[2:]:
        case ("25", "006") | ("42", "501"):
            return Message("database.not_permitted", reason=reason)
        case "40", _:
            return Message("database.conflict", reason=reason)
        case "53", "100":
            return Message("database.disk_full", reason=reason)
        case "53", _:
            return Message("database.short_of_resources", reason=reason)
        case "54", _:
            return Message("database.over_limit", reason=reason)
        case "55", "P03":
            return Message("database.locked", reason=reason)
        case "57", "014":
            return Message("database.cancelled", reason=reason)
        case "08" | "57", _:
            return Message("database.connection_lost", reason=reason)
        case "58", _:
            return Message("database.disk_failed", reason=reason)
    return None


def summary(error: psycopg.Error) -> str:
    return (error.diag.message_primary or str(error)).strip().partition("\n")[0].rstrip(".")
