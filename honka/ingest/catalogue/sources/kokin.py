"""The Kokinshū: the TEI's text, lines, poets, headnotes and books, with the tagged data's readings."""

import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from itertools import accumulate

from honka.ingest.catalogue import pinned
from honka.ingest.catalogue.sources import kaneko
from honka.ingest.catalogue.sources.collation import AlignedWord, Spellings, collate
from honka.ingest.catalogue.sources.metre_repair import fits
from honka.ingest.catalogue.sources.tagged import WITNESS
from honka.ingest.formats.tei import read_tei
from honka.ingest.record import Record, Variant
from honka.text.metre import TANKA
from honka.text.reading import Word
from honka.text.script.kana import key_of
from honka.text.script.normalise import strip_markup

_LAST_VOLUME = 1069
"""From this poem on, the TEI names no book."""
_SUPPLIED = re.compile("[［］]")
_MODERN = str.maketrans("哥戀雜躰", "歌恋雑体")


def completed(tagged: Sequence[Record], spellings: Spellings) -> Iterator[Record]:
    [path] = pinned.files("kokin-tei")
    manuscript = {record.number: record for record in read_tei(path.read_bytes()).records}
    translations = kaneko.translations(pinned.text("kaneko"))
    for record in tagged:
        collated = _collated(record, manuscript[record.number], spellings)
        yield replace(collated, translation=translations.get(int(record.number or 0)))


def _collated(tagged: Record, manuscript: Record, spellings: Spellings) -> Record:
    lines = _SUPPLIED.sub("", strip_markup(manuscript.text or "").text).split()
    by_line = _by_line(collate(tagged.words, "".join(lines), spellings), lines)
    if len(lines) == len(by_line) == len(TANKA):
        by_line = [_scanning(line, aim) for line, aim in zip(by_line, TANKA, strict=True)]
    short = len(_kana(step.word for line in by_line for step in line)) < sum(TANKA) - 1
    if short or len(lines) != len(by_line):
        by_line = [[AlignedWord(word, word) for word in tagged.words]]
    words = tuple(step.word for line in by_line for step in line if step.word)
    kana = [_kana(step.word for step in line) for line in by_line]
    return replace(
        manuscript,
        text="".join(word.surface for word in words),
        kana=(" " if len(kana) >= len(TANKA) else "").join(kana),
        words=words,
        poet=manuscript.poet or tagged.poet,
        book=tagged.book
        if int(tagged.number or 0) >= _LAST_VOLUME
        else (manuscript.book or "").translate(_MODERN),
        reply_to=tagged.reply_to,
        variants=(*manuscript.variants, *tagged.variants, *_differences(by_line)),
    )


def _scanning(line: list[AlignedWord], aim: int) -> list[AlignedWord]:
    """The tagged line stands where it scans and the manuscript's, as read, does not."""
    if fits(_kana(step.tagged for step in line), aim) and not fits(_kana(step.word for step in line), aim):
        return [AlignedWord(step.tagged, step.tagged) for step in line]
    return line


def _kana(words: Iterable[Word | None]) -> str:
    return "".join(word.kana for word in words if word)


def _by_line(steps: Sequence[AlignedWord], lines: Sequence[str]) -> list[list[AlignedWord]]:
    """All as one line if a word runs over the end of one."""
    starts = set(accumulate(map(len, lines)))
    by_line: list[list[AlignedWord]] = [[]]
    at = 0
    for step in steps:
        if step.word and step.word.surface:
            by_line += [[]] * (at in starts)
            at += len(step.word.surface)
        by_line[-1].append(step)
    return by_line if len(by_line) == len(lines) else [list(steps)]


def _differences(by_line: Sequence[Sequence[AlignedWord]]) -> Iterator[Variant]:
    """Lines in which the tagged text has other words. One that does not scan is only a slip."""
    for number, line in enumerate(by_line if len(by_line) > 1 else (), 1):
        ours, theirs = _kana(step.word for step in line), _kana(step.tagged for step in line)
        aim = 5 if len(ours) < 7 else 7
        if key_of(ours) != key_of(theirs) and len(theirs) in (aim, aim + 1):
            text = "".join(step.tagged.surface for step in line if step.tagged)
            yield Variant(text, theirs, number, WITNESS)
