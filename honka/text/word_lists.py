"""The word lists that ship with honka, among them the stock epithets, places and puns of court poetry."""

from functools import cache
from pathlib import Path
from typing import NamedTuple

_HABIT = 4


class Utamakura(NamedTuple):
    kana: str
    spelling: str
    province: str


class Epithet(NamedTuple):
    kana: str
    heads: tuple[str, ...]
    """The words that it leads to."""
    plain: bool
    """Whether it is often meant literally."""


class PunSense(NamedTuple):
    pattern: str
    sense: str
    lemmas: tuple[str, ...]
    cues: tuple[str, ...]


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


def epithets() -> list[Epithet]:
    """The makurakotoba that poets used by habit: those of court poetry, and the Man'yōshū's commoner ones."""
    old = [Epithet(kana, (), False) for kana, uses in table("makurakotoba_oncoj") if int(uses) >= _HABIT]
    listed = table("makurakotoba_model")
    return old + [Epithet(kana, tuple(heads.split("・")), bool(plain)) for kana, heads, *plain in listed]


def kakekotoba() -> list[PunSense]:
    """Each sense of the conventional puns, model-written."""
    rows = table("kakekotoba")
    return [
        PunSense(kana, sense, tuple(lemmas.split()), tuple(cues.split()))
        for kana, sense, lemmas, cues in rows
    ]
