"""The dictionary's words as entries: in historical kana, and tied to the lexicon's words where it has them."""

import re
from collections.abc import Iterator
from dataclasses import replace
from functools import cache

from honka.text import morae
from honka.text.align import align_word
from honka.text.dictionary import Morpheme, morpheme
from honka.text.entry import Entry
from honka.text.grammar import NOUN, is_bound
from honka.text.inflection import is_verb
from honka.text.kana import KANJI, hiragana, is_kana, key_of, without_long_marks
from honka.text.lexicon import Lexicon
from honka.text.normalise import normalise
from honka.text.tables import table
from honka.text.spelling import keys_of

_TAGS = {
    "名詞": NOUN, "代名詞": "代", "副詞": "副", "感動詞": "感", "接頭辞": "接頭", "接尾辞": "接尾", "連体詞": "連体詞",
    "接続詞": "副", "形状詞": "形動ナリ", "形容詞": "形ク",
}  # fmt: skip
_HAS_KANJI = re.compile(f"[{KANJI}]")
_CONJUGATION = re.compile(r"(四段|五段|[上下][一二]段)-(ワア|.)行|(.)行変格")
_MEDIAL = str.maketrans("わ", "は")
D = dict(base=9.0, slope=0.5, chinese=2.5, name=2.5, link=4.0, linkslope=0.3, kana=1.0, single=1.0)


def borrowed(described: str, lexicon: Lexicon) -> Entry | None:
    """The entry for one of `dictionary.sightings`."""
    if described not in lexicon.borrowed:
        word = morpheme(described)
        lexicon.borrowed[described] = word and _entry(word, lexicon)
    return lexicon.borrowed[described]


def of_haiku(chars: str, lexicon: Lexicon) -> Iterator[tuple[int, int, Entry]]:
    """The season words and other words of haiku that these characters hold, with their start and end."""
    words = _haiku_words()
    for start in range(len(chars)):
        for spelling, kana, pos in words.get(chars[start], ()):
            if chars.startswith(spelling, start):
                name = f"{spelling}\t{kana}\t{pos}"
                entry = lexicon.borrowed.get(name)
                if entry is None:
                    word = Morpheme(spelling, kana, spelling, pos, "", "", "和", 0)
                    entry = lexicon.borrowed[name] = _entry(word, lexicon, kana)
                yield start, start + len(spelling), entry


@cache
def _haiku_words() -> dict[str, list[tuple[str, str, str]]]:
    """By first character. The lists give modern readings."""
    rows = [(row[0], row[1], (*row[2:3], "名詞")[0]) for row in table("haiku_words")]
    for word, kana, _, _, variants, inflects in table("kigo"):
        pos = {"verb": "動詞", "adjective": "形容詞"}.get(inflects, "名詞")
        rows += [(spelling, kana, pos) for spelling in (word, *variants.split())]
    words: dict[str, list[tuple[str, str, str]]] = {}
    for spelling, kana, pos in rows:
        if chars := normalise(spelling).chars:
            words.setdefault(chars[0], []).append((chars, hiragana(kana), pos))
    return words


def _entry(word: Morpheme, lexicon: Lexicon, spoken: str = "") -> Entry:
    pos, in_kana = _tag(word), not _HAS_KANJI.search(word.surface)
    modern = hiragana(word.surface) if in_kana else word.kana
    kana = without_long_marks(modern)
    if not in_kana and word.origin in ("和", "固") and (known := _same_word(kana, pos, lexicon)):
        cost = D["link"] + D["linkslope"] * word.cost / 1000 + D["name"] * (word.origin == "固")
        cost += 0.5 * max(0.0, 8 - known.rarity) + D["single"] * (len(kana) == 1)
        return replace(known, cost=cost, lemma=word.lemma, learnt=False, difference=type(known.difference)())
    if not in_kana and word.origin != "外":
        kana = _historical(word, kana, lexicon)
    rarity = D["base"] + D["slope"] * word.cost / 1000 + D["kana"] * in_kana
    rarity += D["name"] * (word.origin == "固")
    entry = lexicon.entry(kana, pos, "", 0.0, rarity=rarity - 5 * is_bound(pos))
    entry.word, entry.chinese = "", word.origin in ("漢", "混", "外")
    entry.lemma, entry.pos = word.lemma, "固有名詞" if word.detail == "固有名詞" else word.pos
    if (
        not word.conjugation.startswith("文語")
        and key_of(modern) == key_of(morae.modern(modern, verb=True))
        or word.origin != "和"
    ):
        entry.modern = modern
        entry.morae = morae.count(modern)
    if spoken:
        entry.modern, entry.morae = spoken, morae.count(spoken)
    return entry


def _tag(word: Morpheme) -> str:
    if word.pos != "動詞":
        return _TAGS.get(word.pos, word.pos)
    if not (conjugation := _CONJUGATION.search(word.conjugation)):
        return "ラ四"
    grade, row, irregular = conjugation.groups()
    if irregular:
        return irregular + "変"
    return row.replace("ワア", "ハ") + ("四" if grade in ("四段", "五段") else grade[0] + "二")


def _same_word(kana: str, pos: str, lexicon: Lexicon) -> Entry | None:
    same = (
        entry
        for entry in lexicon.look_up(kana)[0]
        if entry.learnt and entry.difference.unmarked + entry.difference.cost == 0
        if entry.pos == pos or (is_verb(pos) and entry.pos[1:] == pos[1:]) or entry.pos[0] == pos[0] == "形"
    )
    return min(same, key=lambda entry: entry.rarity + entry.cost, default=None)


def _historical(word: Morpheme, kana: str, lexicon: Lexicon) -> str:
    """Respell each kanji as the lexicon reads it elsewhere, and failing that by the commonest rule."""
    parts = []
    for start, end, part in align_word(word.surface, kana):
        chars = word.surface[start:end]
        if not is_kana(chars):
            readings = (entry.kana[: len(part)] for entry in lexicon.look_up(chars)[0])
            guess = part[0] + part[1:].translate(_MEDIAL) if word.origin == "和" else part
            part = next(
                (
                    part[0] + each[1:]
                    if key_of(each[0]) == key_of(part[0]) and each[0] not in "ゐゑを"
                    else each
                    for each in readings
                    if key_of(part) in keys_of(each)
                ),
                guess,
            )
        parts.append(part)
    kana = "".join(parts)
    if "ワア行" in word.conjugation and kana[-1] in "わいうえ":
        kana = kana[:-1] + "はひふへ"["わいうえ".index(kana[-1])]
    return kana
