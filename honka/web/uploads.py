"""Files that wait to be loaded, with what their sender has said of them. They are only ever in memory."""

import re
import unicodedata
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass, field, replace
from pathlib import PurePath
from typing import Any, Literal

from pydantic import BaseModel, Field
from starlette.requests import Request

from honka.api.previews import Preview, preview, table_outline
from honka.errors import HonkaError
from honka.ingest.formats.years import parse_year
from honka.ingest.load.names import checked_name
from honka.tables.input_file import InputFile
from honka.tables.limits import COLUMNS
from honka.tables.outline import Outline
from honka.web.inputs import Name, Note
from honka.web.sending import Recent


class Choices(BaseModel):
    """The form beside a preview."""

    corpus: Name = ""
    title: Name = ""
    year: Name = ""
    edition: Note = ""
    credit: Note = ""
    licence: Note = ""
    form: Literal["", "waka", "haiku", "prose"] = ""
    sheet: Name = ""
    encoding: Literal["", "utf-8", "utf-16", "cp932", "euc-jp"] = ""
    column: list[Name] = Field(default=[], max_length=COLUMNS)
    """The field of each column."""
    headed: bool = False
    """Whether the first row is a header, though honka knows none of its names."""
    replace: bool = False
    skip_bad_rows: bool = False
    undo: bool = False


@dataclass(frozen=True)
class Upload:
    source: InputFile
    choices: Choices
    outline: Outline | None
    mapping: dict[str, str] = field(default_factory=dict)
    """Empty until a column is corrected."""
    shown: Preview = field(default_factory=Preview)

    @classmethod
    def of(cls, source: InputFile, is_pasted: bool = False) -> "Upload":
        """As honka reads it unaided, for a corpus named after the file unless its rows have ids."""
        named = Choices(corpus=_corpus_for(source, is_pasted))
        upload = cls(source, named, table_outline(source, None, None)).previewed()
        report, problem = upload.shown.report, upload.shown.problem
        if (report and report.files[0].has_ids) or (problem and problem.code == "ingest.ids_clash"):
            return replace(upload, choices=Choices()).previewed()
        return upload

    def options(self) -> dict[str, Any]:
        """The keywords of `ingest_files`."""
        given = self.choices.model_dump(exclude={"column", "headed"})
        given["year"] = given["year"].strip() and parse_year(given["year"])
        tidy = {
            name: value.strip() if isinstance(value, str) and name != "sheet" else value
            for name, value in given.items()
        }
        return {name: value for name, value in tidy.items() if value} | {"columns": self.mapping}

    def changed(self, new: Choices) -> "Upload":
        old = self.choices
        if (new.sheet, new.encoding) != (old.sheet, old.encoding):
            outline = table_outline(self.source, new.sheet, new.encoding or None)
            return Upload(self.source, new.model_copy(update={"headed": False}), outline).previewed()
        mapping = self.mapping
        if (
            self.outline
            and len(new.column) == len(old.column)
            and (new.column, new.headed) != (old.column, old.headed)
        ):
            mapping = self.outline.mapping(new.column, self.outline.headed or new.headed)
        upload = replace(self, choices=new, mapping=mapping)
        is_same = (mapping, new.corpus, new.form, new.year) == (self.mapping, old.corpus, old.form, old.year)
        return upload if is_same and new.column == old.column else upload.previewed()

    def previewed(self) -> "Upload":
        try:
            shown = preview(self.source, **self.options())
        except HonkaError as error:
            if error.code != "row.bad_year":
                raise
            shown = Preview(problem=HonkaError("loading.bad_year", year=self.choices.year))
        choices = self.choices.model_copy(update={"column": self._fields(shown)})
        return replace(self, choices=choices, shown=shown)

    def reads_as(self, other: "Upload") -> bool:
        """Whether both put the same rows into the same corpora, so that one's preview is the other's."""
        mine, theirs = self.choices, other.choices
        alike = all(getattr(mine, name) == getattr(theirs, name) for name in ("form", "sheet", "encoding"))
        is_new = not any(self.shown.targets.values())
        same_target = is_new or self.shown.targets.keys() == other.shown.targets.keys()
        return (
            bool(self.shown.report and other.shown.report)
            and alike
            and self.mapping == other.mapping
            and same_target
        )

    def _fields(self, shown: Preview) -> Sequence[str]:
        if not self.outline:
            return []
        if self.mapping:
            return self.choices.column
        if shown.report and (headers := shown.report.files[0].columns):
            return self.outline.fields(headers)
        if shown.report and len(self.outline.columns) == 1:
            return ["text"]
        return [column.field for column in self.outline.columns]


def uploads_of(request: Request) -> Recent[Upload]:
    uploads: Recent[Upload] = request.app.state.uploads
    return uploads


def _corpus_for(source: InputFile, is_pasted: bool) -> str:
    stem = "-".join(re.findall(r"\w+", unicodedata.normalize("NFKC", PurePath(source.name).stem).lower()))
    for name in () if is_pasted else (stem, f"my-{stem}"):
        with suppress(HonkaError):
            return checked_name(name[:40])
    return "mine"
