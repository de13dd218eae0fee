"""The dictionary's words as entries: in historical kana, and tied to the lexicon's where they can be."""

import re
from dataclasses import replace
from functools import partial

from honka.text import morae
from honka.text.inflection import is_verb
from honka.text.lexicon.align import align_word
from honka.text.lexicon.chinese_readings import in_historical_spelling
from honka.text.lexicon.dictionary import Morpheme, morpheme
from honka.text.lexicon.entry import LexiconEntry
from honka.text.lexicon.grammar import NOUN
from honka.text.lexicon.lexicon import Lexicon
from honka.text.lexicon.spelling import SAME, keys_of
from honka.text.script.kana import KANJI, hiragana, is_kana, key_of, unvoiced, voiced, without_long_marks

_TAGS = {
    "名詞": NOUN, "代名詞": "代", "副詞": "副", "感動詞": "感", "接頭辞": "接頭",
    "接尾辞": "接尾", "連体詞": "連体詞", "接続詞": "副", "形状詞": "形動ナリ", "形容詞": "形ク",
}  # fmt: skip
_HAS_KANJI = re.compile(f"[{KANJI}]")
_CONJUGATION = re.compile(r"(四段|五段|[上下][一二]段)-(ワア|.)行|(.)行変格")
_MEDIAL = str.maketrans("わ", "は")
# Costs of a word that only the dictionary holds, and of its spelling for a word that the lexicon holds too.
_NEW_WORD, _NEW_WORD_SLOPE, _NEW_SPELLING, _NEW_SPELLING_SLOPE = 9.0, 0.5, 4.0, 0.3
_NAME, _IN_KANA, _ONE_KANA, _MODERN_FORM = 2.5, 1.0, 1.0, 3.0


def unidic_entry(node: str, lexicon: Lexicon) -> LexiconEntry | None:
    """The entry for one of `dictionary.lattice_nodes`."""
    word = morpheme(node)
    return lexicon.cached(node, partial(_entry, word, lexicon)) if word else None


def _entry(word: Morpheme, lexicon: Lexicon) -> LexiconEntry:
    pos, in_kana = _tag(word), not _HAS_KANJI.search(word.surface)
    modern = hiragana(word.surface) if in_kana else word.kana
    kana = without_long_marks(modern)
    if (
        not in_kana
        and word.origin in ("和", "固")
        and not _classical_equivalent(word)
        and (known := _same_word(kana, pos, lexicon))
    ):
        cost = _NEW_SPELLING + _NEW_SPELLING_SLOPE * word.cost / 1000 + _NAME * (word.origin == "固")
        cost += 0.5 * max(0.0, 8 - known.rarity) + _ONE_KANA * (len(kana) == 1)
        return replace(known, cost=cost, lemma=word.lemma, learnt=False, difference=SAME)
    if not in_kana and word.origin not in ("漢", "外"):
        kana = historical_kana(word, kana, lexicon)
    if not in_kana and (word.origin == "漢" or "ょ" in kana or "ゅ" in kana):
        kana = in_historical_spelling(word.surface, kana)
    rarity = _NEW_WORD + _NEW_WORD_SLOPE * word.cost / 1000 + _IN_KANA * in_kana
    rarity += _NAME * (word.origin == "固")
    entry = lexicon.entry(kana, pos, "", 0.0, rarity=rarity - 5 * ("助" in pos))
    if equivalent := _classical_equivalent(word):
        classical = lexicon.entry(*equivalent, "", 0.0)
        entry.word_class, entry.context = classical.word_class, classical.context
        entry.rarity -= _MODERN_FORM
        entry.opening = lexicon.grammar.opening(classical.context, classical.word_class, entry.rarity)
    entry.word, entry.chinese = "", word.origin in ("漢", "混", "外")
    entry.lemma, entry.pos = word.lemma, "固有名詞" if word.detail == "固有名詞" else word.pos
    is_modern = not word.conjugation.startswith("文語") and key_of(modern) == key_of(
        morae.modern(modern, verb=True)
    )
    if is_modern or word.origin != "和":
        entry.modern = modern
        entry.morae = morae.count(modern)
    return entry


def _classical_equivalent(word: Morpheme) -> tuple[str, str] | None:
    """For a modern inflection, a classical word that stands in the same places."""
    if word.pos == "動詞" and "音便" in word.form:
        return "〓り", "ラ四"
    if word.pos == "形容詞" and word.kana.endswith("い"):
        return "〓き", "形ク"
    if word.pos == "助動詞" and not word.conjugation.startswith("文語"):
        return (
            ("ぬ", "消")
            if word.lemma == "ない"
            else ("なり", "断")
            if word.lemma in ("だ", "です")
            else ("し", "過")
        )
    return None


def _tag(word: Morpheme) -> str:
    if word.voiced_in_compound:
        return "接尾"
    if word.pos != "動詞":
        return _TAGS.get(word.pos, word.pos)
    if not (conjugation := _CONJUGATION.search(word.conjugation)):
        return "ラ四"
    grade, row, irregular = conjugation.groups()
    if irregular:
        return irregular + "変"
    return row.replace("ワア", "ハ") + ("四" if grade in ("四段", "五段") else grade[0] + "二")


def _same_word(kana: str, pos: str, lexicon: Lexicon) -> LexiconEntry | None:
    same = (
        entry
        for entry in lexicon.look_up(kana)[0]
        if entry.difference.unmarked + entry.difference.cost == 0
        if entry.pos == pos or (is_verb(pos) and entry.pos[1:] == pos[1:]) or entry.pos[0] == pos[0] == "形"
    )
    return min(same, key=lambda entry: entry.rarity + entry.cost, default=None)


def historical_kana(word: Morpheme, kana: str, lexicon: Lexicon) -> str:
    """Respell each kanji as the lexicon reads it elsewhere, and failing that by the commonest rule."""
    kana = "".join(
        part
        if is_kana(word.surface[start:end])
        else _respelt(word.surface[start:end], part, word.origin == "和", lexicon)
        for start, end, part in align_word(word.surface, kana)
    )
    if "ワア行" in word.conjugation and kana[-1] in "わいうえ":
        kana = kana[:-1] + "はひふへ"["わいうえ".index(kana[-1])]
    return kana


def _respelt(kanji: str, modern: str, native: bool, lexicon: Lexicon) -> str:
    entries = sorted(lexicon.look_up(kanji)[0], key=lambda entry: entry.cost + entry.rarity)
    readings = [each for entry in entries for each in (entry.kana, entry.kana[: len(modern)])]
    readings += [item.partition("\t")[0] for item in lexicon.parts(kanji)]
    if native and len(modern) > 1:
        readings += [
            entry.kana for entry in sorted(lexicon.look_up(modern)[0], key=lambda entry: entry.rarity)
        ]
    for kana in readings:
        if key_of(modern) in keys_of(kana) and (len(kana) > 1 or kana in "ゐゑをぢづ"):
            return _voiced_as(modern, kana)
    return modern[0] + modern[1:].translate(_MEDIAL) if native else modern


def _voiced_as(modern: str, kana: str) -> str:
    """The dictionary knows which sounds of this word are voiced. A corpus may mark none."""
    if len(kana) == len(modern):
        kana = "".join(
            voiced(own) if own == unvoiced(own) and sound == voiced(sound) != unvoiced(sound) else own
            for own, sound in zip(kana, modern, strict=True)
        )
    return modern[0] + kana[1:] if unvoiced(kana[0]) == unvoiced(modern[0]) else kana
