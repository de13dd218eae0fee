"""The kana key, on which all matching happens."""

import unicodedata

UNKNOWN = "〓"
"""Stands in a reading for a character that cannot be read. It never matches, not even itself."""

_HIRAGANA = [chr(code) for code in range(ord("ぁ"), ord("ゖ") + 1)]
_SAME_SOUND = dict(zip("ぁぃぅぇぉっゃゅょゎゕゖゐゑをん", "あいうえおつやゆよわかけいえおむ", strict=True))
_TO_KEY = str.maketrans(
    {kana: _SAME_SOUND.get(kana, unicodedata.normalize("NFD", kana)[0]) for kana in _HIRAGANA}
)


def key_of(kana: str) -> str:
    """Fold a hiragana reading, kana for kana, over what manuscripts do not tell apart.

    Voicing goes, small kana grow, ゐゑを become いえお and ん becomes む.
    """
    return kana.translate(_TO_KEY)
