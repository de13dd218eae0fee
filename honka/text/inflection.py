"""The conjugations of classical verbs and adjectives, by the tags that the Hachidaishū dataset uses."""

from functools import cache

_ROWS = {
    "ア": "あいうえ", "カ": "かきくけ", "ガ": "がぎぐげ", "サ": "さしすせ", "ザ": "ざじずぜ",
    "タ": "たちつて", "ダ": "だぢづで", "ナ": "なにぬね", "ハ": "はひふへ", "バ": "ばびぶべ",
    "マ": "まみむめ", "ヤ": "やいゆえ", "ラ": "らりるれ", "ワ": "わゐうゑ",
}  # fmt: skip
_ADJECTIVE = ("く", "き", "けれ", "から", "かり", "かる", "かれ", "う")
_VOWEL_OF = {kana: vowel for row in _ROWS.values() for kana, vowel in zip(row, "aiue", strict=True)}


@cache
def endings(pos: str) -> tuple[str, ...]:
    """Every ending of this conjugation, the dictionary form's first. Empty if it does not inflect."""
    if pos == "形ク":
        return ("し", *_ADJECTIVE, "")
    if pos == "形シク":
        return ("し", *("し" + ending for ending in _ADJECTIVE))
    if pos == "形動ナリ":
        return ("なり", "なら", "なる", "なれ", "に", "")
    if pos[:1] not in _ROWS:
        return ()
    a, i, u, e = list(_ROWS[pos[0]])
    irregular = {
        "ラ": (i, a, u, e),
        "ナ": (u, a, i, u + "る", u + "れ", e),
        "サ": (u, i, e, u + "る", u + "れ"),
    }
    return {
        "四": (u, a, i, e),
        "上二": (u, i, u + "る", u + "れ", i + "よ"),
        "下二": (u, e, u + "る", u + "れ", e + "よ"),
        "変": irregular.get(pos[0], ()),
    }.get(pos[1:], ())


def stem_of(kana: str, pos: str) -> str:
    """An inflected form without its ending, or "" if nothing is left or it does not inflect."""
    for ending in sorted(endings(pos), key=len, reverse=True):
        if kana.endswith(ending):
            return kana.removesuffix(ending)
    return ""


def is_verb(pos: str) -> bool:
    """By UniDic's name for it, or by a conjugation such as ハ四 or ラ下二."""
    return pos == "動詞" or pos.endswith(("四", "一", "二", "変"))


def form_of(kana: str, pos: str) -> str:
    """The inflected form, as far as its ending tells it. This decides what may follow."""
    if pos.startswith("形動"):
        return "形動" + kana[-1] if kana.endswith(("に", "なら", "なり", "なる", "なれ")) else "形動"
    if pos.startswith("形"):
        return "形" + next((ending for ending in ("し", *_ADJECTIVE) if kana.endswith(ending)), "")
    if pos.endswith("四") or pos == "ラ変":
        return "四" + _VOWEL_OF.get(kana[-1], "")
    if len(kana) > 1 and kana[-1] in "るれよ" and (pos[0] != "ラ" or kana[-2:] in ("るる", "るれ", "れよ")):
        return "二" + kana[-1]
    return "二u" if _VOWEL_OF.get(kana[-1]) == "u" else "二"
