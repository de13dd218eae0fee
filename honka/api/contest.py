"""Checking all the entries of a haiku contest."""

from collections.abc import Mapping, Sequence
from pathlib import Path

from honka.api.haiku import check_haiku_entries
from honka.errors import HonkaError
from honka.haiku.contest import MOST_ENTRIES, Contest, ContestEntry, read_entries
from honka.ingest.formats.document import FileOptions
from honka.message import Message
from honka.tables.input_file import InputFile


def check_contest(
    entries: str | Path | InputFile | Sequence[str],
    *,
    columns: Mapping[str, str] | None = None,
    sheet: str | None = None,
    encoding: str | None = None,
    most: int = MOST_ENTRIES,
) -> Contest:
    """Check each entry against the corpus and against the others. Nothing is stored.

    `entries` is a file, or a list of lines such as "3. 俳句<tab>作者". Either is read as `ingest_files` reads
    one, with the same `columns`, `sheet` and `encoding`.
    """
    if isinstance(entries, str | Path):
        entries = InputFile.open(Path(entries), encoding)
    elif not isinstance(entries, InputFile):
        entries = InputFile("entries.txt", "\n".join(entries).encode("utf-8-sig", "replace"))
    document = read_entries(entries, FileOptions("haiku", columns or {}, sheet, encoding), most)
    records = document.records
    readings = [None if record.kana_guessed else record.kana for record in records]
    results = check_haiku_entries(
        [record.text or "" for record in records], readings, poets=[record.poet for record in records]
    )
    contest = Contest([], document.faults, [note for note in document.notes if _concerns_reading(note)])
    for position, (record, kana, result) in enumerate(zip(records, readings, results, strict=True), 1):
        if isinstance(result, HonkaError):
            contest.unchecked.append(Message("general.at", place=record.place, fault=result))
        else:
            entry = ContestEntry(position, record.number, record.poet, kana, dict(record.extra), result)
            contest.entries.append(entry)
    return contest


def _concerns_reading(note: str) -> bool:
    """A load numbers the rows that have no number, and a check does not."""
    return getattr(note, "code", "") != "ingest.unnumbered_rows"
