"""Old Japanese forms in their Heian shape, so that しらえぬ in the Man'yōshū matches しられぬ."""

import re
from collections.abc import Sequence
from functools import cache, lru_cache
from itertools import pairwise

from honka.text.word_lists import table


@cache
def _rules() -> list[list[str]]:
    return table("old_japanese")


@lru_cache(maxsize=200_000)
def heian_line(key: str) -> str:
    """A line's kana key with each old form replaced. Every kana keeps its place.

    It applies to a text of any date, as later poets quote the old forms and a typed poem has no date.
    """
    for before, old, after, heian, _ in _rules():
        if old in key:
            key = re.sub(f"({before}){old}(?={after})", rf"\g<1>{heian}", key)
    return key


def heian_key(key: str, line_ends: Sequence[int]) -> str:
    """`heian_line` for each line of a text."""
    return "".join(heian_line(key[start:end]) for start, end in pairwise((0, *line_ends, len(key))))
