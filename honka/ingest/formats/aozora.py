"""Aozora Bunko texts: the poems of a collection, the poems that an essay quotes, or the prose itself."""

import re
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import groupby

from honka.ingest.formats.aozora_layout import Line, split_work
from honka.ingest.formats.document import Document
from honka.ingest.formats.length import guess_morae, has_length_of
from honka.ingest.record import Record
from honka.text.reading import Form

_MARKUP = re.compile(r"《[^《》]*+》|｜|［＃[^［］]*+］")
_COLLABORATOR = re.compile(r"(?:訳|編|校訂|校注|編輯|編集)$")
_EDITORS_MARK = re.compile(r"^[＊*○◎△・\s]+|[＊*\s]+$")
_ASIDE = re.compile(r"\s*[（(〔][^（）()〔〕]*+[）)〕]$")
_SIGNATURE = re.compile(r"(?<!\s)(?:\u3000{2,}| {3,})(?=\S)")
_NOT_VERSE = re.compile(
    r"[0-9]|^(?:明治|大正|昭和|同)?[元〇一二三四五六七八九十廿]+[年月日][〇一二三四五六七八九十廿、\s]|[〇一二三四五六七八九十]+[首句章]$"
)
_DITTO = ("同", "〃", "仝")


@dataclass(slots=True)
class _Verse:
    """A line, or a few, with the length of a poem."""

    line: Line
    text: str
    signature: str | None = None
    count: int = 1


def read_aozora(text: str, form: Form = "waka", name: str = "") -> Document:
    head, lines, colophon = split_work(text)
    head = [_plain(line) for line in head]
    authors = [line for line in head[1:] if not _COLLABORATOR.search(line)]
    document = Document(title=head[0] if head else None, author=authors[-1] if authors else None)
    if colophon and "底本：" in colophon[0]:
        document.edition = _plain(colophon[0].partition("：")[2])
        document.credit = "青空文庫"
    records = _paragraphs if form == "prose" else _poems
    document.records = list(records(lines, form, document.author, f"{name}, line " if name else "line "))
    if form != "prose":
        document.notes.append("Lines that are not shaped like a poem are left out, or kept as headnotes.")
    return document


def _plain(text: str) -> str:
    return _MARKUP.sub("", text).strip()


def _paragraphs(lines: list[Line], form: Form, author: str | None, place: str) -> Iterator[Record]:
    chapter = None
    for line in lines:
        if line.heading:
            chapter = _plain(line.text)
        elif guess_morae(line.text) >= 2:
            yield Record(line.text, form=form, poet=author, book=chapter, place=f"{place}{line.number}")


def _poems(lines: list[Line], form: Form, author: str | None, place: str) -> Iterator[Record]:
    verses, is_essay = _find_verses(lines, form)
    # An essay quotes other people, and a joint collection does not say whose each poem is.
    own = None if is_essay or "・" in (author or "") else author
    headings: dict[int, str] = {}
    before: list[str] = []
    poet, skip, follows_poem = own, 0, False
    for line in lines:
        if skip:
            skip -= 1
        elif verse := verses.get(line.number):
            poet = poet if verse.signature in _DITTO else verse.signature or own
            yield Record(
                verse.text,
                form=form,
                poet=poet,
                headnote=" ".join(before) if len(before) <= 3 and not is_essay and before else None,
                book=" ".join(headings.values()) or None,
                place=f"{place}{line.number}",
            )
            before, skip, follows_poem = [], verse.count - 1, True
        elif line.heading:
            headings = {level: title for level, title in headings.items() if level < min(line.heading, 3)}
            before = [_plain(line.text)] if line.heading == 3 else []
            headings |= {} if line.heading == 3 else {line.heading: _plain(line.text)}
        elif not line.text:
            follows_poem = False
        elif guess_morae(line.text) and not (follows_poem and line.small):  # That is a note on the last poem.
            before.append(_plain(line.text))


def _find_verses(lines: list[Line], form: Form) -> tuple[dict[int, _Verse], bool]:
    """The poems by their first line, and whether they stand in an essay.

    A headnote may have the length of a poem, so a poem must also be laid out as this work's poems are.
    """
    body = [line for line in lines if line.text and not line.heading]
    single = [verse for line in body if (verse := _as_verse(line, form))]
    stacked = list(_stacked(lines, form))
    if len(stacked) > len(single):
        return {verse.line.number: verse for verse in stacked}, False

    prose = sum(len(line.text) for line in body if line.text.endswith("。") and len(line.text) > 60)
    is_essay = prose > sum(len(verse.text) for verse in single)
    total = Counter((line.indent, line.small) for line in body if guess_morae(line.text[:200]) > 3)
    shaped = Counter((verse.line.indent, verse.line.small) for verse in single)
    usual = max(shaped, key=shaped.__getitem__, default=None)

    def is_poem(verse: _Verse) -> bool:
        style = (verse.line.indent, verse.line.small)
        if style == usual and not is_essay:
            return True
        if verse.line.small or "、" in verse.text:
            return False
        return shaped[style] >= 0.7 * total[style] or (is_essay and verse.line.indent > 1)

    return {verse.line.number: verse for verse in single if is_poem(verse)}, is_essay


def _as_verse(line: Line, form: Form) -> _Verse | None:
    if len(line.text) > 500:
        return None
    text, signature = line.text, line.foot
    *parts, last = _SIGNATURE.split(text)
    if parts and (_ASIDE.fullmatch(last) or has_length_of(form, guess_morae("".join(parts)))):
        text, signature = "\u3000".join(parts), last
    if aside := _ASIDE.search(text):
        text = text[: aside.start()]
    text = _EDITORS_MARK.sub("", text)
    plain = _plain(text)
    if "。" in plain or plain.endswith(("、", "」")) or _NOT_VERSE.search(plain):
        return None
    if not has_length_of(form, guess_morae(text)):
        return None
    name = re.sub(r"\s", "", _plain(signature))
    return _Verse(line, text, name if name in _DITTO or (name.isalpha() and len(name) <= 10) else None)


def _stacked(lines: list[Line], form: Form) -> Iterator[_Verse]:
    """Poems set over several lines between blank ones, as Takuboku's are."""
    for filled, run in groupby(lines, lambda line: bool(line.text) and not line.heading and not line.small):
        block = list(run)
        if filled and 2 <= len(block) <= 5:
            text = "\u3000".join(line.text for line in block)
            if has_length_of(form, guess_morae(text)):
                yield _Verse(block[0], text, count=len(block))
