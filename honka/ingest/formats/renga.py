"""Linked verse: long and short verses by turns, which are not to be joined into tanka."""

import re
from collections.abc import Sequence
from statistics import fmean

from honka.ingest.formats.document import Document
from honka.ingest.formats.length import guess_morae
from honka.ingest.formats.plain_line import PlainLine
from honka.ingest.formats.values import DITTOS, shortened
from honka.ingest.record import Record
from honka.message import Message
from honka.text.reading import Form
from honka.text.script.kana import ANY_KANA, KANJI

_TITLE = re.compile("連歌|連句|俳諧|百韻|五十韻|歌仙(?![歌絵集])|千句|[独両三四]吟|[のノ之]巻")
_SHEET = re.compile(r"[(（【〔]?((?:初|[一二三四]|名残|ナ)[のノ]?折?[のノ]?[表裏オウ])[)）】〕]?")
# After their first verse, the poets of a sequence often go by one character.
_SIGNED = re.compile(rf"(.*?\S)(?:\s+|\s*[(（])([{KANJI}々〃]{{1,6}})[)）]?")
_SAMPLE = 200
_FEWEST_VERSES = 3
_FEWEST_MORAE = 9.5
_LONGEST_LINE = 100
_NEARLY_ALL = 0.8


def read_renga(lines: Sequence[PlainLine], form: Form | None, document: Document) -> bool:
    """Add the lines to the document as verses, if they are a sequence.

    Tanka written on two lines look the same, so without `form` a title, or a poet or a number on every
    line, must show it.
    """
    filled = [line for line in lines if line.text]
    sample = [line for line in filled[:_SAMPLE] if _is_verse(line.text)]
    if form == "waka" or len(sample) < _FEWEST_VERSES:
        return False
    signed = fmean(bool(_signature(line.text)) for line in sample) >= _NEARLY_ALL
    texts = [_parted(line.text, signed)[0] for line in sample]
    above = filled[: filled.index(sample[0])]
    shown = signed or fmean(bool(line.number) for line in sample) >= _NEARLY_ALL
    if not (_alternates(texts) and (form or shown or any(_TITLE.search(line.text) for line in above))):
        return False

    sheet = poet = None
    left_out = []
    for line in filled:
        if heading := _SHEET.fullmatch(line.text):
            sheet = heading[1]
        elif _is_verse(line.text):
            text, name = _parted(line.text, signed)
            poet = poet if name in DITTOS else name
            document.records.append(
                Record(text, line.number, "haiku", poet=poet, book=sheet, place=line.place)
            )
        elif not document.records or not ANY_KANA.search(line.text) or _TITLE.search(line.text):
            left_out.append(shortened(line.text))
        else:
            document.faults.append(Message("row.not_a_verse", place=line.place, text=shortened(line.text)))
    if left_out:
        document.notes.append(Message("ingest.titles_left_out", titles=left_out))
    if not form:
        document.notes.append(Message("ingest.taken_as_renga"))
    return True


def is_renga(records: Sequence[Record]) -> bool:
    """Whether the rows of a table are verses. The halves of a tanka would have one poet."""
    sample = records[:_SAMPLE]
    poets = [record.poet for record in sample]
    return _alternates([record.text or "" for record in sample]) and any(
        long and short and long != short for long, short in zip(poets[::2], poets[1::2], strict=False)
    )


def _alternates(texts: Sequence[str]) -> bool:
    if len(texts) < _FEWEST_VERSES:
        return False
    long, short = (fmean(guess_morae(text[:_LONGEST_LINE]) for text in texts[first::2]) for first in (0, 1))
    return 15 <= long <= 20 and 11.5 <= short <= long - 1.5


def _is_verse(line: str) -> bool:
    text = _parted(line, True)[0]
    is_title = _TITLE.search(text) and len(ANY_KANA.findall(text)) < len(text) / 4
    return (
        bool(len(line) < _LONGEST_LINE and ANY_KANA.search(text) and not is_title)
        and guess_morae(text) >= _FEWEST_MORAE
    )


def _signature(line: str) -> re.Match[str] | None:
    found = _SIGNED.fullmatch(line) if len(line) < _LONGEST_LINE else None
    return found if found and guess_morae(found[1]) >= _FEWEST_MORAE else None


def _parted(line: str, signed: bool) -> tuple[str, str | None]:
    found = _signature(line) if signed else None
    return (found[1] if found else line).replace("\t", " "), found[2] if found else None
