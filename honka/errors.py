"""The errors that users see."""

from collections.abc import Iterator
from contextlib import contextmanager


class HonkaError(Exception):
    """A failure whose message names the cause and the fix."""


class NotFoundError(HonkaError):
    """An id or a name that the database does not hold."""


@contextmanager
def requires_extra(extra: str) -> Iterator[None]:
    """Turn a missing optional package into the command that installs it."""
    try:
        yield
    except ModuleNotFoundError as error:
        raise HonkaError(
            f"This needs the package {error.name}. Install honka with its '{extra}' extra: "
            f'in a clone, pip install ".[{extra}]".'
        ) from error
