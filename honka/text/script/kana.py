"""The kana key, on which all matching happens."""

import re
import unicodedata

UNKNOWN = "〓"
"""Stands in a reading for a character that cannot be read. It never matches, not even itself."""

_HIRAGANA = [chr(code) for code in range(ord("ぁ"), ord("ゖ") + 1)]
_SAME_SOUND = dict(zip("ぁぃぅぇぉっゃゅょゎゕゖゐゑをん", "あいうえおつやゆよわかけいえおむ", strict=True))
_TO_KEY = str.maketrans(
    {kana: _SAME_SOUND.get(kana, unicodedata.normalize("NFD", kana)[0]) for kana in _HIRAGANA}
)
_TO_UNVOICED = str.maketrans({kana: unicodedata.normalize("NFD", kana)[0] for kana in _HIRAGANA})
_TO_HIRAGANA = str.maketrans({chr(ord(kana) + 0x60): kana for kana in _HIRAGANA})
_TO_KATAKANA = {ord(kana): code for code, kana in _TO_HIRAGANA.items()}
_ALL_KANA = frozenset(_HIRAGANA)

KANJI = "\u3400-\u9fff\uf900-\ufaff\U00020000-\U000323af"
"""The ranges of kanji, for a character class."""
ANY_KANA = re.compile("[ぁ-ヶ]")
"""One hiragana or katakana."""


def key_of(kana: str) -> str:
    """Fold a hiragana reading, kana for kana, over what manuscripts do not tell apart.

    Voicing goes, small kana grow, ゐゑを become いえお and ん becomes む.
    """
    return kana.translate(_TO_KEY)


def unvoiced(kana: str) -> str:
    return kana.translate(_TO_UNVOICED)


def voiced(kana: str, mark: str = "\u3099") -> str:
    """One kana with a voicing mark, or as it is if it takes none."""
    marked = unicodedata.normalize("NFC", unvoiced(kana) + mark)
    return marked if len(marked) == 1 else kana


def hiragana(text: str) -> str:
    return text.translate(_TO_HIRAGANA)


def katakana(text: str) -> str:
    return text.translate(_TO_KATAKANA)


def is_kana(text: str) -> bool:
    """Whether this is hiragana and nothing else."""
    return _ALL_KANA.issuperset(text)


def without_long_marks(kana: str) -> str:
    """Spell each ー as the vowel that it lengthens."""
    letters = list(kana)
    for at, letter in enumerate(letters):
        if letter == "ー":
            vowel = unicodedata.name(letters[at - 1], "")[-1:] if at and is_kana(letters[at - 1]) else ""
            letters[at] = dict(zip("AIUEON", "あいうえうん", strict=True)).get(vowel, UNKNOWN)
    return "".join(letters)
