"""Where a poem stands: its number in the catalogue, its theme, and the poem that it answers."""

import re
import zlib
from collections.abc import Sequence

PLACE_FIELDS = [
    ("place", "<i8"),  # a code for its id in the catalogue, or 0. Neighbours' codes differ by 1
    ("theme", "u1"),  # 0 if unknown, or else its place in THEMES, from 1
    ("answers", "<i4"),  # the pk of the poem that it replies to, or 0
]
PLACE_NAMES = [name for name, _ in PLACE_FIELDS]
THEMES = (
    *("spring", "summer", "autumn", "winter", "love"),
    *("celebration", "parting", "travel", "lament", "religion", "miscellany"),
)
NUMBER_BITS = 32


def place_of(poem_id: str) -> int:
    """The versions manyo:235a and 235b have one place. In ise:4.6, the episode counts in thousands."""
    corpus, _, number = poem_id.partition(":")
    found = re.match(r"(\d{1,9})(?:\.(\d{1,3}))?", number)
    if not found:
        return 0
    count = int(found[1]) * 1000 + int(found[2]) if found[2] else int(found[1])
    return _code_of(corpus) << NUMBER_BITS | count


def ids_at(places: Sequence[int], corpora: Sequence[str]) -> list[str]:
    """The ids that these places may have in these corpora."""
    named = {_code_of(corpus): corpus for corpus in corpora}
    return [
        f"{named[code]}:{number}"
        for code, count in (divmod(place, 1 << NUMBER_BITS) for place in places)
        if code in named
        for number in (count, f"{count}a", "{}.{}".format(*divmod(count, 1000)))
    ]


def _code_of(corpus: str) -> int:
    return zlib.crc32(corpus.encode()) >> 1


def place_record(
    own_id: str, catalogue_ids: Sequence[str], theme: str | None, answers: int | None
) -> tuple[int, int, int]:
    """A user's numbers may shift, so their poem has a place only through a copy in the catalogue."""
    known_as = own_id if own_id in catalogue_ids else min(catalogue_ids, default="")
    return place_of(known_as), THEMES.index(theme) + 1 if theme else 0, answers or 0
