"""TEI: a poem is an <l> with a <seg> for each line, or an <lg> with an <l> for each."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, replace
from typing import Any

from honka.errors import HonkaError
from honka.ingest.formats.document import Document
from honka.ingest.formats.length import guess_morae
from honka.ingest.formats.tei_details import Details
from honka.ingest.formats.tei_parallel import parallel_versions
from honka.ingest.formats.values import FORM_OF_WORD
from honka.ingest.formats.xml_text import SPACE, XML_ID, Element, parse, pieces, preferred, text_of, unwrap
from honka.ingest.record import Record, Variant
from honka.message import Message, Place
from honka.tables.decoding import decode
from honka.text.reading import Form

_PARAGRAPHS = ("p", "ab")
_ASIDES = ("note", "rdg", "del", "fw", "figure", "head")
_LONGEST_LINE = 24
"""Morae. An <l> that is longer holds a whole tanka."""


@dataclass(frozen=True, slots=True)
class _Context:
    form: Form
    name: str
    details: Details
    unread: list[str]
    """The places of the poems that have only man'yōgana."""

    def place(self, element: Element) -> str:
        return Place(self.name, element.sourceline)


def read_tei(data: bytes | str, form: Form = "waka", name: str = "") -> Document:
    name_shown = name or Message("place.the_file")
    root = parse(data if isinstance(data, str) else decode(data, name=name_shown), name_shown)
    document = _from_header(root)
    context = _Context(form, name, Details(root), [])
    bodies = list(root.iter("body")) or [root]
    for body in bodies:
        if next(body.iterancestors("body"), None) is None:
            document.records += _walk(body, context, document)
    if context.unread:
        document.notes.append(
            Message("ingest.no_reading_in_source", count=len(context.unread), first=context.unread[0])
        )
    if form != "prose" and any(body.find(".//p") is not None for body in bodies):
        document.notes.append(Message("ingest.prose_left_out"))
    return document


def _from_header(root: Element) -> Document:
    def first(*paths: str) -> str | None:
        found = (root.find(f".//teiHeader/fileDesc/{path}") for path in paths)
        return next((text for each in found if each is not None and (text := text_of(each))), None)

    year = first("sourceDesc/bibl/date[@type='compiled']") or ""
    return Document(
        title=first("titleStmt/title"),
        author=first("titleStmt/author"),
        licence=first("publicationStmt/availability/licence", "publicationStmt/availability"),
        credit=first(
            "sourceDesc/bibl/note[@type='credit']", "publicationStmt/publisher", "publicationStmt/distributor"
        ),
        edition=first("sourceDesc/bibl/edition", "editionStmt/edition"),
        year=int(year) if re.fullmatch(r"-?\d{1,4}", year) else None,
    )


def _walk(parent: Element, context: _Context, document: Document) -> Iterator[Record]:
    for element in parent:
        if _is_poem(element, context.form):
            yield from _record(element, context, document)
        elif element.tag in _PARAGRAPHS and context.form == "prose":
            yield from _passages(element, context, document)
        elif element.tag not in _ASIDES or _holds_numbered_poem(element):
            yield from _walk(element, context, document)


def _holds_numbered_poem(aside: Element) -> bool:
    """A note may quote a poem, but one with a number and an id of its own belongs to the collection."""
    return aside.tag == "note" and any(line.get("n") and line.get(XML_ID) for line in aside.iter("l"))


def _is_poem(element: Element, form: Form) -> bool:
    if element.tag != "lg":
        return bool(
            element.tag == "l"
            or (element.tag == "ab" and FORM_OF_WORD.get(element.get("type", "")) in ("waka", "haiku"))
            or (element.tag == "p" and element.get(XML_ID) and _form_named(element) == "prose")
        )
    lines = list(element.iter("l"))
    if len(lines) > 1 and form != "haiku" and parallel_versions(element):
        return True
    if any(line.find("seg") is not None and len(line.findall("seg")) > 3 for line in lines):
        return len(lines) == 1 and element.get("n") is not None
    typed = _form_named(element)
    longest = 12 if (typed or form) == "haiku" else _LONGEST_LINE
    if element.find("lg") is not None:  # Either a sequence of poems, or the two halves of one.
        return guess_morae(text_of(element)) < 1.8 * longest
    lengths = [guess_morae(text_of(line)) for line in lines]
    are_haiku = len(lines) > 2 and sum(lengths) > 15 * len(lines)
    return len(lines) < 2 or (max(lengths) <= longest and not are_haiku)


