"""ONCOJ's bracketed trees of Old Japanese.

`(3#衣乾有 *)` opens a line and gives its man'yōgana, `(LOG koromo)` is a romanised morpheme, a node
tagged `MK` is a makurakotoba, and `(ID MYS.3.235a)` closes a text with its book and number.
"""

import re
from collections.abc import Iterator
from dataclasses import dataclass

from honka.text.script.kana import UNKNOWN
from honka.text.script.romaji import historical_kana

_TOKEN = re.compile(
    r"""\(\d+\#(?P<line>\S*)\ \*\)
    | \(ID\ MYS\.(?P<book>\d+)\.(?P<number>\w+)\)
    | \([A-Z-]+\ (?P<morpheme>[a-z]+)\)
    | (?P<open>\((?P<stock>MK\b)?)
    | \)""",
    re.VERBOSE,
)
_SECOND_VOWEL_SERIES = re.compile(r"(?<=[bdgkmnprstyz])w(?=[iuo])|(?<=[bgkmp])y(?=e)")
_NOT_MANYOGANA = re.compile(r"[A-Za-zｦ-ﾟ]")


@dataclass(frozen=True, slots=True)
class OncojText:
    book: int
    number: str
    lines: list[str]
    """In kana."""
    manyogana: list[str]
    makurakotoba: list[str]
    tree: str


def parse(trees: str) -> Iterator[OncojText]:
    lines: list[list[str]] = []
    manyogana: list[str] = []
    epithets: list[list[str]] = []
    inside = 0  # how many brackets of a makurakotoba are open
    start = 0
    for token in _TOKEN.finditer(trees):
        if token["line"] is not None:
            lines.append([])
            manyogana.append(_NOT_MANYOGANA.sub(UNKNOWN, token["line"]))
        elif token["morpheme"]:
            lines[-1].append(token["morpheme"])
            if inside:
                epithets[-1].append(token["morpheme"])
        elif token["number"]:
            kana = [heian_kana(line) for line in lines if line]
            stock, tree = list(map(heian_kana, epithets)), trees[start : token.start()]
            yield OncojText(int(token["book"]), token["number"], kana, manyogana, stock, tree)
            lines, manyogana, epithets, start = [], [], [], token.end()
        elif inside:
            inside += 1 if token["open"] else -1
        elif token["stock"]:
            inside = 1
            epithets.append([])


def heian_kana(morphemes: list[str]) -> str:
    """Merge the vowels that Heian kana no longer tell apart (`kwo`, `pye`), and read `p` as は.

    The morphemes are joined first, since a syllable may span two: `omop` `yeru`.
    """
    return historical_kana(_SECOND_VOWEL_SERIES.sub("", "".join(morphemes)).replace("p", "h"))
