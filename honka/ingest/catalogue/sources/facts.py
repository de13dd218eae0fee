"""Facts about the catalogue's poems that their sources lack. `poems.tsv` gives the credits."""

import re
from collections import defaultdict
from dataclasses import dataclass
from functools import cache

from honka.ingest.catalogue.sources.described import rows_of


@dataclass(frozen=True, slots=True)
class Facts:
    number: str
    nijl_row: int | None
    """Its place in the list of the 21 anthologies' texts. Given for the later thirteen."""
    book: str | None
    """Without the volume: 春上."""
    poet: str | None
    """As the source gives it: in full, short or by a title."""
    poet_code: str | None
    reply: bool

    @property
    def reply_to(self) -> str | None:
        return str(int(self.number) - 1) if self.reply and self.number.isdecimal() else None


def facts(corpus: str) -> dict[str, Facts]:
    """By number, in the table's order."""
    return _table().get(corpus, {})


@cache
def _table() -> dict[str, dict[str, Facts]]:
    table: dict[str, dict[str, Facts]] = defaultdict(dict)
    for id, row, book, poet, code, reply in rows_of("poems")[1:]:
        corpus, number = id.split(":")
        title = re.sub(r"^巻\S+ ", "", book)
        table[corpus][number] = Facts(
            number, int(row) if row else None, title or None, poet or None, code or None, reply == "1"
        )
    return table
