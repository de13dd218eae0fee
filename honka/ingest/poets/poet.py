"""A poet, and the shipped table of them."""

import hashlib
import zlib
from dataclasses import dataclass
from pathlib import Path
from typing import Literal, cast

Kind = Literal["person", "collection", "anonymous", "unnamed"]
MODEL_WRITTEN, USER = "model-written", "user"
SHIPPED = Path(__file__).with_name("poets.tsv")

_FIRST_POEMS_AT = 15
_YOUNGEST = 7
"""A few poems are by children."""


@dataclass(frozen=True, slots=True)
class Poet:
    """One person. The fields are the columns of the table `poet`."""

    name: str
    reading: str | None
    born: int | None
    died: int | None
    born_estimated: bool
    died_estimated: bool
    other_names: list[str]
    """NAME@corpus is this poet in that corpus only."""
    kind: Kind = "person"
    origin: str = USER

    def could_write_by(self, year: int | None) -> bool:
        return year is None or self.born is None or self.born + _YOUNGEST <= year

    def working_life(self, until: int | None) -> tuple[int, int] | None:
        """The years in which the poet can have made a poem that existed by this year."""
        if self.born is None or self.died is None or not self.could_write_by(until):
            return None
        last = min(self.died, until or self.died)
        return min(self.born + _FIRST_POEMS_AT, last), last

    def names(self) -> list[tuple[str, str]]:
        """Each name, with the only corpus in which it holds, or an empty string."""
        others = [other.partition("@")[::2] for other in self.other_names]
        # A name that needs brackets shares its reading with others.
        is_own = self.reading and "（" not in self.name
        return [(self.name, ""), *([(self.reading or "", "")] if is_own else []), *others]


def shipped_poets() -> list[Poet]:
    lines = SHIPPED.read_text(encoding="utf-8").splitlines()
    _, *rows = (line.split("\t") for line in lines if not line.startswith("#"))
    return [
        Poet(
            name,
            reading,
            int(born) if born else None,
            int(died) if died else None,
            estimated in ("born", "both"),
            estimated in ("died", "both"),
            other_names.split(),
            cast(Kind, kind or "person"),
            MODEL_WRITTEN,
        )
        for name, reading, born, died, estimated, kind, other_names in rows
    ]


def shipped_digest() -> str:
    return hashlib.sha256(SHIPPED.read_bytes()).hexdigest()[:16]


def person_number(name: str) -> int:
    return zlib.crc32(name.encode()) >> 1 or 1