def _form_named(element: Element) -> Form | None:
    parent = element.getparent()
    return FORM_OF_WORD.get(element.get("type") or ("" if parent is None else parent.get("type", "")))


def _lines(poem: Element) -> list[Element]:
    """The elements that hold its lines, or the poem itself if it has text outside them."""
    if poem.get(SPACE) == "preserve":
        return [poem]
    lines: list[Element] = []
    for line in list(poem.iter("l")) or [poem]:
        segments = line.findall("seg")
        whole = segments and "".join(map(text_of, segments)) == re.sub(r"\s", "", text_of(line))
        lines += segments if whole and poem.tag not in _PARAGRAPHS else [line]
    quoted = {line for aside in poem.iter(*_ASIDES) for line in aside.iter("l", "seg")}
    return [line for line in lines if line not in quoted]


def _record(poem: Element, context: _Context, document: Document) -> Iterator[Record]:
    lines = _lines(poem)
    form = _form_named(poem) or ("waka" if context.form == "prose" else context.form)
    if form == "prose" and poem.tag != "p":
        form = "waka"
    text = " ".join(filter(None, (text_of(line, ruby=True) for line in lines)))
    parallel = parallel_versions(poem) if form == "waka" and poem.get(SPACE) is None else None
    try:
        fields: dict[str, Any] = context.details.of(poem)
        if parallel and (parallel.text or "kana" not in fields):
            if not parallel.text:
                context.unread.append(context.place(poem))
                return
            text, lines, fields = parallel.text, [], parallel.fields | fields
        if not text:
            raise HonkaError("xml.empty_poem", tag=poem.tag)
        if poem.tag == "l" and len(text) < 9 and poem.get(SPACE) is None and guess_morae(text) < 8.5:
            raise HonkaError("xml.lone_line", text=text)
    except HonkaError as error:
        document.faults.append(Message("general.at", place=context.place(poem), fault=error))
        return
    fields["variants"] = (*_variants(lines), *fields.get("variants", ()))
    yield Record(text, form=form, place=context.place(poem), **fields)


def _variants(lines: list[Element]) -> Iterator[Variant]:
    """For each witness, each line as that witness has it."""
    for position, line in enumerate(lines, 1):
        swaps: dict[str, dict[Element, Element]] = {}
        for app in line.iter("app"):
            readings = [each for each in app.iterfind(".//rdg") if each is not preferred(app)]
            for order, reading in enumerate(readings):
                swaps.setdefault(reading.get("wit") or " " * order, {})[app] = reading
        for witness, swap in swaps.items():
            if (text := text_of(line, swap=swap)) and text != text_of(line):
                named = witness.replace("#", "").strip() or None
                yield Variant(text, line=position if len(lines) > 1 else None, witness=named)


def _passages(paragraph: Element, context: _Context, document: Document) -> Iterator[Record]:
    """A paragraph, joined across its <seg> and <lb>, and cut only where a poem stands."""
    run: list[str] = []
    passage = Record(None, form="prose", book=context.details.book(paragraph), place=context.place(paragraph))
    content = list(_text_and_poems(paragraph))
    whole = all(isinstance(piece, str) for piece in content)
    for piece in [*content, None]:
        if isinstance(piece, str):
            run.append(piece)
            continue
        if text := unwrap("".join(run)):
            yield replace(passage, text=text, number=paragraph.get("n") if whole else None)
        run = []
        if piece is not None:
            yield from _record(piece, context, document)
            passage = replace(passage, place=context.place(piece))


def _text_and_poems(element: Element) -> Iterator[str | Element]:
    yield element.text or ""
    for child in element:
        if _is_poem(child, "waka"):
            yield child
        elif child.tag not in _ASIDES and next(child.iter("l", "lg"), None) is not None:
            yield from _text_and_poems(child)
        else:
            yield from pieces(child, True, {})
        yield child.tail or ""
