"""Sources that are not loaded, with a row for each opinion, as `honka outside load` reads them back."""

from collections.abc import Sequence

from honka.exporting import poem_cells
from honka.exporting.words import Words
from honka.reviewing.outside import OutsideSource
from honka.schema.statements import Connection
from honka.tables.writing.sheet import Cell, Column, Sheet


def outside_sheet(db: Connection, sources: Sequence[OutsideSource], say: Words) -> Sheet:
    borrower, source = say("side.borrower"), say("side.outside")
    columns = [
        Column(say("column.row"), 7),
        Column(say("side.text", side=borrower), 60),
        *(
            Column(say("side.detail", side=borrower, detail=say.heading(field)), width)
            for field, width in poem_cells.DETAILS.items()
        ),
        Column(say("side.id", side=borrower), 16),
        Column(source, 30),
        Column(say("side.text", side=source), 60),
        *(Column(say.heading(field), 14) for field in ("verdict", "commentary", "reviewer")),
        Column(say("column.note"), 30),
    ]
    opinions = [(each, opinion) for each in sources for opinion in each.opinions]
    rows: list[list[Cell]] = [
        [
            *(number, each.borrower.voiced, *poem_cells.details(each.borrower), each.borrower.id),
            *(each.source, each.text, say(f"verdict.{opinion.verdict}")),
            *(opinion.citation, opinion.reviewer, opinion.note),
        ]
        for number, (each, opinion) in enumerate(opinions, 1)
    ]
    notes = poem_cells.notes_on_texts(db, [each.borrower for each in sources], say)
    return Sheet(say("title.outside"), columns, rows, notes)
