"""A file or a pasted text that a visitor sends, and keeping what is made of it in memory for a while."""

import secrets
import unicodedata
from datetime import datetime
from pathlib import PureWindowsPath
from typing import Generic, NamedTuple, TypeVar

from starlette.datastructures import UploadFile
from starlette.requests import Request

from honka.errors import HonkaError, NotFoundError
from honka.tables.input_file import InputFile
from honka.web.inputs import UPLOAD_BYTES

T = TypeVar("T")


class FileOrText(NamedTuple):
    file: InputFile | None
    text: str
    fields: dict[str, str]
    """The rest of the form."""

    def source(self) -> InputFile:
        """The one that was sent."""
        if bool(self.file) == bool(self.text.strip()):
            raise HonkaError("upload.both" if self.file else "upload.nothing")
        # The loader lets a file correct its own earlier poems, so no two pasted texts have one name.
        name = f"pasted-{datetime.now():%Y%m%d-%H%M%S}.txt"
        return self.file or InputFile(name, self.text.encode("utf-8-sig", "replace"))


async def file_or_text(request: Request) -> FileOrText:
    async with request.form(max_files=1, max_fields=4, max_part_size=UPLOAD_BYTES) as form:
        file, fields = form.get("file"), {name: each for name, each in form.items() if isinstance(each, str)}
        sent = None
        if isinstance(file, UploadFile) and file.filename:
            sent = InputFile(_plain_name(file.filename), await file.read())
    return FileOrText(sent, fields.pop("text", ""), fields)


class Recent(Generic[T]):
    """The latest few, each under a key that cannot be guessed."""

    def __init__(self, most: int) -> None:
        self._most = most
        self._by_key: dict[str, T] = {}

    def get(self, key: str) -> T:
        if (kept := self._by_key.get(key)) is None:
            raise NotFoundError("upload.forgotten")
        return kept

    def keep(self, value: T, key: str | None = None) -> str:
        key = key or secrets.token_hex(8)
        others = [item for item in list(self._by_key.items()) if item[0] != key]
        self._by_key = dict([*others, (key, value)][-self._most :])
        return key


def _plain_name(name: str) -> str:
    """Some browsers send the folder too, and macOS writes が as two characters."""
    name = unicodedata.normalize("NFC", PureWindowsPath(name).name)
    return "".join(filter(str.isprintable, name))[-100:] or "upload"
