"""unidic-lite's files, read directly.

MeCab analyses only the text that it is given. Historical kana and unwritten okurigana need a search by
prefix, and a metrical search needs the cost of every connection. The formats are those of MeCab 0.996.
"""

import mmap
import struct
from collections.abc import Iterator
from functools import cache
from pathlib import Path
from typing import NamedTuple

_HEADER = struct.Struct("<10I32s")
_KANA_BYTE = "あ".encode()[0]
_TOKEN = struct.Struct("<HHHhII")


class Token(NamedTuple):
    left: int
    right: int
    """The ids by which it connects to the words on each side."""
    cost: int
    fields: list[str]
    """As the dictionary's `dicrc` lists them."""


class Unidic:
    """A prefix is a number: `root`, or what `follow` returns."""

    def __init__(self, folder: Path) -> None:
        self._file = _mapped(folder / "sys.dic")
        trie_size, tokens_size = _HEADER.unpack_from(self._file)[6:8]
        self._tokens = _HEADER.size + trie_size
        self._features = self._tokens + tokens_size
        # A double array: each unit is a base and a check.
        self._trie = memoryview(self._file)[_HEADER.size : self._tokens].cast("i")
        self.root = self._trie[0]
        matrix = memoryview(_mapped(folder / "matrix.bin")).cast("h")
        self.connections = [matrix[2 + left * matrix[0] :][: matrix[0]] for left in range(matrix[1])]
        """By the `left` of a word, then the `right` of the word before. 0 is the edge of a sentence."""

    def follow(self, prefix: int, chars: str) -> int:
        """A longer prefix, or 0 if no word starts so."""
        trie = self._trie
        for byte in chars.encode():
            unit = 2 * (prefix + byte + 1)
            if trie[unit + 1] != prefix:
                return 0
            prefix = trie[unit]
        return prefix

    def has_kana_after(self, prefix: int) -> bool:
        """False if no word goes on so. In UTF-8, every kana begins with the same byte."""
        return self._trie[2 * (prefix + _KANA_BYTE + 1) + 1] == prefix

    def tokens(self, prefix: int) -> Iterator[Token]:
        """The words that are spelt exactly so."""
        if prefix and self._trie[2 * prefix + 1] == prefix and self._trie[2 * prefix] < 0:
            first, count = divmod(-self._trie[2 * prefix] - 1, 256)
            for index in range(first, first + count):
                left, right, _, cost, at, _ = _TOKEN.unpack_from(
                    self._file, self._tokens + _TOKEN.size * index
                )
                at += self._features
                yield Token(
                    left, right, cost, self._file[at : self._file.find(b"\0", at)].decode().split(",")
                )

    def spelt(self, surface: str) -> Iterator[Token]:
        return self.tokens(self.follow(self.root, surface))


def _mapped(path: Path) -> mmap.mmap:
    with path.open("rb") as file:
        return mmap.mmap(file.fileno(), 0, access=mmap.ACCESS_READ)


@cache
def unidic() -> Unidic:
    import unidic_lite

    return Unidic(Path(unidic_lite.DICDIR))
