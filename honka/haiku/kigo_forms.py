"""The spellings and inflected forms under which a kigo is looked for."""

import re
from collections.abc import Iterator
from functools import cache

from honka.haiku.kigo import SEASONS, Kigo
from honka.text.inflection import endings
from honka.text.script.kana import KANJI
from honka.text.script.normalise import normalise

_ENDS_IN_KANJI = re.compile(f".*[{KANJI}]")
_SUBJECT = re.compile(f"[{KANJI}]+?(?=[{KANJI}][ぁ-ゖ]+$)")
_EUPHONY = {"く": "い", "ぐ": "い", "つ": "っ", "る": "っ", "う": "っ", "ふ": "う", "む": "ん", "ぶ": "ん"}
_DERIVED = ("さ", "い", "げ", "かっ")


@cache
def spellings(kigo: Kigo) -> list[str]:
    return [normalise(spelling).chars for spelling in (kigo.word, *kigo.variants)]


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
    # Haiku often leave the okurigana out.
    return [*forms, stem] if _ENDS_IN_KANJI.fullmatch(stem) else forms


def with_particles(word: str, inflects: str) -> list[str]:
    """雁帰る as 雁の帰る, 雁も帰る and so on."""
    subject = _SUBJECT.match(word) if inflects else None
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
    """For a kigo that poets split, its subject and the forms of the rest: 雁 and 帰り, or 猫 and 恋."""
    for word in spellings(kigo):
        if kigo.inflects == "verb" and (subject := _SUBJECT.match(word)):
            rest = word[subject.end() :]
            # The last word of the reading is not marked, so every ending of it might be that word.
            sounds = [kigo.reading[-size:] for size in (2, 3)] if len(kigo.reading) > 2 else []
            yield subject[0], {form for verb in (rest, *sounds) for form in inflected(verb, "verb")}
        elif kigo.category == "動物" and len(word) == 3 and word[1] == "の" and word[0] not in SEASONS:
            yield word[0], {word[2]}
