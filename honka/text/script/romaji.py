"""Romanised Japanese as kana: Hepburn, Kunrei, and the letter-for-letter spelling of historical kana."""

import re
import unicodedata
from collections.abc import Iterator
from functools import cache

from honka.text.script.kana import UNKNOWN

_ROWS = {
    "": "あいうえお", "k": "かきくけこ", "g": "がぎぐげご", "s": "さしすせそ", "z": "ざじずぜぞ",
    "t": "たちつてと", "d": "だぢづでど", "n": "なにぬねの", "h": "はひふへほ", "f": "はひふへほ",
    "b": "ばびぶべぼ", "p": "ぱぴぷぺぽ", "m": "まみむめも", "y": "やいゆえよ", "r": "らりるれろ",
    "w": "わゐうゑを",
}  # fmt: skip
_PALATAL = {"sh": "し", "ch": "ち", "j": "じ", "dj": "ぢ"} | {
    consonant + "y": _ROWS[consonant][1] for consonant in "kgsztdnhbpmr"
}
_PLAIN = {
    onset + vowel: kana for onset, row in _ROWS.items() for vowel, kana in zip("aiueo", row, strict=True)
}
_SYLLABLES = (
    _PLAIN
    | {
        onset + vowel: kana + glide
        for onset, kana in _PALATAL.items()
        for vowel, glide in zip("aiueo", ("ゃ", "", "ゅ", "ぇ", "ょ"), strict=True)
    }
    | {"tsu": "つ", "dzu": "づ", "kwa": "くわ", "gwa": "ぐわ", "kwi": "くゐ", "kwe": "くゑ", "gwe": "ぐゑ"}
)
_LENGTHENED = dict(zip("aiueo", "あいうえう", strict=True))
_TOKEN = re.compile(
    rf"(?P<syllable>{'|'.join(sorted(_SYLLABLES, key=len, reverse=True))})"
    r"|(?P<nasal>n['’]?|m(?=[bmp]))|(?P<double>([kgstdhfbpzjr])(?=\4)|t(?=ch))|(?P<letter>[a-z])"
)
_LETTER_FOR_LETTER = _PLAIN | {"m": "む", "n": "ん", "k": "つ", "s": "つ", "t": "つ", "p": "つ"}
_GLIDE_Y = re.compile(r"([kgsztdnhbr]|\bm)y(?=[auo])")
_GLIDE_W = re.compile(r"([kg])w")
_PLAIN_SYLLABLE = re.compile(rf"[{''.join(_ROWS)}]?[aiueo]|[a-z]")


def syllables(text: str) -> Iterator[tuple[int, int, str]]:
    """The start, end and kana of each syllable. A letter that spells none gives `UNKNOWN`."""
    for token in _TOKEN.finditer("".join(map(_bare_letter, text))):
        if token["syllable"]:
            kana = _SYLLABLES[token[0]]
            accent = unicodedata.normalize("NFD", text[token.end() - 1 : token.end() + 1])[1:2]
            if accent in ("\u0304", "\u0302"):
                kana += _LENGTHENED[token[0][-1]]
        else:
            kana = "ん" if token["nasal"] else "っ" if token["double"] else UNKNOWN
        yield token.start(), token.end(), kana


def to_kana(text: str) -> str:
    """Spell each syllable in hiragana, and leave spaces and punctuation where they are."""
    pieces: list[str] = []
    done = 0
    for start, end, kana in syllables(text):
        pieces += text[done:start], kana
        done = end
    return "".join([*pieces, text[done:]])


def historical_kana(romanised: str) -> str:
    """Kana that were romanised one for one, as in the Genji and ONCOJ sources: `sya` is しや, `kwa` is くわ.

    Spaces and punctuation are dropped.
    """
    spelt = _GLIDE_W.sub(r"\1uw", _GLIDE_Y.sub(r"\1iy", romanised.lower()))
    return "".join(_LETTER_FOR_LETTER.get(each, UNKNOWN) for each in _PLAIN_SYLLABLE.findall(spelt))


def is_romaji(text: str) -> bool:
    """Whether the letters spell Japanese, allowing for one slip in twenty syllables."""
    kana = [kana for _, _, kana in syllables(text)]
    return bool(kana) and kana.count(UNKNOWN) * 20 <= len(kana)


@cache
def _bare_letter(char: str) -> str:
    letter = unicodedata.normalize("NFKD", char)[0].lower()
    return letter if "a" <= letter <= "z" else char
