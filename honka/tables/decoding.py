"""Bytes to text."""

import codecs
import re
import sys
from collections.abc import Iterator
from pathlib import Path
from typing import IO

from chardetng_py import detect

from honka.errors import HonkaError
from honka.message import Message
from honka.tables import limits

_CODECS = {"Shift_JIS": "cp932", "EUC-JP": "euc_jp", "ISO-2022-JP": "iso2022_jp"}
"""By the detector's names. Whatever else it guesses must be UTF-8."""
_HALF_WIDTH_EUC = re.compile(rb"(?:[\0-\x7f]*+\x8e[\xa1-\xdf]){5,}+[\0-\x7f]*+")
"""Half-width katakana in EUC-JP are also valid CP932, which the detector prefers: 室室舎雫 for ｺｺﾉｴ."""
_LINE = re.compile(r"[^\n]*\n|[^\n]+")


def read_text(stream: IO[bytes], encoding: str | None = None) -> str:
    return decode(_read_within_limit(stream, Message("place.the_file")), encoding)


def read_file(path: Path) -> bytes:
    if str(path) == "-":
        return _read_within_limit(sys.stdin.buffer, Message("place.standard_input"))
    try:
        with path.open("rb") as stream:
            return _read_within_limit(stream, str(path))
    except OSError as error:
        raise HonkaError("file.unreadable", path=path, reason=error.strerror) from error


def decode(data: bytes, encoding: str | None = None, name: str = "") -> str:
    """The text, without a byte order mark and with every line ending in \\n."""
    name = name or Message("place.the_file")
    try:
        text = data.decode(encoding or _detected(data))
    except LookupError as error:
        raise HonkaError("file.unknown_encoding", encoding=encoding) from error
    except UnicodeError as error:
        if encoding:
            raise HonkaError("file.other_encoding", file=name, encoding=encoding, reason=error) from error
        text = None
    if text is None or "\0" in text:
        raise HonkaError(
            "file.not_text",
            file=name,
            encodings=[encoding] if encoding else ["UTF-8", "UTF-16", "CP932", "EUC-JP"],
        )
    return text.lstrip("\ufeff").rstrip("\x1a").replace("\r\n", "\n").replace("\r", "\n")


def iter_lines(text: str) -> Iterator[str]:
    """Each line with its ending. Unlike `splitlines`, it breaks only at \\n and copies nothing ahead."""
    return (match[0] for match in _LINE.finditer(text))


def _detected(data: bytes) -> str:
    if data.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)):  # The detector leaves this to its caller.
        return "utf-16"
    if _HALF_WIDTH_EUC.fullmatch(data):
        return "euc_jp"
    return _CODECS.get(detect(data, allow_utf8=True, tld=b"jp"), "utf-8")


def _read_within_limit(stream: IO[bytes], name: str) -> bytes:
    chunks = []
    size = 0
    while chunk := stream.read(limits.MEGABYTE):
        size += len(chunk)
        if size > limits.FILE_BYTES:
            raise HonkaError("file.too_large", file=name, megabytes=limits.FILE_BYTES // limits.MEGABYTE)
        chunks.append(chunk)
    return b"".join(chunks)
