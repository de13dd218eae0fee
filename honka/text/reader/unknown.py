"""Last resorts, so that every character has a way to be read."""

import re
from dataclasses import replace

from honka.text import morae
from honka.text.lexicon import dictionary
from honka.text.lexicon.entry import LexiconEntry
from honka.text.lexicon.grammar import NOUN
from honka.text.lexicon.lexicon import Lexicon
from honka.text.reader.decoder import Edge
from honka.text.script.kana import KANJI, UNKNOWN, is_kana
from honka.text.script.normalise import Script

_KANJI = re.compile(f"[{KANJI}]")
_LETTERS = re.compile("[a-z]{1,30}")
_GLIDE = re.compile("[きぎしじちぢにひびみり](?:[やよ][うふ]|ゆう)|[じぢ]や")
_OPENS_NO_WORD = "ぁぃぅぇぉゃゅょゎんーっ"
_KANA_COST, _KANJI_COST, _LOANWORD_COST, _GLIDE_COST = 12.5, 20.0, 15.0, 11.0


def add_unknown_words(edges: list[list[Edge]], script: Script, lexicon: Lexicon) -> None:
    chars = script.chars
    for glide in _GLIDE.finditer(chars):
        edges[glide.start()].append((glide.end(), 0.0, _glide(glide[0], lexicon)))
    for at, char in enumerate(chars):
        if is_kana(char) or char == "ー":
            edges[at].append((at + 1, 0.0, _unknown("が" if char in "ゕゖ" else char, _KANA_COST, lexicon)))
            if at in script.loanwords and at - 1 not in script.loanwords:
                end = next(end for end in range(at, len(chars) + 1) if end not in script.loanwords)
                edges[at].append((end, 0.5 * (end - at), _unknown(chars[at:end], _LOANWORD_COST, lexicon)))
        elif letters := _LETTERS.match(chars, at):
            edges[at] = [(at + 1, _KANJI_COST, _unknown(UNKNOWN, 1.0, lexicon))]
            edges[at].append((letters.end(), 0.0, _unknown(UNKNOWN * len(letters[0]), 10.0, lexicon)))
        elif _KANJI.match(char):
            if not any(end == at + 1 for end, _, _ in edges[at]):
                kana = (*dictionary.readings_of(char), UNKNOWN)[0]
                edges[at].append((at + 1, 0.0, _unknown(kana, _KANJI_COST, lexicon)))
        elif char == "ゝ":
            edges[at].append((at + 1, 0.0, _unknown(UNKNOWN, _KANA_COST, lexicon)))
        else:
            edges[at] = [(at + 1, 0.0, _unknown(UNKNOWN, 1.0, lexicon))]


def _glide(kana: str, lexicon: Lexicon) -> LexiconEntry:
    """Historical kana write きょう as きやう, which is two morae though no word explains it."""
    entry = lexicon.entry(kana, NOUN, kana, 0.0, rarity=_GLIDE_COST)
    return replace(entry, modern=morae.modern(kana) if len(kana) > 2 else "じゃ", morae=len(kana) - 1)


def _unknown(kana: str, rarity: float, lexicon: Lexicon) -> LexiconEntry:
    def build() -> LexiconEntry:
        # A lone kana may be any part of any word, so it says nothing of what follows.
        entry = lexicon.entry(UNKNOWN, NOUN if len(kana) > 1 else "?", "", 0.0, rarity=rarity)
        opening = rarity + 1 + 20 * (kana[0] in _OPENS_NO_WORD)
        entry = replace(entry, kana=kana, pos="", word="", word_class=NOUN, known=False, opening=opening)
        return replace(entry, morae=morae.count(kana), vowels=int(kana[0] in "あいうお"))

    return lexicon.cached((kana, rarity), build)
