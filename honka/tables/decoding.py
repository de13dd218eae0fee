"""Bytes to text."""

import sys
from pathlib import Path
from typing import IO

from charset_normalizer import from_bytes

from honka.errors import HonkaError
from honka.tables import limits

_ENCODINGS = ["utf_8", "utf_16", "cp932", "euc_jp"]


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
        if encoding:
            text = data.decode(encoding)
        else:
            # Old kanji and editors' marks look like noise to the library, so no valid decoding is ruled out.
            best = from_bytes(data, cp_isolation=_ENCODINGS, threshold=1e9, preemptive_behaviour=False).best()
            text = "\0" if best is None else str(best)
    except LookupError as error:
        raise HonkaError(f"{encoding!r} is no encoding. Try utf-8, utf-16, cp932 or euc-jp.") from error
    except UnicodeError as error:
        raise HonkaError(
            f"{name} is not {encoding or 'Japanese'} text ({error}). Save it as UTF-8."
        ) from error
    if "\0" in text:
        raise HonkaError(
            f"{name} is not text in {encoding or 'UTF-8, UTF-16, CP932 or EUC-JP'}, or is damaged. "
            "Save it as UTF-8."
        )
    return text.lstrip("\ufeff").rstrip("\x1a").replace("\r\n", "\n").replace("\r", "\n")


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
