"""Bytes to text."""

import codecs
import re
import sys
from collections.abc import Iterator
from pathlib import Path
from typing import IO

from chardetng_py import detect

from honka.errors import HonkaError
from honka.tables import limits

_CODECS = {"Shift_JIS": "cp932", "EUC-JP": "euc_jp", "ISO-2022-JP": "iso2022_jp"}
"""By the detector's names. Whatever else it guesses must be UTF-8."""
_LINE = re.compile(r"[^\n]*\n|[^\n]+")


def read_text(stream: IO[bytes], encoding: str | None = None) -> str:
    return decode(_read_within_limit(stream, "The file"), encoding)


def read_file(path: Path) -> bytes:
    if str(path) == "-":
        return _read_within_limit(sys.stdin.buffer, "Standard input")
    try:
        with path.open("rb") as stream:
            return _read_within_limit(stream, str(path))
    except OSError as error:
        raise HonkaError(f"{path} cannot be read: {error.strerror}. Give the path of a file.") from error


def decode(data: bytes, encoding: str | None = None, name: str = "The file") -> str:
    """The text, without a byte order mark and with every line ending in \\n."""
    try:
        text = data.decode(encoding or _detected(data))
    except LookupError as error:
        raise HonkaError(f"{encoding!r} is no encoding. Try utf-8, utf-16, cp932 or euc-jp.") from error
    except UnicodeError as error:
        if encoding:
            raise HonkaError(f"{name} is not {encoding} text ({error}). Save it as UTF-8.") from error
        text = None
    if text is None or "\0" in text:
        raise HonkaError(
            f"{name} is not text in {encoding or 'UTF-8, UTF-16, CP932 or EUC-JP'}, or is damaged. "
            "Save it as UTF-8."
        )
    return text.lstrip("\ufeff").rstrip("\x1a").replace("\r\n", "\n").replace("\r", "\n")


def iter_lines(text: str) -> Iterator[str]:
    """Each line with its ending. Unlike `splitlines`, it breaks only at \\n and copies nothing ahead."""
    return (match[0] for match in _LINE.finditer(text))


def _detected(data: bytes) -> str:
    if data.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)):  # The detector leaves this to its caller.
        return "utf-16"
    return _CODECS.get(detect(data, allow_utf8=True, tld=b"jp"), "utf-8")


def _read_within_limit(stream: IO[bytes], name: str) -> bytes:
    chunks = []
    size = 0
    while chunk := stream.read(limits.MEGABYTE):
        size += len(chunk)
        if size > limits.FILE_BYTES:
            raise HonkaError(
                f"{name} is over the limit of {limits.FILE_BYTES // limits.MEGABYTE} MB. Split it."
            )
        chunks.append(chunk)
    return b"".join(chunks)
