"""The word lists that ship with honka, among them the stock epithets, places and puns of court poetry."""

from functools import cache
from pathlib import Path
from typing import NamedTuple


class Utamakura(NamedTuple):
    kana: str
    spelling: str
    province: str


class Kakekotoba(NamedTuple):
    kana: str
    senses: tuple[str, ...]


def table(name: str) -> list[list[str]]:
    return rows_of(Path(__file__).parent / "data" / f"{name}.tsv")


def rows_of(path: Path) -> list[list[str]]:
    """The rows of a shipped table, without its comments."""
    lines = path.read_text(encoding="utf-8").splitlines()
    return [line.split("\t") for line in lines if line and not line.startswith("#")]


@cache
def makurakotoba() -> frozenset[str]:
    """Stock epithets in voiced historical kana: those that ONCOJ tags, and a model-written list."""
    return frozenset(row[0] for name in ("makurakotoba_oncoj", "makurakotoba_model") for row in table(name))


@cache
def utamakura() -> tuple[Utamakura, ...]:
    """Places with a poetic tradition, model-written."""
    return tuple(Utamakura(*row) for row in table("utamakura"))


@cache
def kakekotoba() -> tuple[Kakekotoba, ...]:
    """Conventional puns, model-written."""
    return tuple(Kakekotoba(kana, tuple(senses.split("・"))) for kana, senses in table("kakekotoba"))
