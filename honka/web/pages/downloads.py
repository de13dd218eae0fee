"""A page's list as a file to save."""

import re
from typing import Annotated, Any, Literal
from urllib.parse import quote

from fastapi import Query
from starlette.requests import Request
from starlette.responses import Response

from honka.api.tables import table_of
from honka.tables.writing.formats import FORMATS, table_bytes
from honka.tables.writing.sheet import Sheet
from honka.web.inputs import Blank
from honka.web.templating import readable_address
from honka.web.view import View

Export = Annotated[Literal["xlsx", "csv", "docx"] | None, Blank, Query()]
"""The parameter that `parts.exports` adds to a page's address."""
MOST_ROWS = 20_000
"""A longer list would hold one of the server's few threads for too long."""
_LONGEST_ADDRESS = 500


def download_list(request: Request, found: Any, file_format: str, **options: Any) -> Response:
    """`found` and `options` are those of `table_of`. The file notes the address of its page."""
    view = View(request)
    address = readable_address(view.permalink.partition("?")[0] + view.query(export=None).rstrip("?"))
    asked = address if len(address) <= _LONGEST_ADDRESS else None
    return download(request, table_of(found, file_format, view.language, asked=asked, **options), file_format)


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
