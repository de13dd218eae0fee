"""Bytes to text."""

import codecs
import re
import sys
from collections.abc import Iterator
from pathlib import Path
from typing import IO

from chardetng_py import detect

from honka.errors import HonkaError
from honka.message import Message, Place
from honka.tables import limits
from honka.text.script.kana import ANY_KANA
from honka.text.script.radicals import radicals_as_kanji

_CODECS = {"Shift_JIS": "cp932", "EUC-JP": "euc_jp", "ISO-2022-JP": "iso2022_jp"}
"""By the detector's names. Whatever else it guesses must be UTF-8."""
_HALF_WIDTH_EUC = re.compile(rb"(?:[\0-\x7f]*+\x8e[\xa1-\xdf]){5,}+[\0-\x7f]*+")
"""Half-width katakana in EUC-JP are also valid CP932, which the detector prefers: 室室舎雫 for ｺｺﾉｴ."""
_NAMES = {"utf-8": "UTF-8", "cp932": "CP932", "euc_jp": "EUC-JP"}
# Python's CP932 decodes the five bytes that are not in it, where other codecs give U+FFFD.
_BAD_BYTE = re.compile("[\ufffd\x80\uf8f0-\uf8f3]")
_SAMPLE_BYTES = 100_000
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
    codec = encoding or _detected(data)
    if not encoding:
        _refuse_damaged(data, codec, name)
    try:
        text = data.decode(codec)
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
    text = text.lstrip("\ufeff").rstrip("\x1a").replace("\r\n", "\n").replace("\r", "\n")
    return radicals_as_kanji(text)


def iter_lines(text: str) -> Iterator[str]:
    """Each line with its ending. Unlike `splitlines`, it breaks only at \\n and copies nothing ahead."""
    return (match[0] for match in _LINE.finditer(text))


def _detected(data: bytes) -> str:
    if data.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)):  # The detector leaves this to its caller.
        return "utf-16"
    if _HALF_WIDTH_EUC.fullmatch(data):
        return "euc_jp"
    return _CODECS.get(detect(data, allow_utf8=True, tld=b"jp"), "utf-8")


def _refuse_damaged(data: bytes, detected: str, name: str) -> None:
    """One bad byte makes the detector rule out the true encoding, which is the one that shows most kana."""
    if detected not in _NAMES or (detected == "utf-8" and _is_utf8(data)):
        return
    kana = {codec: len(ANY_KANA.findall(data[:_SAMPLE_BYTES].decode(codec, "replace"))) for codec in _NAMES}
    codec = max(kana, key=kana.__getitem__)
    if kana[codec] < 5 or (codec != detected and kana[codec] < 2 * kana[detected]):
        return
    text = data.decode(codec, "replace")
    if bad := _BAD_BYTE.search(text):
        place = Place(name, text.count("\n", 0, bad.start()) + 1)
        raise HonkaError("file.bad_byte", place=place, encoding=_NAMES[codec])


def _is_utf8(data: bytes) -> bool:
    try:
        data.decode()
    except UnicodeError:
        return False
    return True


def _read_within_limit(stream: IO[bytes], name: str) -> bytes:
    chunks = []
    size = 0
    while chunk := stream.read(limits.MEGABYTE):
        size += len(chunk)
        if size > limits.FILE_BYTES:
            raise HonkaError("file.too_large", file=name, megabytes=limits.FILE_BYTES // limits.MEGABYTE)
        chunks.append(chunk)
    return b"".join(chunks)
