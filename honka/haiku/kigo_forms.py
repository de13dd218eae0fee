"""The spellings and inflected forms under which a kigo is looked for."""

import re
from collections.abc import Iterator
from functools import cache

from honka.haiku.kigo import BUILT_IN, Kigo
from honka.text.inflection import endings
from honka.text.lexicon.spelling import modern_noun
from honka.text.script.kana import KANJI
from honka.text.script.normalise import normalise

_ENDS_IN_KANJI = re.compile(f".*[{KANJI}]")
_SUBJECT = re.compile(f"[{KANJI}]+?(?=[{KANJI}][ぁ-ゖ]+$)")
_EUPHONY = {"く": "い", "ぐ": "い", "つ": "っ", "る": "っ", "う": "っ", "ふ": "う", "む": "ん", "ぶ": "ん"}
_DERIVED = ("さ", "い", "げ", "かっ")


@cache
def spellings(kigo: Kigo) -> list[str]:
    return [normalise(spelling).chars for spelling in (kigo.word, *kigo.variants)]


def readings(kigo: Kigo) -> set[str]:
    """A user may have given the reading in historical kana."""
    return (
        {kigo.reading}
        if kigo.source in BUILT_IN
        else {kigo.reading, modern_noun(spellings(kigo)[0], kigo.reading)}
    )


def inflected(word: str, inflects: str) -> list[str]:
    """Every form that the word could take in any conjugation, classical or modern."""
    stem, last = word[:-1], word[-1:]
    if inflects == "adjective":
        forms = [stem + ending for ending in (*endings("形ク"), *endings("形シク"), *_DERIVED) if ending]
        forms += [word + ending for ending in _DERIVED]
    elif inflects == "verb":
        forms = [stem + ending for ending in _verb_endings(last)]
        forms += [stem] if last == "る" and stem[-1:] in "えけてれ" else []
    else:
        return []
    # A reading in modern kana has い and え where the historical one has ひ and へ.
    forms += [stem + ending for ending in "わいえ"] if last in "うふ" and inflects == "verb" else []
    # Haiku often leave the okurigana out.
    return [*forms, stem] if _ENDS_IN_KANJI.fullmatch(stem) else forms


def with_particles(word: str) -> list[str]:
    """雁帰る as 雁の帰る, 雁も帰る and so on."""
    subject = _SUBJECT.match(word)
    return (
        [word[: subject.end()] + particle + word[subject.end() :] for particle in "のがはもを"]
        if subject
        else []
    )


def flower_forms(word: str) -> list[str]:
    """枇杷の花 as 花枇杷, 枇杷咲く, 枇杷咲いて and so on."""
    plant = word.removesuffix("の花")
    return [] if plant == word else [f"花{plant}", *inflected(f"{plant}咲く", "verb"), plant + "さく"]


@cache
def _verb_endings(last: str) -> list[str]:
    rows = [row for row in "アカガサタハバマヤラ" if endings(f"{row}四")[0] == last]
    regular = [ending for row in rows for grade in ("四", "上二", "下二") for ending in endings(row + grade)]
    one_grade = [endings(f"{row}下二")[1] + "る" for row in rows]
    return [*dict.fromkeys([*regular, *one_grade, _EUPHONY.get(last, last)])]


def split_forms(kigo: Kigo) -> Iterator[tuple[str, set[str]]]:
    """For a kigo that poets split, its subject and the forms of its verb: 雁, and 帰り or 帰る."""
    for word in spellings(kigo):
        if kigo.inflects == "verb" and (subject := _SUBJECT.match(word)):
            yield subject[0], set(inflected(word[subject.end() :], "verb"))
