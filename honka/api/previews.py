"""What honka understands of a file, for a user to correct before it is loaded."""

from contextlib import suppress
from dataclasses import dataclass, field
from itertools import islice
from typing import Any

from honka.api.files import IngestReport, ingest_files
from honka.api.session import session
from honka.browsing.texts import corpora_by_name
from honka.errors import HonkaError, UnavailableError
from honka.ingest.formats.document import FileOptions
from honka.ingest.formats.readers import format_of
from honka.ingest.formats.values import HEADERS
from honka.ingest.load.corpora import Corpus
from honka.ingest.load.names import corpus_name
from honka.ingest.load.readings import read_record
from honka.ingest.record import Record
from honka.schema.lexicon import load_lexicon
from honka.tables.input_file import InputFile
from honka.tables.outline import Outline, outline
from honka.text.reading import Reading

_ROWS = 10
_TABLES = ("workbook", "JSON", "table")


@dataclass(frozen=True, slots=True)
class Preview:
    """A dry run, or else what stopped it."""

    report: IngestReport | None = None
    problem: HonkaError | None = None
    targets: dict[str, Corpus | None] = field(default_factory=dict)
    """Each corpus that the file would go into, as it is now. None for a new one."""
    rows: list[tuple[Record, Reading | None]] = field(default_factory=list)
    """The first records, each with the reading that it would get."""


def preview(source: InputFile, **options: Any) -> Preview:
    """The keywords are those of `ingest_files`."""
    try:
        report = ingest_files(source, **options, dry_run=True)
        with session() as db:
            loaded, lexicon = corpora_by_name(db), load_lexicon(db)
            names = [corpus_name(db, typed) for typed in report.records]
            rows = []
            for record in islice((each for records in report.records.values() for each in records), _ROWS):
                reading = None
                with suppress(HonkaError):
                    reading = read_record(record, lexicon) if record.text and record.form != "prose" else None
                rows.append((record, reading))
    except UnavailableError:
        raise
    except HonkaError as error:
        return Preview(problem=error)
    return Preview(report, None, {name: loaded.get(name) for name in names}, rows)


def table_outline(source: InputFile, sheet: str | None, encoding: str | None) -> Outline | None:
    """None if the file has no columns to choose among, or cannot be read at all."""
    source = InputFile(source.name, source.data, encoding)
    with suppress(HonkaError):
        name = format_of(source, FileOptions()).name
        if name in (*_TABLES, "plain text"):
            found = outline(source, HEADERS, sheet)
            return found if name in _TABLES or len(found.columns) > 1 else None
    return None
