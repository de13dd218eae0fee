"""The Shōhō edition (1647) of the 21 anthologies, in unvoiced kana, as a notebook printed it.

The notebook dropped numbers and line breaks, and nearly all variant readings. It is parsed, never run.
"""

import json
import re
from functools import lru_cache
from pathlib import Path

from rapidfuzz.distance import Indel

from honka.ingest.catalogue import pinned
from honka.ingest.record import Variant
from honka.text.metre import TANKA
from honka.text.script.kana import UNKNOWN

_CELL = 9
_SUPPLIED = re.compile("[（）]")
_TANKA_SIZES = range(sum(TANKA), sum(TANKA) + 3)
_LIKE_ITS_LINE = 0.55


def rows() -> list[str]:
    return _rows(*pinned.files("shoho"))


@lru_cache(maxsize=1)
def _rows(path: Path) -> list[str]:
    [output] = json.loads(path.read_bytes())["cells"][_CELL]["outputs"]
    return [row.replace("△", UNKNOWN) for row in re.findall("'([^']*)'", "".join(output["text"]))]


def poem_of(row: str) -> tuple[str, tuple[Variant, ...]]:
    """A row without its editor's marks. A line after a whole tanka, like one of its own, is a variant."""
    text = _SUPPLIED.sub("", row)
    likeness, size, line = max(
        (
            (Indel.normalized_similarity(text[start : start + size], text[-size:]), size, line)
            for line, aim in enumerate(TANKA, 1)
            for size in (aim, aim + 1)
            if len(text) - size in _TANKA_SIZES
            for start in range(sum(TANKA[: line - 1]), len(text) - size - sum(TANKA[line - 1 :]) + 1)
            if text[start] == text[-size]
        ),
        default=(0.0, 0, 0),
    )
    if likeness < _LIKE_ITS_LINE:
        return text, ()
    return text[:-size], (Variant(text[-size:], line=line),)
