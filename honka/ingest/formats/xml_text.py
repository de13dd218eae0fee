"""Parsing XML that may come from anywhere, and the running text of a TEI element."""

import re
from collections.abc import Iterator, Mapping
from typing import TypeAlias

from lxml import etree

from honka.errors import HonkaError
from honka.tables import limits

Element: TypeAlias = etree._Element
XML_ID = "{http://www.w3.org/XML/1998/namespace}id"
SPACE = "{http://www.w3.org/XML/1998/namespace}space"

_NOT_TEXT = frozenset(
    [
        "note",
        "del",
        "rdg",
        "rdgGrp",
        "rt",
        "rp",
        "fw",
        "figure",
        "wit",
        "witDetail",
        "metamark",
        "desc",
        "label",
    ]
)
# Before TEI had elements for ruby, editions used typed spans.
_RUBY_PARTS = {"ruby": "ruby", "rb": "rb", "rt": "rt", "rp": "rp", "傍訓": "rt"}
_GLOSS = re.compile("[ぁ-ヾ〱-〵／″＼]+")
_EDITED = ("corr", "reg", "expan")
# Japanese has no spaces between words, so a line break in the file is no gap.
_LINE_BREAK = re.compile(r"(?<![ \t])[ \t]*+\n[ \t\n]*+")
_DECLARATION = re.compile(r"\s*<\?xml\s[^>]*>")
_RESOURCE_LIMIT = 114
"""libxml2's error code, for which only the newest lxml has a name."""


def parse(text: str, name: str) -> Element:
    """The root, without namespaces. Nothing is fetched, and libxml2 caps depth and entity growth."""
    if text.count("<") - text.count("</") > limits.XML_ELEMENTS:
        raise HonkaError("xml.too_many_elements", file=name, limit=limits.XML_ELEMENTS)
    parser = etree.XMLParser(
        resolve_entities="internal", no_network=True, load_dtd=False, remove_comments=True, remove_pis=True
    )
    if declaration := _DECLARATION.match(text):  # lxml takes no decoded text that names an encoding.
        text = "\n" * declaration[0].count("\n") + text[declaration.end() :]
    try:
        root = etree.fromstring(text, parser)
    except etree.XMLSyntaxError as error:
        line, reason = error.lineno, parser.error_log.filter_from_errors()[0].message.strip().rstrip(".")
        if error.code == _RESOURCE_LIMIT:
            raise HonkaError("xml.over_limit", name=name, line=line) from error
        if error.code in (etree.ErrorTypes.ERR_UNDECLARED_ENTITY, etree.ErrorTypes.WAR_UNDECLARED_ENTITY):
            raise HonkaError("xml.outside_entity", name=name, line=line, reason=reason) from error
        raise HonkaError("xml.malformed", name=name, line=line, reason=reason) from error
    for element in root.iter(etree.Element):
        element.tag = element.tag.rpartition("}")[2].rpartition(":")[2]
        if element.tag in ("span", "seg", "hi"):
            element.tag = _RUBY_PARTS.get(element.get("type") or element.get("class") or "", element.tag)
    return root


def text_of(element: Element, *, ruby: bool = False, swap: Mapping[Element, Element] | None = None) -> str:
    """The edited text. `swap` takes a <rdg> for its <app>, and `ruby` keeps readings as ｜base《kana》."""
    text = "".join(_inside(element, ruby, swap or {}))
    return text if element.get(SPACE) == "preserve" else unwrap(text)


def glosses(element: Element) -> list[str]:
    """Each ruby in an element's own text, without its spaces."""
    found: list[str] = []
    for child in element:
        if child.tag == "rt":
            found.append("".join(text_of(child).split()))
        elif child.tag not in _NOT_TEXT:
            found += glosses(child)
    return found


def unwrap(text: str) -> str:
    def gap(match: re.Match[str]) -> str:
        return (
            " "
            if (text[match.start() - 1 : match.start()] + text[match.end() : match.end() + 1]).isascii()
            else ""
        )

    return (_LINE_BREAK.sub(gap, text) if "\n" in text else text).strip()


def _inside(element: Element, ruby: bool, swap: Mapping[Element, Element]) -> Iterator[str]:
    yield element.text or ""
    for child in element:
        yield from pieces(child, ruby, swap)
        yield child.tail or ""


def pieces(element: Element, ruby: bool, swap: Mapping[Element, Element]) -> Iterator[str]:
    """What an element adds to the text around it."""
    if element.tag in _NOT_TEXT:
        return
    if element.tag in ("app", "choice"):
        chosen = swap.get(element, preferred(element))
        if chosen is not None:
            yield from _inside(chosen, ruby, swap)
    elif element.tag == "gap" or (element.tag == "g" and not element.text):
        yield "〓"
    elif element.tag == "caesura":
        yield " "
    elif element.tag == "ruby":
        base = "".join(_inside(element, False, swap)).strip()
        gloss = "".join(glosses(element)[:1])
        # Beside kana, a gloss is a correction and not a reading.
        is_reading = ruby and _GLOSS.fullmatch(gloss) and re.search("[^ぁ-ヾ]", base)
        yield f"｜{base}《{gloss}》" if is_reading else base
    else:
        yield from _inside(element, ruby, swap)


def preferred(element: Element) -> Element | None:
    """Of the alternatives in an <app> or a <choice>, the one that is the text."""
    tags = ("lem", "rdgGrp/lem", "rdg", "rdgGrp/rdg") if element.tag == "app" else (*_EDITED, "*")
    return next((found for tag in tags if (found := element.find(tag)) is not None), None)
