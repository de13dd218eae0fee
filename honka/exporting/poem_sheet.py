"""Single poems as a table: a corpus, a concordance, or the poems nearest in meaning."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from honka.exporting import poem_cells
from honka.exporting.words import Words
from honka.schema.poem import Poem
from honka.schema.statements import Connection
from honka.tables.writing.sheet import Cell, Column, Marked, Sheet
from honka.text.reading import Span


class PoemRow(NamedTuple):
    poem: Poem
    facts: Mapping[str, Cell] = {}
    """Further cells, by their names in `words.toml`. Every row has the same."""
    spans: Sequence[Span] = ()


def poem_sheet(db: Connection, rows: Sequence[PoemRow], title: str, say: Words) -> Sheet:
    poems = [row.poem for row in rows]
    copies = poem_cells.copies_cited(db, poems)
    facts = list(dict.fromkeys(name for row in rows for name, cell in row.facts.items() if cell is not None))
    held = [name for name in ("headnote", "translation") if any(getattr(poem, name) for poem in poems)]
    own = list(dict.fromkeys(header for poem in poems for header in poem.extra))
    columns = [
        Column(say("column.row"), 6),
        Column(say("column.text"), 70, "print"),
        Column(say("column.text"), 60, "data"),
        *(Column(say.heading(name), width, "data") for name, width in poem_cells.DETAILS.items()),
        Column(say("column.id"), 16, "data"),
        *(Column(say.heading(name), 10) for name in facts),
        *(Column(say.heading(name), 40, "data") for name in (*held, "copies", "remarks")),
        *(Column(header, 16, "data") for header in own),
    ]

    def cells(number: int, row: PoemRow) -> list[Cell]:
        poem = row.poem
        text = (poem_cells.excerpt if poem.form == "prose" else Marked)(poem.voiced, row.spans)
        return [
            *(number, poem_cells.cited(text, poem, say), text, *poem_cells.details(poem), poem.id),
            *map(row.facts.get, facts),
            *(getattr(poem, name) for name in held),
            *(copies.get(poem.pk), "\n".join(poem_cells.remarks(poem, say))),
            *map(poem.extra.get, own),
        ]

    filled = [cells(number, row) for number, row in enumerate(rows, 1)]
    return Sheet(title, columns, filled, poem_cells.notes_on_texts(db, poems, say))
