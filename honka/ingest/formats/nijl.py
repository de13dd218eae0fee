"""The National Institute of Japanese Literature's files of the 21 anthologies, with a ￥ tag on each line.

It was built from the format's description and from a printed extract, not from the files themselves.

| tag | holds |
| --- | --- |
| ￥Ａ, ￥Ｍ, ￥Ｖ | the anthology, volume and 部立 of the poems that follow |
| ￥Ｎ | a poem's number, which opens it. It counts the poems of this edition, and is not the usual one |
| ￥Ｋ, ￥Ｙ | its headnote and afternote (左注) |
| ￥Ｈ, ￥Ｉ | its poet as written, and by a standard name. ／ parts two attributions |
| ￥Ｗ, ￥Ｘ | its text, and that in unvoiced kana. ／ parts the lines, and ＊２… is a variant of line 2 |
"""

import re
import unicodedata
from collections.abc import Iterator

from honka.errors import HonkaError
from honka.ingest.formats.document import Document
from honka.ingest.formats.values import parse_number
from honka.ingest.record import Record, Variant
from honka.message import Message, Place
from honka.text.script.kana import UNKNOWN

_TAG = re.compile(r"^[￥¥\\]([Ａ-ＺA-Z])", re.MULTILINE)
_POEM_TAG = re.compile(r"^[￥¥\\][ＷＸWX]", re.MULTILINE)
_HEADINGS = "AMV"
_VARIANT = re.compile(r"／?＊(\d{1,3})([^／＊]*)")
_EDITORIAL = re.compile("[＊〔〕]|〈[^〉]*〉|（[^）]*イ）")
_HEAD = 1_000_000
"""Characters in which to look for a poem. A preface may come first."""


def is_nijl(text: str) -> bool:
    return bool(_TAG.match(text.lstrip()) and _POEM_TAG.search(text[:_HEAD]))


def read_nijl(text: str, name: str) -> Document:
    document = Document(
        by_text=True, credit="National Institute of Japanese Literature, 日本古典籍データセット"
    )
    for line, fields in _poems(text):
        place = Place(name, line)
        try:
            document.records.append(_record(fields, place))
        except HonkaError as error:
            document.faults.append(Message("general.at", place=place, fault=error))
            continue
        if anthology := fields.get("A"):
            document.corpus_of[len(document.records) - 1] = document.title = anthology
    return document


def _poems(text: str) -> Iterator[tuple[int, dict[str, str]]]:
    """Each poem's first line and its fields, with the headings above it."""
    headings: dict[str, str] = {}
    poem: dict[str, str] = {}
    start, line = 0, 1
    before, *parts = _TAG.split(text)
    for typed, field in zip(parts[::2], parts[1::2], strict=True):
        line += before.count("\n")
        before = field
        tag = unicodedata.normalize("NFKC", typed)
        # A field may run on over several lines.
        value = "".join(map(str.strip, field.splitlines()))
        if poem and (tag in "N" + _HEADINGS or (tag in "WX" and tag in poem)):
            yield start, headings | poem
            poem = {}
        if tag in _HEADINGS:
            # A new anthology ends the volume, and a new volume ends the 部立.
            above = _HEADINGS.partition(tag)[0]
            headings = {each: title for each, title in headings.items() if each in above} | {tag: value}
        elif tag in "NKYHIWX" and value:
            start = start if poem else line
            poem[tag] = value
    if poem:
        yield start, headings | poem


def _record(fields: dict[str, str], place: str) -> Record:
    text, _ = _verse(fields.get("W", ""))
    kana, variants = _verse(fields.get("X", ""))
    if not text and not kana:
        raise HonkaError("nijl.no_text")
    poet, _, others = (fields.get("I") or _prose(fields.get("H", ""))).partition("／")
    extra = {"作者異伝": others, "左注": _prose(fields.get("Y", ""))}
    return Record(
        text or kana,
        parse_number(fields["N"]) if "N" in fields else None,
        kana=kana if text and kana else None,
        poet=poet or None,
        headnote=_prose(fields.get("K", "")) or None,
        book=fields.get("V") or fields.get("M") or None,
        variants=variants,
        unvoiced=bool(kana),
        extra=tuple((header, cell) for header, cell in extra.items() if cell),
        place=place,
    )


def _verse(field: str) -> tuple[str, tuple[Variant, ...]]:
    """The poem with spaces between its lines, and its variants. An イ after one says "another manuscript"."""
    variants = tuple(
        Variant(text, line=int(line) or None)
        for line, marked in _VARIANT.findall(field)
        if (text := _prose(marked).removesuffix("イ")) not in ("", "ナシ")
    )
    poem = _prose(_VARIANT.sub("", field).replace("△", UNKNOWN))
    return " ".join(poem.replace("／", " ").split()), variants


def _prose(field: str) -> str:
    """＋＋ is the long repeat mark, and △ a space."""
    return _EDITORIAL.sub("", field).replace("＋＋", "〳〵").replace("△", " ").strip()
