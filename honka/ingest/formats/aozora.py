"""Aozora Bunko texts: the poems of a collection, the poems that an essay quotes, or the prose itself."""

import re
from collections.abc import Iterator

from honka.ingest.formats.aozora_layout import AozoraLine, split_work
from honka.ingest.formats.aozora_long import LongPoems, find_long_poems
from honka.ingest.formats.aozora_verse import Poems, as_name, find_poems
from honka.ingest.formats.document import Document
from honka.ingest.formats.length import guess_morae
from honka.ingest.formats.values import DITTOS
from honka.ingest.record import Record
from honka.message import Message, Place
from honka.text.reading import Form
from honka.text.script.kana import ANY_KANA
from honka.text.script.markup import count_inline_notes, strip_markup

_COLLABORATOR = re.compile(r"(?:訳|編|校訂|校注|編輯|編集)$")
_LONGEST_HEADNOTE = 3
"""Lines. More than that is a preface."""


def read_aozora(text: str, form: Form = "waka", name: str = "") -> Document:
    head, lines, colophon = split_work(text)
    head = [_plain(line) for line in head]
    authors = [line for line in head[1:] if not _COLLABORATOR.search(line)]
    document = Document(title=head[0] if head else None, author=authors[-1] if authors else None)
    if colophon and "底本：" in colophon[0]:
        document.edition = _plain(colophon[0].partition("：")[2])
        document.credit = "青空文庫"
    body = text.split("\n")[lines[0].number - 1 : lines[-1].number] if lines else []
    if count := count_inline_notes("".join(body)):
        document.notes.append(Message("ingest.inline_notes", count=count))
    if form == "prose":
        document.records = list(_paragraphs(lines, document.author, name))
        return document
    poems = find_poems(lines, form)
    long = find_long_poems(lines, poems) if form == "waka" else LongPoems({}, [])
    document.records = list(
        _poems(lines, poems._replace(found=poems.found | long.found), form, document.author, name)
    )
    document.long_poems = {Place(name, number) for number in long.found}
    document.notes.append(Message("ingest.other_lines", form=form))
    if long.found:
        document.notes.append(
            Message("ingest.long_poems", count=len(long.found), first=Place(name, min(long.found)))
        )
    if long.doubtful:
        first = Place(name, long.doubtful[0])
        document.notes.append(Message("ingest.verse_left_out", count=len(long.doubtful), first=first))
    return document


def _plain(text: str) -> str:
    return strip_markup(text).text.strip()


def _paragraphs(lines: list[AozoraLine], author: str | None, file: str) -> Iterator[Record]:
    chapter = None
    for line in lines:
        if line.heading:
            chapter = _plain(line.text)
        elif ANY_KANA.search(line.text):  # Not a rule or a section number.
            yield Record(line.text, form="prose", poet=author, book=chapter, place=Place(file, line.number))


def _poems(
    lines: list[AozoraLine], poems: Poems, form: Form, author: str | None, file: str
) -> Iterator[Record]:
    candidates, is_essay = poems.found, poems.is_essay
    authors = (author or "").split("・")
    is_joint = len(authors) > 1
    # An essay quotes other people, and a joint collection names each poet before her part.
    poet = section_poet = None if is_essay or is_joint else author
    headings: dict[int, str] = {}
    before: list[str] = []
    skip, follows_poem = 0, False
    for line in lines:
        if skip:
            skip -= 1
        elif candidate := candidates.get(line.number):
            if candidate.signature not in DITTOS:
                poet = section_poet or candidate.signature
            before += [candidate.topic] if candidate.topic else []
            headnote = " ".join(before) if len(before) <= _LONGEST_HEADNOTE and not is_essay else ""
            book = " ".join(headings.values())
            yield Record(
                candidate.text,
                form=form,
                poet=poet,
                headnote=headnote or None,
                book=book or None,
                place=Place(file, line.number),
            )
            before, skip, follows_poem = [], candidate.count - 1, True
        elif line.heading == 3:
            before = [_plain(line.text)]
        elif line.heading:
            headings = {level: title for level, title in headings.items() if level < line.heading}
            headings[line.heading], before = _plain(line.text), []
            if is_joint and line.heading == 1:
                section_poet = next((name for name in authors if name in "".join(line.text.split())), None)
        elif not line.text:
            follows_poem = False
            if is_joint and (name := as_name(line.foot)) and name[:2] in (author or ""):
                section_poet, before = name, []
        elif guess_morae(line.text) and not (follows_poem and line.small):  # That is a note on the last poem.
            before.append(_plain(line.text).strip("【】"))
