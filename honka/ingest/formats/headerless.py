"""The columns of a table that has no header, where their content leaves no doubt."""

import re
from statistics import median

from honka.ingest.formats.length import guess_morae, has_length_of
from honka.text.reading import Form

_ALL_KANA = re.compile(r"[ぁ-ヾ\s/／]+")
_SHAPES: dict[Form, tuple[tuple[int, ...], ...]] = {
    "waka": ((31,), (17, 14), (5, 7, 5, 7, 7)),
    "haiku": ((17,), (5, 7, 5)),
}


def columns_by_content(rows: list[list[str]], form: Form | None) -> dict[str, str]:
    """A number, then a poem whole or in parts, then its kana. A name might be a poet or a topic."""
    width = max(map(len, rows), default=0)
    cells = {at + 1: [row[at] for row in rows if any(row[at : at + 1])] for at in range(width)}
    places = [place for place, column in cells.items() if column]
    found: dict[str, list[int]] = {}
    if places and all(cell.isdecimal() for cell in cells[places[0]]):
        found["number"] = [places.pop(0)]
    morae = [median(guess_morae(cell[:500]) for cell in cells[place]) for place in places]
    for size in range(1, len(places) + 1):
        kana = [cell for place in places[size:] for cell in cells[place]]
        fits = _is_poem(morae[:size], form) and (not kana or _is_poem(morae[size:], form))
        first = [rows[0][place - 1 : place] for place in places[:size]]
        # A header that honka does not know is shorter than a poem.
        if fits and all(map(_ALL_KANA.fullmatch, kana)) and _opens_with_poem(first, form):
            found |= {"text": places[:size], "kana": places[size:]}
            return {name: "+".join(map(str, columns)) for name, columns in found.items() if columns}
    return {}


def _is_poem(morae: list[float], form: Form | None) -> bool:
    if len(morae) == 2 and morae[0] <= morae[1]:
        return False  # The halves may stand in the other order, as on karuta cards.
    return any(
        len(shape) == len(morae) and all(abs(a - b) <= 1 + b / 5 for a, b in zip(morae, shape, strict=True))
        for shape in _SHAPES.get(form or "waka", ())
    )


def _opens_with_poem(cells: list[list[str]], form: Form | None) -> bool:
    text = "".join(cell for each in cells for cell in each)
    return not text.isascii() and has_length_of(form or "waka", guess_morae(text))
