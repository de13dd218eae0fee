"""The common stock of court poetry: epithets, place names and pivot words. Sharing one is not borrowing."""

from functools import cache
from typing import NamedTuple

from honka.text.word_lists import table


class Utamakura(NamedTuple):
    kana: str
    spelling: str
    province: str


class Kakekotoba(NamedTuple):
    kana: str
    senses: tuple[str, ...]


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
