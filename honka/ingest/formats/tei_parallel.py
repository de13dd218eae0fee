"""A poem that TEI gives twice: in man'yōgana and in kana, or with its reading or translation beside it.

The National Institute of Japanese Literature's Man'yōshū has a second <l> for a tanka's kana, and glosses
each column of a chōka.
"""

import re
from typing import Any, NamedTuple

from honka.ingest.formats.length import guess_morae, is_short_for
from honka.ingest.formats.xml_text import XML_ID, Element, glosses, text_of
from honka.ingest.record import Variant
from honka.text.script.kana import ANY_KANA, KANJI

_LANGUAGE = "{http://www.w3.org/XML/1998/namespace}lang"
_KANJI = re.compile(f"[{KANJI}]")
# Spaces there come from the markup of corrections, ◯ marks an insertion, and 〽 a reader's approval.
_NOT_OF_THE_POEM = re.compile(r"[\s◯○〽]")
_FEWEST_MANYOGANA = 10


class Parallel(NamedTuple):
    text: str
    """Empty if the source has only man'yōgana."""
    fields: dict[str, Any]


def parallel_versions(poem: Element) -> Parallel | None:
    """None for a poem that has one version, with kana in it, and for a group of poems."""
    lines = poem.findall("l")
    ids = {f"#{line.get(XML_ID)}" for line in lines}
    has_manyogana = any(_is_manyogana(text_of(line)) for line in lines)
    beside = [
        line
        for line in lines
        if line.get("corresp") in ids or (has_manyogana and not _is_manyogana(text_of(line), 1))
    ]
    main = [line for line in lines if line not in beside] if lines else [poem]
    if poem.find("lg") is not None or not main or (len(main) > 1 and all(map(_is_whole, main))):
        return None
    if _is_manyogana(original := "".join(_bare(text_of(line)) for line in main)):
        return _from_manyogana(original, beside, main)
    if not beside:
        return None
    kana = [line for line in beside if not _KANJI.search(text_of(line)) and ANY_KANA.search(text_of(line))]
    translation = [line for line in beside if line not in kana]
    fields = {
        name: " ".join(map(text_of, each))
        for name, each in (("kana", kana), ("translation", translation))
        if each
    }
    return Parallel(" ".join(text_of(line, ruby=True) for line in main), fields)


def _is_manyogana(text: str, fewest: int = _FEWEST_MANYOGANA) -> bool:
    """A stray kana, which a reader of the manuscript added, does not count."""
    return len(_KANJI.findall(text)) >= max(fewest, 12 * len(ANY_KANA.findall(text)))


def _from_manyogana(original: str, beside: list[Element], main: list[Element]) -> Parallel:
    japanese = [line for line in beside if line.get(_LANGUAGE, "ja").startswith(("ja", "ojp"))]
    readings = [text for line in japanese if (text := _bare(text_of(line)))]
    if len(readings) > 1 and len(main) == 1 and all(map(_is_whole, japanese)) and len(original) < 40:
        return Parallel(readings[0], {"original": original, "variants": tuple(map(Variant, readings[1:]))})
    readings = readings or [_bare(gloss) for line in main for gloss in glosses(line)]
    return Parallel("".join(readings), {"original": original})


def _is_whole(line: Element) -> bool:
    return bool(ANY_KANA.search(text_of(line))) and not is_short_for("waka", guess_morae(text_of(line)))


def _bare(text: str) -> str:
    return _NOT_OF_THE_POEM.sub("", text)
