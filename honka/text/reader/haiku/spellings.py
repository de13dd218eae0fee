"""The dictionary spellings that some typed characters may stand for."""

from collections.abc import Iterator
from typing import NamedTuple

from honka.text.lexicon.unidic_file import unidic
from honka.text.morae import modern
from honka.text.reader.haiku.listed import WordList
from honka.text.script.kana import hiragana, katakana, voiced

HISTORICAL, UNWRITTEN, UNMARKED = "historical kana", "unwritten okurigana", "unmarked voicing"
IN_KATAKANA, IN_HIRAGANA, MISSPELT = "in katakana", "in hiragana", "confused kana"
BEFORE_KANA, LIKE_A_PARTICLE = "unwritten before kana", "historical kana like a particle"

_ANYWHERE = dict(zip("ゐゑをぢづ", "いえおじず", strict=True))
_INSIDE = _ANYWHERE | dict(zip("はひふへほつやゆよむ", "わいうえおっゃゅょん", strict=True))
_CONFUSED = {"ひ": "え", "ゆ": "う", "ふ": "ゆ", "ん": "む", "を": "う", "わ": "は", "ず": "づ", "じ": "ぢ"}
_OKURIGANA = "いうえかがきぎくぐけげさしすせたちつてでにぬねばびぶべまみむめらりるれわ"


class Spelling(NamedTuple):
    """The start of a word of the dictionary, or of a listed one."""

    chars: str
    prefix: int
    """The same in UniDic, or 0."""
    traits: tuple[str, ...]
    """How the text departs from it."""
    is_supplied: bool = False
    """Whether its last kana is one that the text leaves out."""


def first_spellings(char: str, listed: WordList, unmarked: bool) -> list[Spelling]:
    root = Spelling("", unidic().root, ())
    if "ァ" <= char <= "ヶ":
        others = [(each, (IN_KATAKANA, *how)) for each, how in _ways(root, hiragana(char), unmarked)]
        ways = [(char, ()), *others]
    elif "ぁ" <= char <= "ゔ":
        ways = [*_ways(root, char, unmarked), (katakana(char), (IN_HIRAGANA,))]
    else:
        ways = [(char, ())]
    return [found for each, traits in ways if (found := _extended(root, each, traits, listed))]


def next_spellings(spellings: list[Spelling], char: str, listed: WordList, unmarked: bool) -> list[Spelling]:
    if char > "ヿ":  # A kanji stands only for itself, or for 々.
        longer_ones = (
            _extended(before, each, (), listed)
            for before in spellings
            for each in ((char, "々") if before.chars[-1] == char else (char,))
            if IN_HIRAGANA not in before.traits
        )
        return list(filter(None, longer_ones))
    found, may_lengthen = [], char in "うふウフ"
    for before in spellings:
        inside = (BEFORE_KANA,) if before.is_supplied and char <= "ヶ" else ()
        for each, traits in _ways(before, char, unmarked):
            if longer := _extended(before, each, traits + inside, listed):
                found.append(longer)
        if may_lengthen and (long := _long_vowel(before, listed)):
            found.append(long)
    return found


def with_okurigana(spellings: list[Spelling]) -> list[Spelling]:
    """Each spelling that ends in a kanji, with every kana that may follow: 咲 as 咲き and 咲く."""
    follow, has_kana_after = unidic().follow, unidic().has_kana_after
    return [
        Spelling(chars + kana, longer, (*traits, UNWRITTEN), True)
        for chars, prefix, traits, _ in spellings
        if prefix and chars[-1] > "ヿ" and traits.count(UNWRITTEN) < 2 and has_kana_after(prefix)
        for kana in _OKURIGANA
        if (longer := follow(prefix, kana))
    ]


def _ways(before: Spelling, char: str, unmarked: bool) -> Iterator[tuple[str, tuple[str, ...]]]:
    if IN_HIRAGANA in before.traits:
        if char <= "ゔ" or char == "ー":
            yield katakana(char), ()
        return
    last = before.chars[-1:]
    if "ァ" <= char <= "ヶ":
        if IN_KATAKANA in before.traits or last > "ヿ":
            yield from ((each, (IN_KATAKANA, *how)) for each, how in _ways(before, hiragana(char), unmarked))
        if IN_KATAKANA not in before.traits:
            yield char, ()
            if char in "ツヤユヨ":
                yield chr(ord(char) - 1), (HISTORICAL,)
        return
    yield char, ()
    if char in (changes := _INSIDE if last else _ANYWHERE):
        yield changes[char], (HISTORICAL, LIKE_A_PARTICLE) if char in "はへを" else (HISTORICAL,)
    if last and char in _CONFUSED:
        yield _CONFUSED[char], (MISSPELT,)
    if char == "わ" and last in ("く", "ぐ"):
        yield "ゎ", (HISTORICAL,)
    if unmarked and (marked := voiced(char)) != char and char != "う":
        yield marked, (UNMARKED,)


def _extended(before: Spelling, char: str, traits: tuple[str, ...], listed: WordList) -> Spelling | None:
    if char == "ゎ" and before.chars[-1:] in ("く", "ぐ"):  # くわ is か.
        return _respelt(before.chars[:-1] + "かが"[before.chars[-1] == "ぐ"], before, listed)
    chars, prefix = before.chars + char, before.prefix and unidic().follow(before.prefix, char)
    if not prefix and (UNWRITTEN in before.traits or not listed.starts_with(chars)):
        return None
    new = traits and tuple(trait for trait in traits if trait == UNMARKED or trait not in before.traits)
    return Spelling(chars, prefix, before.traits + new)


def _long_vowel(before: Spelling, listed: WordList) -> Spelling | None:
    """むかう as むこう, けふ as きょう and しやう as しょう."""
    tail = before.chars[-1]
    if not "ぁ" <= tail <= "ゔ" or UNWRITTEN in before.traits:
        return None
    said = modern("ん" + tail + "う")[1:]
    return _respelt(before.chars[:-1] + said, before, listed) if said != tail + "う" else None


def _respelt(chars: str, before: Spelling, listed: WordList) -> Spelling | None:
    prefix = unidic().follow(unidic().root, chars)
    traits = before.traits if HISTORICAL in before.traits else (*before.traits, HISTORICAL)
    return Spelling(chars, prefix, traits) if prefix or listed.starts_with(chars) else None
