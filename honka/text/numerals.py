"""How numbers are said, alone and with their counters: 一匹 is いっぴき, and 三本 さんぼん."""

import re
from functools import cache, lru_cache
from itertools import pairwise
from typing import NamedTuple

from honka.text.script.kana import hiragana, voiced
from honka.text.word_lists import table

NUMBER = re.compile("[〇零一二三四五六七八九十廿卅百千万億何]{1,24}")

_DIGITS = "〇一二三四五六七八九"
_SAID = dict(
    zip(_DIGITS, ["ぜろ", "いち", "に", "さん", "よん", "ご", "ろく", "なな", "はち", "きゅう"], strict=True)
)
_SAID |= {"何": "なん", "十": "じゅう", "百": "ひゃく", "千": "せん", "万": "まん", "億": "おく"}
_OLDER = {"四": "し", "七": "しち", "九": "く"}
_JOINED = {
    "さんひゃく": "さんびゃく", "なんひゃく": "なんびゃく", "ろくひゃく": "ろっぴゃく",
    "はちひゃく": "はっぴゃく", "いちせん": "いっせん", "さんせん": "さんぜん", "なんせん": "なんぜん",
    "はちせん": "はっせん",
}  # fmt: skip
_JOINING = re.compile("|".join(_JOINED))
# A digit may be two in a row, as in 二三本 and 四五人.
_DIGIT = "(?:一二|二三|三四|四五|五六|六七|七八|八九|[一二三四五六七八九何])"
_UNDER_A_MYRIAD = f"(?:{_DIGIT}?千)?(?:{_DIGIT}?百)?(?:{_DIGIT}?十)?{_DIGIT}?"
_WELL_FORMED = re.compile(f"〇|(?:{_UNDER_A_MYRIAD}億)?(?:{_UNDER_A_MYRIAD}万)?{_UNDER_A_MYRIAD}")
_DOUBLES_BEFORE = {"一": "かさたはぱ", "六": "かはぱ", "八": "かさたはぱ", "十": "かさたはぱ", "百": "かはぱ"}
_ROW_OF = {
    kana: row[0]
    for row in ("かきくけこ", "さしすせそ", "たちつてと", "はひふへほ", "ぱぴぷぺぽ")
    for kana in row
}
_NATIVE_ONLY, _MONTH = "つ", "月"
_MONTHS = re.compile("十[一二]?|二三|三四|四五|五六|[一二三四五六七八九何]")


class Counter(NamedTuple):
    kana: str
    after_n: str
    digits: dict[str, str]
    """How it has 4, 7 and 9 said."""
    irregular: dict[str, tuple[str, ...]]


@cache
def counters() -> dict[str, Counter]:
    """By their spelling in kanji and hiragana."""
    from kanjize import number2kanji

    return {
        hiragana(spelling): Counter(
            kana,
            after_n or kana,
            {_DIGITS[int(each[0])]: each[2:] for each in digits.split()},
            {
                number2kanji(int(number)): tuple(readings.split(","))
                for number, _, readings in (each.partition(":") for each in irregular.split())
            },
        )
        for spelling, kana, after_n, digits, irregular in table("counters")
    }


def counters_at(chars: str, at: int) -> list[str]:
    """The counters that start at this position."""
    return [
        chars[at:end] for end in range(at + 1, min(at + 5, len(chars)) + 1) if chars[at:end] in counters()
    ]


@lru_cache(maxsize=1 << 12)
def readings(number: str, counter: str = "") -> tuple[str, ...]:
    """In modern hiragana, the commonest first. Empty if this is no number, or the counter cannot take it."""
    number = _in_units(number.replace("零", "〇").replace("廿", "二十").replace("卅", "三十"))
    if not _WELL_FORMED.fullmatch(number) or number == "何" + counter:
        return ()
    if not counter:
        return tuple(dict.fromkeys([_said(number, {}), _said(number, _OLDER, older=True)]))
    known = counters()[counter]
    if number in known.irregular or counter == _NATIVE_ONLY:
        return known.irregular.get(number, ())
    if counter == _MONTH and not _MONTHS.fullmatch(number):
        return ()
    found = _counted(_said(number, known.digits), number[-1], known)
    if counter != _MONTH:
        older = {"四": "し"} if number[-1] == "四" and "四" not in known.digits else {}
        found += _counted(_said(number, {"七": "しち"} | older | known.digits, older=True), number[-1], known)
        found += _counted(_said(number, {"四": known.digits.get("四", "よん")}), number[-1], known)
    return tuple(dict.fromkeys(found))


def _in_units(number: str) -> str:
    """二〇二五 as 二千二十五."""
    if len(number) > 1 and all(char in _DIGITS for char in number) and ("〇" in number or len(number) == 4):
        from kanjize import number2kanji

        return str(number2kanji(int("".join(str(_DIGITS.index(char)) for char in number[:12]))))
    return number


def _said(number: str, last: dict[str, str], older: bool = False) -> str:
    """`last` replaces the final digit. The older way has しじゅう for よんじゅう too."""
    parts = [
        _OLDER[char]
        if char in _OLDER and (following in _DIGITS or (older and following == "十"))
        else _SAID[char]
        for char, following in pairwise(number)
    ]
    said = "".join(parts) + last.get(number[-1], _SAID[number[-1]])
    return _JOINING.sub(lambda found: _JOINED[found[0]], said)


def _counted(said: str, last: str, counter: Counter) -> list[str]:
    row = _ROW_OF.get(counter.kana[0], "-")
    if row in _DOUBLES_BEFORE.get(last, ""):
        kana = voiced(counter.kana[0], "\u309a") + counter.kana[1:] if row == "は" else counter.kana
        doubled = said[:-1] + "っ" + kana
        return [doubled, said[:-2] + "っ" + kana] if last == "十" else [doubled]
    changes = said.endswith("ん") and (last != "四" or counter.after_n[0] in "ぱぴぷぺぽ")
    return [said + (counter.after_n if changes else counter.kana)]
