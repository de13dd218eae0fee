"""The errors that users see."""

from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from typing import TypeVar

Q = TypeVar("Q")
T = TypeVar("T")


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


def each(answer: Callable[[Q], T], queries: Iterable[Q]) -> Iterator[T | HonkaError]:
    """Answer each query, with its error in place of an answer that fails."""
    for query in queries:
        try:
            yield answer(query)
        except HonkaError as error:
            yield error
