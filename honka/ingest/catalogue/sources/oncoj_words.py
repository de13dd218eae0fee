"""The words of an ONCOJ tree, cut and named as in the Hachidaishū dataset.

ONCOJ gives an adjective's ending a node of its own, and keeps て and ば inside the verb. Here it is the other
way about.
"""

import re
from collections.abc import Callable, Iterator
from functools import cache
from typing import NamedTuple

from honka.ingest.catalogue.sources.described import rows_of
from honka.text.reading import Word
from honka.text.words import headwords

_TOKEN = re.compile(r"\(([^\s()]*)|\)|([^\s()]+)")
_LEMMA = re.compile(r"L0*(\d+[a-z]?)")
_ROMAJI = re.compile("[a-z]+")
_INFLECTED = re.compile("(?:VB|VAX|ACP|COP|XTN).*-(?:GER|PRV|CND|CTT|CSS|NML|NGC|OPT)(?:-KKE)?")
_ENDING = re.compile("(?<=[aeiou])(?:site|te|ba|pa|tutu|domo|do|ku|zi|na|ne)$")
_ONE_WORD = {
    ("見る", "ゆ"): ("見ゆ", "みゆ", headwords.VERB),
    ("き", "む"): ("けむ", "けむ", headwords.AUXILIARY),
}
_BOUND = {"PFX": headwords.PREFIX, "SFX": headwords.SUFFIX, "CL": headwords.SUFFIX}


class Node(NamedTuple):
    label: str
    children: list["Node"]
    leaves: list[str]


class Morpheme(NamedTuple):
    romaji: str
    lemma: str = ""
    lemma_kana: str = ""
    pos: str = headwords.PARTICLE


def words_of(tree: str, to_kana: Callable[[list[str]], str]) -> tuple[Word, ...]:
    morphemes: list[Morpheme] = []
    for each in _morphemes(_parsed(tree)):
        if morphemes and (whole := _ONE_WORD.get((morphemes[-1].lemma, each.lemma))):
            morphemes.append(Morpheme(morphemes.pop().romaji + each.romaji, *whole))
        elif each.pos or not morphemes:
            morphemes.append(each)
        else:
            morphemes.append((last := morphemes.pop())._replace(romaji=last.romaji + each.romaji))
    # A stem that ends in a consonant takes the next vowel: omop-yeru is おもへ and る.
    romaji = [each.romaji for each in morphemes]
    for at in range(len(romaji) - 1):
        if romaji[at][-1:] not in "aeiou" and (vowel := re.match("[wy]?[aeiou]", romaji[at + 1])):
            romaji[at], romaji[at + 1] = romaji[at] + vowel[0], romaji[at + 1][vowel.end() :]
    return tuple(
        Word("", kana, each.lemma or kana, each.pos or headwords.SUFFIX, lemma_kana=each.lemma_kana)
        for each, spelt in zip(morphemes, romaji, strict=True)
        if (kana := _kana(spelt, to_kana))
    )


@cache
def _kana(romaji: str, to_kana: Callable[[list[str]], str]) -> str:
    return to_kana([romaji])


def _parsed(tree: str) -> Node:
    open_nodes = [Node("", [], [])]
    for label, leaf in _TOKEN.findall(tree.replace("( ", "(ROOT ")):
        if label:
            open_nodes.append(Node(label, [], []))
        elif leaf:
            open_nodes[-1].leaves.extend(filter(_ROMAJI.fullmatch, [leaf]))
        elif len(open_nodes) > 1:
            closed = open_nodes.pop()
            open_nodes[-1].children.append(closed)
            open_nodes[-1].leaves.extend(closed.leaves)
    while len(open_nodes) > 1:
        open_nodes[-2].children.append(open_nodes.pop())
    return open_nodes[0]


def _morphemes(node: Node) -> Iterator[Morpheme]:
    """An adjective's ending comes with no part of speech."""
    lemma = _LEMMA.fullmatch(node.children[0].label) if node.children else None
    known = _headwords().get(lemma[1]) if lemma else None
    inner = node.children[0].children if lemma else node.children
    romaji, kind = "".join(node.leaves), node.label.partition("-")[0]
    if not known and ((not lemma and inner) or any(child.children for child in inner)):
        for child in inner:
            yield from _morphemes(child)
        return
    ending = _ENDING.search(romaji) if _INFLECTED.fullmatch(node.label) else None
    if kind == "MK" and known and romaji.endswith("no"):
        ending = re.search("no$", romaji)
    stem = romaji[: ending.start()] if ending else romaji
    if known:
        yield Morpheme(stem, *known)
    elif stem:
        is_particle = kind in ("P", "COP", "CFX")
        yield Morpheme(
            stem, pos="" if kind == "ACP" else headwords.PARTICLE if is_particle else _BOUND.get(kind, "名")
        )
    if ending:
        yield Morpheme(ending[0], pos=headwords.AUXILIARY if ending[0] == "zi" else headwords.PARTICLE)


@cache
def _headwords() -> dict[str, list[str]]:
    return {number: word for number, *word in rows_of("oncoj_words")}
