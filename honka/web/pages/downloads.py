"""A page's list as a file to save."""

import re
from typing import Annotated, Literal
from urllib.parse import quote

from fastapi import Query
from starlette.requests import Request
from starlette.responses import Response

from honka.tables.writing.formats import FORMATS, table_bytes
from honka.tables.writing.sheet import Sheet
from honka.web.inputs import Blank
from honka.web.view import View

Export = Annotated[Literal["xlsx", "csv", "docx"] | None, Blank, Query()]
"""The parameter that `parts.exports` adds to a page's address."""


def download(request: Request, sheet: Sheet, file_format: str) -> Response:
    """In the visitor's language, and named after its title."""
    language = View(request).language
    title = Sheet(sheet.title, (), ()).prepared("data", language).title
    name = re.sub(r"\W+", "-", title)[:60].strip("-") or "honka"
    disposition = f"attachment; filename=honka.{file_format}; filename*=UTF-8''{quote(name)}.{file_format}"
    return Response(
        table_bytes(sheet, file_format, language),
        media_type=FORMATS[file_format].media_type,
        headers={"Content-Disposition": disposition},
    )
