"""Any list that honka gives, as a table for a spreadsheet or an article."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import is_dataclass, replace
from datetime import date
from itertools import islice
from pathlib import Path
from typing import Any

from honka import __version__, settings
from honka.api.concordance import Concordance, Occurrence
from honka.api.session import session
from honka.api.similar import Neighbour
from honka.api.words import Statistics, WordCount
from honka.arguments import check_choice
from honka.browsing.borrowed import Borrowed
from honka.browsing.details import PoemDetails, poems_by_id
from honka.browsing.lineage import Lineage
from honka.browsing.overview import BorrowedPoem, HeatMap
from honka.browsing.texts import CorpusPage
from honka.engine.compare import Compared
from honka.engine.results import SearchResult
from honka.errors import HonkaError
from honka.exporting import pair_rows
from honka.exporting.outside_sheet import outside_sheet
from honka.exporting.pair_sheet import pair_sheet
from honka.exporting.plain_sheets import MEASURES, empty_sheet, map_sheet, record_sheet
from honka.exporting.poem_sheet import PoemRow, poem_sheet
from honka.exporting.words import LANGUAGES, Words
from honka.haiku.contest import Contest, contest_sheet
from honka.haiku.kigo import Kigo
from honka.haiku.kigo_sheet import kigo_sheet
from honka.reviewing.listing import Selection
from honka.reviewing.outside import OutsideSource, list_sources
from honka.reviewing.pair import Pair
from honka.schema.poem import Poem
from honka.schema.statements import Connection
from honka.schema.words import StoredWord
from honka.tables.writing.formats import FORMATS, check_length, format_of, save_table
from honka.tables.writing.sheet import Cell, Sheet

_HOLDS: dict[type, type] = {Concordance: Occurrence, CorpusPage: Poem, Lineage: Pair, Statistics: WordCount}


def export_table(
    found: Any,
    path: str | Path,
    *,
    language: str | None = None,
    title: str | None = None,
    measure: str = "expected",
    overwrite: bool = False,
) -> int:
    """Write a list to a .xlsx, .csv or .docx file, and return how many rows it has.

    `found` is what `pairs`, `search`, `compare`, `lineage`, `grep`, `heat_map`, `sql` or another function
    that lists something gave, or a list of such answers. `language` is "ja" or "en", and by default that of
    messages. `measure` is the map's.
    """
    sheet = table_of(found, format_of(path), language or settings.language(), title=title, measure=measure)
    save_table(sheet, path, language or settings.language(), overwrite)
    return len(sheet.rows)


def table_of(
    found: Any,
    file_format: str,
    language: str,
    *,
    title: str | None = None,
    asked: str | None = None,
    measure: str = "expected",
    weighted: bool = False,
    of: type | None = None,
) -> Sheet:
    """`asked` is noted below the table. `weighted` adds what each pair counts for on the map.

    `of` is what the list holds, which gives the headings even if it is empty.
    """
    check_choice(language, LANGUAGES)
    check_choice(measure, MEASURES)
    say = Words(language)
    if isinstance(found, HeatMap):
        sheet = map_sheet(found, measure, say)
    elif isinstance(found, Contest):
        sheet = contest_sheet(found)
    else:
        items = list(islice(_items(found), FORMATS[file_format].most_rows + 1))
        check_length(len(items), file_format)
        of = of or _HOLDS.get(type(found))
        kinds = {*map(type, items), *([of] if of else [])}
        with session() as db:
            if kinds == {OutsideSource} and FORMATS[file_format].use == "data":
                sheet = outside_sheet(db, items, say)
            else:
                sheet = _sheet(db, items, kinds or {Pair}, say, weighted)
    made = say("note.made", version=__version__, date=date.today().isoformat())
    notes = [*([say("note.asked", asked=asked)] if asked else []), *sheet.notes, made]
    return replace(sheet, title=title or sheet.title, notes=notes)


def _items(found: Any) -> Iterator[Any]:
    """Flat. A batch gives an error in place of each bad query's answer, and the first is raised."""
    if isinstance(found, HonkaError):
        raise found
    if isinstance(found, Lineage):
        yield from (*found.pairs, *found.outside_sources)
    elif isinstance(found, Borrowed):
        yield from found.pairs
    elif isinstance(found, CorpusPage):
        yield from found.texts
    elif isinstance(found, Iterable) and not isinstance(found, str | bytes | dict | PoemRow | StoredWord):
        for each in found:
            yield from _items(each)
    else:
        yield found.poem if isinstance(found, PoemDetails) else found


def _sheet(db: Connection, items: Sequence[Any], kinds: set[type], say: Words, weighted: bool) -> Sheet:
    def all_are(kind: Any) -> bool:
        return all(issubclass(each, kind) for each in kinds)

    if all_are(Occurrence):
        poems = poems_by_id(db, list({item.id for item in items}))
        return poem_sheet(db, [_place(poems[item.id], item) for item in items], say("title.concordance"), say)
    if all_are(Pair | OutsideSource):
        return pair_sheet(db, list(_pair_rows(db, items)), say, weighted)
    if all_are(Pair | Compared | SearchResult | OutsideSource):
        return pair_sheet(db, pair_rows.with_opinions(db, list(_pair_rows(db, items))), say)
    if all_are(BorrowedPoem):
        poems = poems_by_id(db, [item.id for item in items])
        rows = [PoemRow(poems[i.id], {"expected": i.expected, "confirmed": i.confirmed}) for i in items]
        return poem_sheet(db, rows, say("title.most_borrowed"), say)
    if all_are(Poem | Neighbour | PoemRow):
        return poem_sheet(db, list(map(_poem_row, items)), say("title.poems"), say)
    if all_are(Kigo):
        return kigo_sheet(items)
    if all_are(dict | StoredWord):
        return record_sheet([item if isinstance(item, dict) else item._asdict() for item in items], say)
    if len(kinds) == 1 and is_dataclass(kind := next(iter(kinds))):
        return record_sheet(items, say) if items else empty_sheet(kind, say)
    raise HonkaError("export.not_a_list", kinds=sorted(each.__name__ for each in kinds))


def _pair_rows(db: Connection, items: Sequence[Any]) -> Iterator[pair_rows.PairRow]:
    for item in items:
        if isinstance(item, SearchResult):
            yield from pair_rows.of_search(item)
            if item.poem and item.sought != "borrowers":
                yield from map(pair_rows.of_outside, list_sources(db, Selection(borrower=item.poem.id)))
        elif isinstance(item, OutsideSource):
            yield pair_rows.of_outside(item)
        else:
            yield pair_rows.of_pair(item) if isinstance(item, Pair) else pair_rows.of_comparison(item)


def _poem_row(item: Poem | Neighbour | PoemRow) -> PoemRow:
    if isinstance(item, Neighbour):
        return PoemRow(item.poem, {"nearness": round(item.score, 4)})
    return PoemRow(item) if isinstance(item, Poem) else item


def _place(poem: Poem, found: Occurrence) -> PoemRow:
    facts: dict[str, Cell] = {"match": found.match, "line": found.line, "variant": found.variant}
    facts["word"] = found.word
    return PoemRow(poem, facts, [(found.start, found.end)])
