"""A poem that a table gives in parts, a column for each line or each half, perhaps with the kana of each."""

from collections.abc import Container, Mapping

PARTS = (("line1", "line2", "line3", "line4", "line5"), ("upper", "lower"))


def parts_in(fields: Container[str], suffix: str = "") -> tuple[str, ...]:
    """The fields that make up a whole poem. Two that are headed first and second are its halves."""
    for names in PARTS:
        found = tuple(name + suffix for name in names if name + suffix in fields)
        if len(found) > 1 and found == tuple(name + suffix for name in names[: len(found)]):
            return found
    return ()


def kana_of_parts(cells: Mapping[str, str], text_fields: tuple[str, ...]) -> str | None:
    """A part that has no reading stands for itself, and is read when the poem is loaded."""
    if len(text_fields) > 1 and any(f"{name}_kana" in cells for name in text_fields):
        return " ".join(filter(None, (cells.get(f"{name}_kana") or cells.get(name) for name in text_fields)))
    return " ".join(cells[name] for name in parts_in(cells, "_kana")) or None
