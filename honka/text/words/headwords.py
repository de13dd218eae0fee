"""The shipped list of waka's words, looked up by form and by spelling."""

import re
from collections import defaultdict
from functools import cache
from typing import NamedTuple

from honka.text.inflection import endings, is_verb
from honka.text.script.kana import KANJI, key_of
from honka.text.word_lists import table

NOUN, VERB, ADJECTIVE, ADJECTIVAL_NOUN = "名詞", "動詞", "形容詞", "形容動詞"
PRONOUN, ADVERB, PARTICLE, AUXILIARY = "代名詞", "副詞", "助詞", "助動詞"
PREFIX, SUFFIX, UNKNOWN_WORD = "接頭辞", "接尾辞", "未知語"
INFLECTING = (VERB, ADJECTIVE, ADJECTIVAL_NOUN)
PARTS_OF_SPEECH = (
    NOUN, PRONOUN, *INFLECTING, ADVERB, "連体詞", "接続詞", "感動詞", "連語",
    PARTICLE, AUXILIARY, PREFIX, SUFFIX, UNKNOWN_WORD,
)  # fmt: skip

_BY_TAG = {
    "名": NOUN, "数": NOUN, "名副": NOUN, "固有名詞": NOUN, "代": PRONOUN, "副": ADVERB, "感": "感動詞",
    "接頭": PREFIX, "接尾": SUFFIX, "形動ナリ": ADJECTIVAL_NOUN, "形状詞": ADJECTIVAL_NOUN, "": UNKNOWN_WORD,
}  # fmt: skip
_KANJI = re.compile(f"[{KANJI}]")


class Headword(NamedTuple):
    kana: str
    """Its dictionary form."""
    tags: tuple[str, ...]
    spellings: tuple[str, ...]
    cues: tuple[str, ...] = ()
    variants: tuple[str, ...] = ()
    """Other forms of the same word: むめ for うめ."""

    @property
    def lemma(self) -> str:
        return self.spellings[0]

    @property
    def pos(self) -> str:
        return part_of_speech(self.tags[0])

    def can_be_written(self, kanji: set[str]) -> bool:
        return any(kanji <= set(spelling) for spelling in self.spellings)


@cache
def part_of_speech(tag: str) -> str:
    """One of `PARTS_OF_SPEECH`, for a tag of the Hachidaishū dataset or of UniDic."""
    if tag in PARTS_OF_SPEECH or tag in _BY_TAG:
        return _BY_TAG.get(tag, tag)
    if is_verb(tag):
        return VERB
    return ADJECTIVE if tag.startswith("形") else PARTICLE if "助" in tag else AUXILIARY


def kanji_in(spelling: str) -> set[str]:
    return set(_KANJI.findall(spelling))


def with_form(kana: str) -> tuple[Headword, ...]:
    """The words that have this form. Voicing and ゐゑを count only if some word agrees in them."""
    exact, by_key = _forms()
    return exact.get(kana) or by_key.get(key_of(kana), ())


def with_key(kana: str) -> tuple[Headword, ...]:
    return _forms()[1].get(key_of(kana), ())


def with_spelling(spelling: str) -> tuple[Headword, ...]:
    return _spellings().get(spelling, ())


@cache
def headwords() -> list[Headword]:
    rows = ([tuple(cell.split()) for cell in (*row, "")] for row in table("headwords"))
    return [Headword(kana[0], tags, spellings, cues, kana[1:]) for kana, tags, spellings, cues, *_ in rows]


@cache
def joined_words() -> dict[str, Headword]:
    """By their keys, the nouns that are one word even where a source has two: 夕暮."""
    return {key_of(kana): with_form(kana)[0] for (kana,) in table("joined_words")}


@cache
def _forms() -> tuple[dict[str, tuple[Headword, ...]], dict[str, tuple[Headword, ...]]]:
    exact: dict[str, tuple[Headword, ...]] = defaultdict(tuple)
    by_key: dict[str, tuple[Headword, ...]] = defaultdict(tuple)
    for word in headwords():
        forms = {
            form
            for tag in word.tags
            for kana in (word.kana, *word.variants)
            for form in _inflections(kana, tag)
        }
        for form in forms:
            exact[form] += (word,)
        for key in set(map(key_of, forms)):
            by_key[key] += (word,)
    return dict(exact), dict(by_key)


@cache
def _spellings() -> dict[str, tuple[Headword, ...]]:
    found: dict[str, tuple[Headword, ...]] = defaultdict(tuple)
    for word in headwords():
        for spelling in word.spellings:
            found[spelling] += (word,)
    return dict(found)


def _inflections(kana: str, tag: str) -> list[str]:
    if tag == "カ変":
        return ["こ", "き", "く", "くる", "くれ", "こよ"]
    if tag.endswith("一"):
        return [kana[:-1] + ending for ending in ("", "る", "れ", "よ")]
    if not (all_endings := endings(tag)):
        return [kana]
    return [kana, *(kana[: -len(all_endings[0])] + ending for ending in all_endings)]
