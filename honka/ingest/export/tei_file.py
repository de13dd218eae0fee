"""TEI in the style of the Kokinshū: an <l> for each poem, with a <seg> for each line and notes beside it."""

from collections.abc import Iterable
from itertools import pairwise
from typing import IO

from lxml import etree
from lxml.builder import E

from honka.errors import HonkaError
from honka.ingest.export.details import exported_details
from honka.ingest.formats.xml_text import SPACE, XML_ID, Element, unwrap
from honka.ingest.load.entries import Entry, VariantRow, Wording, kana_in_lines
from honka.ingest.record import CorpusInfo
from honka.message import Message

_NAMESPACE = "http://www.tei-c.org/ns/1.0"


def write_tei(info: CorpusInfo, entries: Iterable[Entry], stream: IO[bytes]) -> None:
    stream.write(
        f'<?xml version="1.0" encoding="UTF-8"?>\n<TEI xmlns="{_NAMESPACE}" xml:lang="ja">\n'.encode()
    )
    at: str = Message("place.description", corpus=info.name)
    try:
        stream.write(etree.tostring(_header(info), encoding="utf-8", pretty_print=True) + b"<text><body>\n")
        for position, entry in enumerate(entries, 1):
            at = f"{info.name}:{entry.number}"
            stream.write(etree.tostring(_division(entry, f"e{position}"), encoding="utf-8") + b"\n")
    except ValueError as error:
        raise HonkaError("export.control_character", id=at) from error
    stream.write(b"</body></text>\n</TEI>\n")


def _exact(tag: str, text: str, **attributes: str) -> Element:
    """An element whose white space a reader will keep."""
    element = E(tag, text, **attributes)
    if unwrap(text) != text:
        element.set(SPACE, "preserve")
    return element


def _header(info: CorpusInfo) -> Element:
    source = E.bibl(_exact("title", info.title))
    if info.edition:
        source.append(_exact("edition", info.edition))
    if info.year:
        source.append(E.date(str(info.year), type="compiled"))
    if info.credit:
        source.append(_exact("note", info.credit, type="credit"))
    terms = E.p("Exported from honka.")
    publication = (
        [E.authority("honka"), E.availability(_exact("licence", info.licence))] if info.licence else [terms]
    )
    return E.teiHeader(
        E.fileDesc(
            E.titleStmt(_exact("title", info.title)), E.publicationStmt(*publication), E.sourceDesc(source)
        )
    )


def _division(entry: Entry, key: str) -> Element:
    wording = entry.wording
    text = E.p(wording.text) if wording.form == "prose" else _poem(wording)
    text.attrib.update({"n": entry.number, XML_ID: key, SPACE: "preserve"})
    notes = [
        _exact("note", str(value), type=name) for name, value in exported_details(entry).items() if value
    ]
    notes += [_exact("note", cell, type="extra", n=header) for header, cell in entry.extra.items()]
    notes.append(
        E.note(kana_in_lines(wording), type="kana", subtype="given" if wording.kana_given else "guessed")
    )
    if entry.variants:
        notes.append(E.note(*map(_variant, entry.variants), type="variants"))
    for note in notes:
        note.set("target", f"#{key}")
    return E.div(text, *notes, type=wording.form)


def _poem(wording: Wording) -> Element:
    """Spaces between the lines stay between the <seg>, so that the text reads back as it is stored."""
    poem = E.l()
    for line in _text_in_lines(wording):
        poem.append(E.seg(line.rstrip()))
        poem[-1].tail = line[len(line.rstrip()) :]
    return poem


def _variant(variant: VariantRow) -> Element:
    app = E.app(_exact("rdg", variant.text), **({"n": str(variant.line)} if variant.line else {}))
    if variant.witness:
        app.append(_exact("wit", variant.witness))
    app.append(E.note(variant.kana, type="kana"))
    return app


def _text_in_lines(wording: Wording) -> list[str]:
    """Pieces that add up to the text."""
    starts = sorted({0, *(wording.starts[end] for end in wording.line_ends[:-1])})
    return [wording.text[start:end] for start, end in pairwise([*starts, len(wording.text)])]
