"""What a TEI file says about a poem: its number, poet, headnote, book and the rest."""

import re
from typing import Any

from honka.errors import HonkaError
from honka.ingest.formats.values import DETAIL_FIELDS, FIELD_OF_HEADER, parse_text_status
from honka.ingest.formats.xml_text import XML_ID, Element, text_of
from honka.ingest.formats.years import date_fields
from honka.ingest.record import Variant

_NOTED = (*DETAIL_FIELDS, "kana", "variants")
_WRAPPERS = ("和歌", "waka", "poem")
_NUMBER = re.compile(r"[0-9]{1,7}[a-z]?")
_AFTER_POEM = ("translation", "original", "kana", "variants")


class Details:
    def __init__(self, root: Element) -> None:
        self._notes_by_target: dict[str, list[Element]] = {}
        for note in root.iterfind(".//note[@target]"):
            for target in note.get("target").split():
                self._notes_by_target.setdefault(target.lstrip("#"), []).append(note)
        self._people = {person.get(XML_ID): person for person in root.iter("person")}
        self._books: dict[Element, str | None] = {}
        self._numbered = _numbered_divisions(root)

    def of(self, poem: Element) -> dict[str, Any]:
        fields: dict[str, Any] = {"number": self._number(poem), "book": self.book(poem)}
        parent, pointer = poem.getparent(), ""
        for note in [*self._adjacent_notes(poem), *self._notes_by_target.get(poem.get(XML_ID), ()), *poem]:
            name = _field(note)
            if name == "variants":
                fields[name] = tuple(map(_variant, note.iter("app")))
            elif name and (text := text_of(note)):
                fields[name] = text
            if note.tag == "note" and note.get("type") == "extra" and note.get("n") and text_of(note):
                fields["extra"] = (*fields.get("extra", ()), (note.get("n"), text_of(note)))
            if name == "poet" and (person := note.find("persName[@corresp]")) is not None:
                pointer = person.get("corresp")
            if name == "kana" and note.get("subtype") == "guessed":
                fields["kana_guessed"] = True
        # A pointer names the poet in the standard way, and also where the page leaves the name out.
        wrapping = parent.get("resp") if parent is not None and parent.get("type") in _WRAPPERS else None
        if parent in self._numbered:
            fields |= _from_numbered_division(poem, fields)
            wrapping = wrapping or self._poet_of_division(parent)
        if pointers := (poem.get("resp") or poem.get("who") or wrapping or pointer).split():
            fields["poet"] = self._name(pointers[0].lstrip("#"), fields.get("poet"))
        if "year" in fields:
            fields |= date_fields(fields.pop("year"))
        if "text_status" in fields:
            fields["text_status"] = parse_text_status(fields["text_status"])
        return fields

    def book(self, element: Element) -> str | None:
        """The heading of the outermost division that has one, below any that spans the whole text."""
        division = element.getparent()
        if division is None:
            return None
        if division not in self._books:
            heads = division.findall("head") if division.tag.startswith("div") else []
            topics = [head for head in heads if "部立" in head.get("type", "")]
            outer = self.book(division)
            if topics:
                self._books[division] = outer if self._under_topic(division) else text_of(topics[0])
            elif heads and not self._under_topic(division):
                self._books[division] = " ".join(filter(None, [outer, *map(text_of, heads)])) or None
            else:
                self._books[division] = outer
        return self._books[division]

    def _under_topic(self, division: Element) -> bool:
        return any(each.get("type") == "部立" for each in division.iterancestors())

    def _number(self, poem: Element) -> str | None:
        parent = poem.getparent()
        if poem.get("n") is None and parent in self._numbered:
            # Another version of the poem, under the same number, is 8b.
            order = _poems_in(parent).index(poem) if poem in _poems_in(parent) else 0
            return str(parent.get("n")) + (chr(ord("a") + order) if order else "")
        wraps_it = parent is not None and parent.get("type") in _WRAPPERS and len(parent) < 20
        if poem.get("n") is None and wraps_it and len(parent.xpath("l | lg")) == 1:
            return parent.get("n") or None
        return poem.get("n") or None

    def _poet_of_division(self, division: Element) -> str | None:
        pointers = (each.get("corresp", "") for each in (division, *division.iterancestors("div")))
        return next((each for each in pointers if each.lstrip("#") in self._people), None)

    def _adjacent_notes(self, poem: Element) -> list[Element]:
        """The notes between the poem before and this one, and those that follow it as a translation does."""
        notes = []
        for preceding in (True, False):
            for sibling in poem.itersiblings(preceding=preceding):
                if sibling.tag in ("l", "lg", "div", "p", "ab"):
                    break
                if not sibling.get("target") and (_field(sibling) in _AFTER_POEM) != preceding:
                    notes.append(sibling)
        return notes

    def _name(self, pointer: str, written: str | None) -> str | None:
        if not pointer.isascii():
            return pointer
        person = self._people.get(pointer)
        name = None if person is None else person.find("persName")
        return written if name is None else text_of(name).replace("／", "")


def _numbered_divisions(root: Element) -> set[Element]:
    """The divisions whose `n` is a poem's number, and not a book's or a chapter's."""
    holding = {each: poems for each in root.iterfind(".//div[@n]") if (poems := _poems_in(each))}
    named = {each for each, poems in holding.items() if "番号" in each.get("type", "") and len(poems) < 26}
    untyped = [each for each in holding if not each.get("type")]
    numbers = {each.get("n") for each in untyped if _NUMBER.fullmatch(each.get("n"))}
    one_each = all(len(holding[each]) == 1 and each.find("head") is None for each in untyped)
    return named | set(untyped if one_each and len(numbers) == len(untyped) else ())


def _poems_in(division: Element) -> list[Element]:
    return [each for each in division if each.tag in ("l", "lg") or (each.tag == "ab" and each.get("type"))]


def _from_numbered_division(poem: Element, fields: dict[str, Any]) -> dict[str, str]:
    """The paragraphs above a poem that are marked as its 題詞."""
    above = [
        text_of(each)
        for each in poem.itersiblings("p", preceding=True)
        if (each.get("n") or each.get("type") or "").startswith(("題詞", "詞書"))
    ]
    return {"headnote": "".join(reversed(above))} if any(above) and "headnote" not in fields else {}


def _field(element: Element) -> str | None:
    if element.tag in ("byline", "docAuthor", "signed", "persName") and element.getparent().tag != "l":
        return "poet"
    if element.tag == "head" and element.getparent().tag == "lg":
        return "headnote"
    name = FIELD_OF_HEADER.get(element.get("type", "").lower()) if element.tag == "note" else None
    return name if name in _NOTED else None


def _variant(app: Element) -> Variant:
    """A variant of a whole line, or of the whole poem, as `honka export` writes it."""
    text, kana, witness = (
        None if (part := app.find(path)) is None else text_of(part)
        for path in ("rdg", "note[@type='kana']", "wit")
    )
    line = app.get("n", "")
    if not text:
        raise HonkaError("xml.no_reading")
    return Variant(text, kana, int(line) if re.fullmatch("[1-9][0-9]{0,2}", line) else None, witness)
