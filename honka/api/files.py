"""Loading users' own files."""

import os
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from pathlib import Path
from typing import TYPE_CHECKING, Any

from honka.errors import HonkaError
from honka.ingest.formats.document import Document, FileOptions
from honka.ingest.formats.readers import read_document
from honka.ingest.formats.values import parse_form
from honka.ingest.formats.years import parse_year
from honka.ingest.load.problems import Problems, sound_records
from honka.ingest.own_files import batches, described, resolve_citations, with_edits_heeded
from honka.ingest.record import Record
from honka.progress import track
from honka.tables.input_file import InputFile
from honka.text.reading import Form

if TYPE_CHECKING:
    from honka.ingest.load.loader import LoadReport
    from honka.schema.statements import Connection

PathLike = str | os.PathLike[str]


@dataclass(frozen=True, slots=True)
class FileReport:
    """How one file was understood."""

    path: str
    format: str
    count: int
    columns: dict[str, str]
    """The header under which each field was found."""
    notes: list[str]
    has_ids: bool = False
    """Whether every row names its corpus, as kokin:49 does."""


@dataclass(frozen=True, slots=True)
class IngestReport:
    files: list[FileReport]
    problems: list[str]
    """The bad rows, which were skipped or, in a dry run, would stop the load."""
    has_texts: bool
    """False for tables of details alone."""
    loads: list["LoadReport"] = field(default_factory=list)
    """What changed in each corpus. A dry run has none."""
    records: dict[str, list[Record]] = field(default_factory=dict)
    """In a dry run, what would be loaded into each corpus."""
    unattached: list[str] = field(default_factory=list)
    """The poems of ￥-tagged files that match none in the catalogue."""


def ingest_files(
    files: PathLike | Iterable[PathLike] | InputFile,
    corpus: str | None = None,
    *,
    form: Form | None = None,
    year: int | None = None,
    title: str | None = None,
    licence: str | None = None,
    credit: str | None = None,
    edition: str | None = None,
    columns: Mapping[str, str] | None = None,
    sheet: str | None = None,
    encoding: str | None = None,
    skip_bad_rows: bool = False,
    replace: bool = False,
    dry_run: bool = False,
    despite_verdicts: bool = False,
    undo: bool = False,
) -> IngestReport:
    """Load poems, or details of loaded poems, from files. Either all of it is loaded or nothing is.

    `corpus` may be left out if every row has an id such as kokin:49. `columns` maps a field to its header.
    `replace` removes the stored poems that the files lack, and those that have verdicts or filled-in details
    only with `despite_verdicts`. `undo` takes back a table of details. `dry_run` needs no database.
    """
    options = FileOptions(parse_form(form) if form else None, columns or {}, sheet, encoding)
    given = {"title": title, "licence": licence, "credit": credit, "edition": edition}
    documents = _read(files, options)
    reports = [
        FileReport(
            path,
            each.format,
            len(each.records),
            each.columns,
            each.notes,
            0 < len(each.records) == len(each.corpus_of),
        )
        for path, each in documents.items()
    ]
    problems = Problems([fault for each in documents.values() for fault in each.faults])
    description = {**given, "year": None if year is None else parse_year(str(year))}
    # The same checks run again in the loader, but a bad file should not have to wait for the database.
    checked = Problems(list(problems.messages))
    sound = {
        name: list(sound_records(batch.records, checked))
        for name, batch in batches(list(documents.values()), corpus).items()
    }
    has_texts = any(record.text for records in sound.values() for record in records)
    if dry_run:
        return IngestReport(reports, checked.messages, has_texts, records=sound)
    if not skip_bad_rows or not any(sound.values()):
        checked.refuse()
    if replace and checked.messages:
        raise HonkaError("ingest.replace_with_bad_rows", fault=checked.messages[0])
    del sound  # The loader frees the records of a large corpus, if nothing else holds them.
    choices = {
        "replace": replace,
        "skip_bad": skip_bad_rows,
        "despite_verdicts": despite_verdicts,
        "undo": undo,
    }
    from honka.api.session import loading

    with loading() as db:
        loads, unattached = _load(db, list(documents.values()), corpus, description, choices)
    return IngestReport(
        reports,
        problems.messages + [each for load in loads for each in load.problems],
        has_texts,
        loads,
        unattached=unattached,
    )


def _read(files: PathLike | Iterable[PathLike] | InputFile, options: FileOptions) -> dict[str, Document]:
    if isinstance(files, InputFile):
        return {files.name: read_document(InputFile(files.name, files.data, options.encoding), options)}
    paths = [Path(each) for each in ([files] if isinstance(files, str | os.PathLike) else files)]
    if not paths:
        raise HonkaError("ingest.no_files")
    distinct = list({path.resolve(): path for path in paths}.values())
    try:
        return {str(path): read_document(path, options) for path in track(distinct, "Reading files")}
    except MemoryError as error:
        raise HonkaError("ingest.out_of_memory") from error


def _load(
    db: "Connection",
    documents: list[Document],
    corpus: str | None,
    description: dict[str, Any],
    choices: dict[str, bool],
) -> tuple[list["LoadReport"], list[str]]:
    from honka.ingest.attaching import attached
    from honka.ingest.load.loader import load

    reports = []
    for document in documents:
        resolve_citations(db, document)
    found = [attached(db, document, corpus) for document in documents]
    by_corpus = batches([document for document, _ in found], corpus, db)
    for document in documents:
        document.records = []
    for name, batch in by_corpus.items():
        if choices["replace"] and not batch.has_texts:
            raise HonkaError("ingest.replace_with_details")
        info = described(db, name, batch, description, afresh=choices["replace"])
        batch.records = with_edits_heeded(db, name, batch.records)
        reports.append(load(db, info, batch.handed_over(), **choices))
    return reports, [poem for _, left in found for poem in left]
