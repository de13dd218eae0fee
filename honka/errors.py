"""The errors that users see."""

from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from functools import partial
from typing import Any, TypeVar

from honka.message import Coded, Message, plain_params

Q = TypeVar("Q")
T = TypeVar("T")


class HonkaError(Coded, Exception):
    """A failure with a `code` and `params`. As a string it names the cause and the fix, in English.

    `honka.message` says how to add one.
    """

    def __init__(self, code: str, /, **params: object) -> None:
        super().__init__(code)
        self.code, self.params = code, plain_params(params)

    def as_message(self) -> Message:
        """The same words, to report without raising them."""
        return Message(self.code, **self.params)

    def __str__(self) -> str:
        return self.worded()

    def __reduce__(self) -> tuple[Any, ...]:
        return partial(HonkaError.__new__, type(self)), self.args, self.__dict__


class NotFoundError(HonkaError):
    """An id or a name that the database does not hold."""


class NoCandidatesError(HonkaError):
    """A sound query, and no poem among those searched to offer for it."""


class UnreachableError(HonkaError):
    """A catalogue file that neither the network nor the mirror can supply."""


class UnavailableError(HonkaError):
    """The database or a model cannot be used, whatever is asked."""


class ModelError(UnavailableError):
    """A model's files are damaged, missing or outdated."""


@contextmanager
def requires_extra(extra: str) -> Iterator[None]:
    """Turn a missing optional package into the command that installs it."""
    try:
        yield
    except ModuleNotFoundError as error:
        raise HonkaError("general.missing_extra", package=error.name, extra=extra) from error


@contextmanager
def at_place(place: str) -> Iterator[None]:
    """Say where in a file the input that fails stands."""
    try:
        yield
    except UnavailableError:
        raise
    except HonkaError as error:
        raise HonkaError("general.at", place=place, fault=error) from error


def each(answer: Callable[[Q], T], queries: Iterable[Q]) -> Iterator[T | HonkaError]:
    """Answer each query, with its error in place of an answer if the query is at fault."""
    for query in queries:
        try:
            yield answer(query)
        except UnavailableError:
            raise
        except HonkaError as error:
            yield error


def only(answers: Iterable[T | HonkaError]) -> T:
    """The answer to a batch of one query, whose error is raised."""
    [answer] = answers
    if isinstance(answer, HonkaError):
        raise answer
    return answer
