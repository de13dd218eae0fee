"""Whether a haiku is in modern Japanese (口語), classical (文語), or both."""

import re

from honka.text.reader.haiku.entry import CLASSES, Entry
from honka.text.reader.haiku.spellings import HISTORICAL, UNMARKED
from honka.text.reader.haiku.weights import NEW, OLD, PLAIN
from honka.text.script.kana import KANJI, hiragana, is_kana

CLASSICAL_STYLE, MODERN_STYLE = "classical", "modern"

_LOOKS_OLD = re.compile(
    f"[ゐゑゝゞ〳〱哉也]|＼|けり|かな$|たる|なる[{KANJI}]|[{KANJI}][ふひ](?![かとら])|をり|しづ|[{KANJI}]つ[てた]|"
    "[櫻聲國來鷄螢蟲蟬瀧燈爐晝殘靜氣戀鐵雜寢歸圓團驛佛舊廣濱萬與實對當盡獨畫發學會體亂兒處澤淺]"
)
_LOOKS_NEW = re.compile(
    r"[っゃゅょー\d]|[ァ-ヴ]{2}.*[ぁ-ん]|[ぁ-ん].*[ァ-ヴ]{2}|[てで](?:い[るたくま]|る)|ま[すせ]|ました|です|ない|"
    f"[いきしちりっんえけせてねべめれ{KANJI}][ただ][よねな]?$|[{KANJI}]し?い$|さん|[へに]行"
)


def look_of(text: str, chars: str) -> str:
    """A first impression, from spellings alone. It decides which readings are likely."""
    old, new = bool(_LOOKS_OLD.search(text)), bool(_LOOKS_NEW.search(chars) or re.search(r"\d", text))
    return PLAIN if old == new else OLD if old else NEW


def style_of(typed: str, entry: Entry, look: str) -> str:
    """One or two kana may be many words, so in a text that looks new they do not make it classical."""
    style, is_short = _style_of(typed, entry), len(typed) < 3 and is_kana(typed) and typed == entry.kana
    return (
        "" if style == CLASSICAL_STYLE and is_short and look != OLD and _is_doubtful(entry, look) else style
    )


def _is_doubtful(entry: Entry, look: str) -> bool:
    return entry.pos == "動詞" or (look == NEW and len(entry.kana) == 1)


def _style_of(typed: str, entry: Entry) -> str:
    """Whether only classical or only modern Japanese has this word, so inflected and so spelt."""
    word_class, chars = CLASSES[entry.word_class], hiragana(typed)
    if entry.lemma == "居る" and chars.startswith("い"):
        return MODERN_STYLE
    is_respelt = HISTORICAL in entry.traits or (
        is_kana(chars) and chars != entry.kana and UNMARKED not in entry.traits
    )
    if (
        is_respelt
        or word_class in ("助詞哉", "助動詞けり", "助動詞なり", "助動詞む")
        or "derived" in entry.traits
    ):
        return CLASSICAL_STYLE
    if entry.pos == "助動詞":
        return "" if word_class == "助動詞ず" or chars in ("に", "な", "れ", "せ") else _by_conjugation(entry)
    if word_class in ("形容詞終止", "形容詞連体", "動詞終止", "動詞連体"):
        # A verb of four or five grades ends alike in both.
        alike = "段-" in entry.conjugation and entry.conjugation[:3] not in ("下一段", "文語上", "文語下")
        return "" if alike or "変格" in entry.conjugation or not entry.conjugation else _by_conjugation(entry)
    return MODERN_STYLE if word_class in ("動詞音便", "形容詞音便") and "っ" in chars else ""


def _by_conjugation(entry: Entry) -> str:
    return CLASSICAL_STYLE if entry.conjugation.startswith("文語") else MODERN_STYLE
