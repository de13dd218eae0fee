"""Whether words that are spelt or sound like a kigo are that kigo, in its own sense."""

import re
from collections.abc import Sequence
from functools import cache, lru_cache

from honka.haiku.kigo import NO_SEASON, SEASONS, Kigo
from honka.haiku.kigo_forms import spellings
from honka.text.lexicon.grammar import inflects, is_bound
from honka.text.reader.haiku.entry import ENDS_A_CONTINUATIVE
from honka.text.script.kana import KANJI, is_kana, unvoiced
from honka.text.script.normalise import normalise
from honka.text.spoken import SpokenWord
from honka.text.word_lists import table

NAME = "固有名詞"

_KANJI = re.compile(f"[{KANJI}]")
_KATAKANA = re.compile("[ァ-ヺ]")
_AS_SOUNDED = str.maketrans("ぢづを", "じずお")
_SEASONAL_IN_CHINESE = {*SEASONS, "雪"}
_ONLY_A_LIKENESS = ("色", "形", "型", "柄", "模様", "印", "味")
_MADE_OF = (
    *("パン", "ジャム", "ジュース", "ソース", "ケーキ", "パイ", "ティー", "ガム"),
    *("色", "味", "柄", "模様"),
)
_AFTER_A_VERB = ("けり", "ます", "まし", "たい", "たり", "ぬ", "て", "つつ", "ながら", "そう")
_OF_TIME = ("始める", "初める", "終える", "終わる", "過ぎる")
_ENDS_A_COMPOUND = (
    *_OF_TIME,
    *("掛ける", "続ける", "直す", "損ねる", "損なう", "忘れる", "慣れる", "合う", "込む", "尽くす", "足す"),
    *("替える", "返す", "止める", "上げる", "付ける", "回す", "易い", "難い", "辛い"),
)
"""Verbs and adjectives that say how the verb before them is done."""


@lru_cache(maxsize=1 << 16)
def sound_of(kana: str) -> str:
    """Voicing counts, since がっこう is no 郭公, but not that of the first kana, which a compound may add."""
    kana = kana.translate(_AS_SOUNDED)
    return unvoiced(kana[:1]) + kana[1:]


@lru_cache(maxsize=1 << 16)
def kanji_in(text: str) -> frozenset[str]:
    return frozenset(_KANJI.findall(normalise(text).chars))


@cache
def _usual_in_kana() -> dict[str, str]:
    return {row[0]: row[1] for row in table("kigo_in_kana")}


def is_noun(word: SpokenWord) -> bool:
    return not (
        word.pos in ("副詞", "連体詞", "接続詞", "感動詞", "代名詞") or is_particle(word) or _conjugates(word)
    )


def is_particle(word: SpokenWord) -> bool:
    return is_bound(word.pos) and not word.pos.startswith("接尾")


def _conjugates(word: SpokenWord) -> bool:
    return inflects(word.pos) and word.pos != "形状詞"


def is_as_spelt(entry: Kigo, words: Sequence[SpokenWord], sounds_alike: bool) -> bool:
    """For words that are spelt as the kigo is."""
    first, last = words[0], words[-1]
    if not kanji_in("".join([word.chars for word in words])):
        if is_particle(first) or (len(words) > 1 and is_particle(last) and len(entry.reading) < 5):
            return False
        if len(words) > 1 or len(entry.reading) > 3:
            return True
        is_loan = bool(_KATAKANA.match(entry.word)) and not _KATAKANA.match(first.text)
        return (bool(entry.inflects) or not _conjugates(first)) and not (is_loan and kanji_in(first.lemma))
    if len(words) > 1 or sounds_alike:
        return len(words) > 1 or bool(entry.inflects) or not _conjugates(first) or len(first.chars) > 1
    # Another reading of a noun is usually the same thing, as かえる is. That of an affix or a number is not.
    counts = first.kana.endswith(("がつ", "げつ")) and not entry.reading.endswith(("がつ", "げつ"))
    return not counts and (first.pos in ("名詞", "名") or len(first.chars) > 1) and first.pos != NAME


