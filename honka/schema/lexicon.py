"""Keeping the lexicon in the database."""

from collections.abc import Iterable

from honka.schema.statements import Connection
from honka.text.lexicon import Lexicon
from honka.text.reading import Reading


def load_lexicon(db: Connection) -> Lexicon:
    return Lexicon()


def learn(db: Connection, corpus: str, readings: Iterable[Reading]) -> None:
    """Replace what this corpus has taught."""
