"""Turning the database's failures into messages that name the cause and the fix."""

from collections.abc import Iterator
from contextlib import contextmanager

import psycopg

from honka.errors import HonkaError, UnavailableError

_LOST = "The connection to the database was lost", "Unfinished work was undone. Run the command again."
_READ_ONLY = (
    "This database login may not do that",
    "Set HONKA_DATABASE_URL to the login of the database's owner.",
)

# By SQLSTATE, or by the class that its first two characters name.
_EXPLANATIONS = {
    "08": _LOST,
    "25006": _READ_ONLY,
    "40": ("Another command was changing the same rows", "Run this one again."),
    "42501": _READ_ONLY,
    "53100": (
        "The database's disk is full",
        "Unfinished work was undone. Free some space and run this again.",
    ),
    "53": ("The database is short of memory or connections", "Close other programs and run this again."),
    "54": ("This is more than the database can hold in one piece", "Shorten or split the input."),
    "55P03": ("Another command holds a lock", "Run this one again when it has finished."),
    "57014": ("The query was cancelled", "If the server limits statement_timeout, raise that."),
    "57": _LOST,
    "58": ("The database cannot use its disk", "Check the disk and its free space, and run this again."),
}


@contextmanager
def explained(passing: tuple[type[psycopg.Error], ...] = ()) -> Iterator[None]:
    """Explain failures of the surroundings. Others are faults in the caller's SQL, and pass through."""
    try:
        yield
    except psycopg.Error as error:
        state = error.sqlstate or ("08" if isinstance(error, psycopg.OperationalError) else "")
        explanation = _EXPLANATIONS.get(state) or _EXPLANATIONS.get(state[:2])
        if not explanation or isinstance(error, passing):
            raise
        cause, fix = explanation
        kind = UnavailableError if isinstance(error, psycopg.OperationalError) else HonkaError
        raise kind(f"{cause} ({summary(error)}). {fix}") from error


def summary(error: psycopg.Error) -> str:
    return (error.diag.message_primary or str(error)).strip().partition("\n")[0].rstrip(".")
