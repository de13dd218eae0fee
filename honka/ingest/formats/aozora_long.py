"""The chōka and sedōka of an Aozora Bunko text, among the lines that are no tanka."""

import re
from collections.abc import Container, Iterator
from itertools import groupby, pairwise
from typing import NamedTuple

from honka.ingest.formats.aozora_layout import AozoraLine
from honka.ingest.formats.aozora_verse import PoemCandidate, Poems, bare_text
from honka.ingest.formats.length import guess_morae
from honka.ingest.formats.long_verse import SEDOKA, is_choka, is_prose, is_sedoka

_ENVOY = re.compile(r"\W*[反返]し?歌[一二三四五六七八九十首]*\W*")


class LongPoems(NamedTuple):
    found: dict[int, PoemCandidate]
    """By their first line."""
    doubtful: list[int]
    """The first lines of long texts that are set as verse is, but lack its rhythm."""


def find_long_poems(lines: list[AozoraLine], short: Poems) -> LongPoems:
    long = LongPoems({}, [])
    before_envoy = {
        line.number
        for line, following in pairwise(each for each in lines if each.text)
        if _ENVOY.fullmatch(following.text)
    }
    blocks = list(_blocks(lines, short, before_envoy))
    among_prose = short.is_essay or _mostly_prose(blocks, short)
    for block in blocks:
        texts = [bare_text(line.text) for line in block]
        text = "\u3000".join(texts)
        is_long = guess_morae(text) > SEDOKA[1]
        has_envoy = is_long and block[-1].number in before_envoy and not block[0].small
        if has_envoy or is_choka(texts, among_prose) or is_sedoka(texts, among_prose):
            long.found[block[0].number] = PoemCandidate(block[0], text, count=len(block))
        elif is_long and not among_prose and not is_prose(text):
            long.doubtful.append(block[0].number)
    return long


def _mostly_prose(blocks: list[list[AozoraLine]], short: Poems) -> bool:
    """Whether prose is set as the poems are. So it is where each poem takes several short lines."""
    prose = sum(len(block) == 1 and len(block[0].text) > 40 and is_prose(block[0].text) for block in blocks)
    return 10 * prose > len(short.found) + len(blocks) or any(each.count > 1 for each in short.found.values())


def _blocks(
    lines: list[AozoraLine], short: Poems, before_envoy: Container[int]
) -> Iterator[list[AozoraLine]]:
    """Each long line, and each run of short ones, that is set as this work's verse is."""
    taken = {at + offset for at, each in short.found.items() for offset in range(each.count)}

    def may_be_verse(line: AozoraLine) -> bool:
        if not line.text or line.heading or line.number in taken or _ENVOY.fullmatch(line.text):
            return False
        is_quoted_line = line.indent > 1 and not line.small and guess_morae(line.text) < 21
        in_style = (line.indent, line.small) == short.style or (is_quoted_line and short.is_essay)
        return (in_style and line.number not in short.apparatus) or line.number in before_envoy

    for is_verse, run in groupby(lines, may_be_verse):
        for is_long, part in groupby(
            run if is_verse else (), lambda line: guess_morae(line.text) >= SEDOKA[0]
        ):
            block = list(part)
            yield from ([line] for line in block) if is_long else _poems_in(block)


def _poems_in(block: list[AozoraLine]) -> Iterator[list[AozoraLine]]:
    """Sedōka of two lines each may follow one another with no blank line."""
    pairs = [block[at : at + 2] for at in range(0, len(block), 2)]
    yield from pairs if all(is_sedoka([line.text for line in pair]) for pair in pairs) else [block]
