"""The other ways that a poem runs, given its variant readings (異文)."""

from collections.abc import Iterable, Sequence
from itertools import accumulate, pairwise


def variant_readings(
    key: str, line_ends: Sequence[int], variants: Iterable[tuple[int | None, str]]
) -> list[tuple[str, list[int]]]:
    """The kana key and line ends of each distinct reading other than the poem's own.

    A variant is the line that it replaces, from 1, or None for the whole poem, and its key. Variants of
    different lines go into one reading, and a second variant of a line begins another. The readings therefore
    never outnumber the variants.
    """
    readings: dict[str, list[int]] = {}
    replacements: list[dict[int, str]] = [{}]
    for line, variant in variants:
        if line is None:
            # Its own line breaks are not stored, so they are put in proportion to the poem's.
            readings.setdefault(variant, [round(end * len(variant) / len(key)) for end in line_ends])
        elif line in replacements[-1]:
            replacements.append({line: variant})
        else:
            replacements[-1][line] = variant
    own_lines = [key[start:end] for start, end in pairwise([0, *line_ends])]
    for replaced in replacements:
        lines = [replaced.get(number, own) for number, own in enumerate(own_lines, 1)]
        readings.setdefault("".join(lines), list(accumulate(map(len, lines))))
    return [reading for reading in readings.items() if reading[0] != key]
