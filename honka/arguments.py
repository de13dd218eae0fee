"""Checking the values that many functions take."""

from collections.abc import Collection, Iterable
from os import PathLike
from typing import Any

from honka.errors import HonkaError

_MOST_ROWS = 2**63
"""PostgreSQL's LIMIT and OFFSET are bigints."""


def as_list(given: str | PathLike[str] | Iterable[Any]) -> list[Any]:
    """One name, text or file stands for a list of one."""
    return [given] if isinstance(given, str | PathLike) else list(given)


def check_choice(typed: str, choices: Collection[str]) -> None:
    if typed not in choices:
        raise HonkaError("general.unknown_choice", typed=typed, choices=choices)


def check_min_score(score: float | None) -> None:
    if score is not None and not 0 <= score <= 1:
        raise HonkaError("browse.bad_min_score", score=score)


def check_rows(limit: int | None, offset: int) -> None:
    if not (0 <= (limit or 0) < _MOST_ROWS and 0 <= offset < _MOST_ROWS):
        raise HonkaError("pairs.bad_page")
