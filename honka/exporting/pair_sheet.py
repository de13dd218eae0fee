"""Pairs as a table: both texts with their shared words in bold, their citations, and each opinion."""

from collections.abc import Callable, Iterator, Sequence
from functools import partial
from operator import attrgetter

from honka.exporting import poem_cells
from honka.exporting.pair_rows import PairRow, Side
from honka.exporting.words import Words
from honka.reviewing.pair import Opinion
from honka.schema.statements import Connection
from honka.tables.writing.sheet import Cell, Column, Marked, Sheet

Filled = tuple[Column, Callable[[PairRow], Cell]]
_MOST_AUTHORS = 100


def pair_sheet(db: Connection, rows: Sequence[PairRow], say: Words, weighted: bool = False) -> Sheet:
    """`weighted` adds what each pair counts for on the map."""
    in_prose = bool(rows) and all(row.is_quotation for row in rows)
    names = [say(f"side.{name}") for name in (("passage", "quoted") if in_prose else ("borrower", "source"))]
    poems = [side.poem for row in rows for side in (row.borrower, row.source) if side.poem]
    copies = poem_cells.copies_cited(db, poems)
    columns: list[Filled] = [
        *_side_columns("borrower", names[0], say),
        *_side_columns("source", names[1], say),
        *_model_columns(rows, say, weighted),
        *_opinion_columns(rows, say),
        *(
            (Column(_detail(name, "copies", say), 36, "data"), partial(_copies, copies, side))
            for side, name in zip(("borrower", "source"), names, strict=True)
        ),
        (Column(say("column.remarks"), 30, "data"), partial(_remarks, names, say)),
    ]
    notes = [say("note.shared")]
    notes += [say("note.weight", total=sum(row.weight or 0 for row in rows))] * weighted
    return Sheet(
        say("title.quotations" if in_prose else "title.pairs"),
        [Column(say("column.row"), 7), *(column for column, _ in columns)],
        [[number, *(cell(row) for _, cell in columns)] for number, row in enumerate(rows, 1)],
        notes + poem_cells.notes_on_texts(db, poems, say),
    )


def _side_columns(which: str, name: str, say: Words) -> Iterator[Filled]:
    side: Callable[[PairRow], Side] = attrgetter(which)
    details: dict[int, list[Cell]] = {}

    def text(row: PairRow) -> Marked:
        is_prose = row.is_quotation and which == "borrower"
        return (poem_cells.excerpt if is_prose else Marked)(side(row).text, side(row).spans)

    def detail(at: int, row: PairRow) -> Cell:
        poem = side(row).poem
        if not poem:
            return None if at else side(row).cited
        if poem.pk not in details:
            details[poem.pk] = poem_cells.details(poem)
        return details[poem.pk][at]

    def printed(row: PairRow) -> Marked:
        return poem_cells.cited(text(row), side(row).poem or side(row).cited, say)

    yield Column(name, 32, "print"), printed
    yield Column(say("side.text", side=name), 60, "data"), text
    for at, (field, width) in enumerate(poem_cells.DETAILS.items()):
        yield Column(_detail(name, field, say), width, "data"), partial(detail, at)
    yield Column(say("side.id", side=name), 16, "data"), lambda row: getattr(side(row).poem, "id", None)


def _model_columns(rows: Sequence[PairRow], say: Words, weighted: bool) -> Iterator[Filled]:
    def shared(row: PairRow) -> str:
        text = row.borrower.text
        return "／".join(text[start:end] for start, end in sorted(row.borrower.spans))

    def relation(row: PairRow) -> str | None:
        disputed = len({each.verdict for each in row.opinions} - {"unsure"}) > 1
        return say("relation.disputed") if disputed else row.relation and say(f"relation.{row.relation}")

    yield Column(say("column.shared"), 30, "data"), shared
    if any(row.relation for row in rows):
        yield Column(say("column.relation"), 10), relation
    name = "probability" if all(row.is_probability for row in rows) else "score"
    yield Column(say(f"column.{name}"), 7), lambda row: _rounded(row.score)
    if weighted:
        yield Column(say("column.weight"), 8, "data"), lambda row: _rounded(row.weight)
    if any(row.direction for row in rows):
        column = Column(say("column.direction"), 12, "data")
        yield column, lambda row: row.direction and say(f"direction.{row.direction}")


def _opinion_columns(rows: Sequence[PairRow], say: Words) -> Iterator[Filled]:
    """A column for each reviewer and commentary. Word has room for one, and so have very many authors."""

    def verdict(row: PairRow, opinion: Opinion) -> str:
        return say(
            "verdict.quotation"
            if row.is_quotation and opinion.verdict == "honka"
            else f"verdict.{opinion.verdict}"
        )

    def line(row: PairRow, opinion: Opinion) -> str:
        said = say("verdict.by", name=opinion.author, verdict=verdict(row, opinion))
        return say("verdict.noted", said=said, note=opinion.note) if opinion.note else said

    def verdict_of(author: str, row: PairRow) -> str:
        return "／".join(verdict(row, each) for each in row.opinions if each.author == author)

    def note_of(author: str, row: PairRow) -> str:
        return "\n".join(each.note for each in row.opinions if each.author == author and each.note)

    opinions = [each for row in rows for each in row.opinions]
    authors = dict.fromkeys(each.author for each in sorted(opinions, key=lambda each: bool(each.citation)))
    apart = len(authors) <= _MOST_AUTHORS
    if authors:
        column = Column(say("column.verdicts"), 14, "print" if apart else None)
        yield column, lambda row: "\n".join(line(row, each) for each in row.opinions)
    with_notes = {each.author for each in opinions if each.note}
    for author in authors if apart else ():
        yield Column(say("column.verdict_of", name=author), 14, "data"), partial(verdict_of, author)
        if author in with_notes:
            yield Column(say("column.note_of", name=author), 30, "data"), partial(note_of, author)


def _detail(side: str, field: str, say: Words) -> str:
    return say("side.detail", side=side, detail=say(f"column.{field}"))


def _copies(copies: dict[int, str], which: str, row: PairRow) -> str | None:
    poem = getattr(row, which).poem
    return copies.get(poem.pk) if poem else None


def _remarks(names: list[str], say: Words, row: PairRow) -> str:
    return "\n".join(
        say("remark.of_side", side=name, remark=remark)
        for name, side in zip(names, (row.borrower, row.source), strict=True)
        for remark in poem_cells.remarks(side.poem, say)
    )


def _rounded(value: float | None) -> float | None:
    return None if value is None else round(float(value), 4)
