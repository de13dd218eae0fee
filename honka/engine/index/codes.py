"""Kana keys as numbers, so that NumPy can compare them."""

import numpy as np
from numpy.typing import NDArray

from honka.text.script.kana import UNKNOWN

ALPHABET = "あいうえおかきくけこさしすせそたちつてとなにぬねのはひふへほまみむめもやゆよらりるれろわ"
KANA_BITS = 6

# 0 is padding or an unreadable character.
_CODE = np.zeros(ord("ん") + 2, np.uint8)
_CODE[[ord(kana) for kana in ALPHABET]] = np.arange(1, len(ALPHABET) + 1)
# All bits are set for a missing kana, so any run that holds one comes out negative.
_OR_NEGATIVE = np.r_[-1, 1:256]


def encode(key: str) -> NDArray[np.uint8]:
    return _CODE.take(np.frombuffer(key.encode("utf-32-le"), np.uint32), mode="clip")


def decode(kana: NDArray[np.uint8]) -> str:
    return "".join((UNKNOWN + ALPHABET)[code] for code in kana.tolist())


def ngrams(kana: NDArray[np.uint8], n: int) -> NDArray[np.int64]:
    """The code of the n kana from each position on the last axis, or 0 where one of them is missing."""
    count = max(kana.shape[-1] - n + 1, 0)
    codes, wide = np.zeros(kana.shape, np.int64), _OR_NEGATIVE.take(kana)
    head = wide[..., :count]
    for offset in range(1, n):
        head = head << KANA_BITS | wide[..., offset : offset + count]
    np.maximum(head, 0, out=codes[..., :count])
    return codes
