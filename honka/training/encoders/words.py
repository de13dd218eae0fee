"""Which words carry meaning, and what two words may have in common."""

import re
from collections import Counter

from honka.text.reading import Word
from honka.text.script.kana import KANJI, key_of

KANJI_LETTER = re.compile(f"[{KANJI}]")
_GRAMMATICAL = re.compile(r".*助.*|消?推|過|完|消|断|接[尾頭]辞?|自可受|使|願|可|比|自|受|継|丁")


def is_grammatical(word: Word) -> bool:
    return bool(_GRAMMATICAL.fullmatch(word.pos))


def is_noun(word: Word) -> bool:
    return word.pos.startswith("名")


def parts_of(word: Word, nouns: Counter[str]) -> list[str]:
    """A verb's or an adjective's stem, or a noun's reading, its kanji, and halves that are nouns too."""
    if not word.pos or is_grammatical(word):
        return []
    key, kanji = key_of(word.kana), KANJI_LETTER.findall(word.lemma)
    if not is_noun(word):
        return [f"{key[:1]}/{''.join(kanji) or key_of(word.lemma)}"]
    halves = [half for cut in range(1, len(key)) for half in (key[:cut], key[cut:])]
    known_halves = [half for half in halves if len(half) > 1 and nouns[half] >= 5]
    return [key, *known_halves, *(kanji if len(word.lemma) > 1 or len(key) == 1 else [])]