def is_as_sounded(entry: Kigo, words: Sequence[SpokenWord]) -> bool:
    """For words that sound like the kigo, and are written more or less in kana."""
    first, last, chars = words[0], words[-1], "".join([word.chars for word in words])
    if not (first.chars and last.chars) or is_particle(first) or is_particle(last):
        return False  # 花の is not 花野, and a word that nothing spells is no kigo.
    kanji, own = kanji_in(chars), [kanji_in(spelling) for spelling in spellings(entry)]
    if kanji:
        if not any(kanji == each or (kanji < each and len(kanji) < len(chars)) for each in own):
            return False  # 風 is not 風邪.
        # A verb is a noun after の (秋のくれ), or at the end of a compound (稲刈り).
        is_nominal = (len(words) > 1 and words[-2].chars == "の") or (len(kanji) > 1 and kanji in own)
        return bool(entry.inflects) or not _conjugates(last) or is_nominal
    if chars[0] != entry.reading[0] and unvoiced(chars[0]) == unvoiced(entry.reading[0]) and len(chars) < 3:
        return False
    if not entry.inflects and _conjugates(last):
        return False  # 大きく is not 大菊.
    if (
        len(words) == 1
        and (usual := _usual_in_kana().get(first.kana))
        and (is_noun(first) or usual == NO_SEASON)
    ):
        return usual == entry.word
    # The reader has chosen among homophones, and its lemma shows which it took: ゆき is 雪 or 行き.
    meant = [kanji_in(word.lemma) for word in words if not is_particle(word)]
    if any(meant):
        agrees = any(lemma & each for lemma in meant for each in own)
        return agrees and (sum(word.morae for word in words) > 2 or bool(_KATAKANA.match(first.text)))
    return len(chars) > 3 and not _KATAKANA.match(first.lemma)  # ボタン is not 牡丹.


def is_part(entry: Kigo, word: SpokenWord, before: str, after: str) -> bool:
    """Whether a kigo is one end of a compound and sounds as it does alone: 焼栗 holds 栗, and 青春 no 春."""
    own = word.chars[len(before) : len(word.chars) - len(after)]
    if word.pos == NAME or entry.inflects or own == "花" or after in _ONLY_A_LIKENESS:
        return False
    if after and is_kana(after[0]) and (len(after) == 1 or inflects(word.pos)):
        # What follows is okurigana, and 薄く holds no 薄.
        return len(own) > 1 and after in "りるさに"
    if is_kana(own) and (len(own) < 3 or after or not _may_mean(word, before, entry)):
        return False
    reading = sound_of(entry.reading)
    if before:
        return sound_of(word.kana[-len(reading) :]) == reading and not _conjugates(word)
    return sound_of(word.kana).startswith(reading) or own in _SEASONAL_IN_CHINESE


def _may_mean(word: SpokenWord, before: str, entry: Kigo) -> bool:
    """山ふところ is 山懐, and so holds no 野老."""
    return kanji_in(word.lemma) - kanji_in(before) <= kanji_in("".join(spellings(entry)))


def is_without_marks(entry: Kigo, words: Sequence[SpokenWord]) -> bool:
    """For scraps that would be a kigo if they were voiced, as old texts leave it: 小夜しくれ, きりきりす."""
    kanji, size = kanji_in("".join([word.chars for word in words])), len(entry.reading)
    has_its_kanji = kanji <= kanji_in("".join(spellings(entry)))
    return (
        len(words) > 1
        and has_its_kanji
        and (size > 4 or (size == 4 and bool(kanji) and not is_particle(words[-1])))
    )


def opens_another_word(entry: Kigo, text: str, after: SpokenWord) -> bool:
    """メロンパン is no melon, 桜色 no cherry blossom, and かきかけ no persimmon."""
    is_short = len(text) < 3 and is_kana(text)
    if is_short and text[-1:] in ENDS_A_CONTINUATIVE and after.lemma in _ENDS_A_COMPOUND:
        return not (entry.word in SEASONS and after.lemma in _OF_TIME)  # あき過ぎて
    if is_short and is_kana(after.text):
        return (is_noun(after) and after.morae < 3) or after.chars in _AFTER_A_VERB
    return entry.category in ("植物", "動物") and after.text in _MADE_OF
