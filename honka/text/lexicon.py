"""What the loaded corpora have taught the reader."""

from collections.abc import Iterable

from honka.text.reading import Reading


class Lexicon:
    @classmethod
    def learnt_from(cls, readings: Iterable[Reading]) -> "Lexicon":
        return cls()

    def preload(self) -> "Lexicon":
        """Fetch everything now, so that reading needs the database no more."""
        return self
