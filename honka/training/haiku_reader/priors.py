"""The weights that training starts from and is drawn back to, in negative log probability."""

from honka.text.reader.haiku.entry import CLASSES

_TRAITS = {
    "connection": 0.7, "word cost": 0.7, "word": 0.0, "cut": 2.0, "straddle": 6.0, "further mora": 2.5,
    "line 1 long": 3.0, "line 2 long": 3.3, "line 3 long": 3.8, "line 1 short": 6.0, "line 2 short": 6.0,
    "line 3 short": 6.0, "historical kana": 1.0, "old: historical kana": -1.0, "new: historical kana": 3.0,
    "unwritten okurigana": 3.0, "old: unwritten okurigana": -1.5, "new: unwritten okurigana": 3.0,
    "confused kana": 5.0, "unmarked voicing": 6.0, "in katakana": 2.0, "in hiragana": 5.0,
    "old: in hiragana": 2.0, "文語": -0.5, "old: 文語": -1.5, "new: 文語": 2.0, "derived": 1.0,
    "variant form": 1.5, "usual": -3.0, "rare": 4.0, "listed": -1.0, "kigo": -2.0, "kigo in kana": 0.0,
    "utamakura": 0.0, "common compound": -3.0, "compound": 0.0, "other reading": 2.0,
    "common compound kanji 3": -3.0, "compound kanji 3": -2.0, "compound kanji 1": 3.0,
    "other reading kanji 1": 3.0, "kigo kanji 3": -2.0, "listed kanji 3": -2.0, "usual kanji 3": -2.0,
    "unwritten before kana": 1.0, "unlisted in UniDic": 1.5, "rarer number": 1.5, "part of a number": 5.0,
    "number before a counter": 9.0, "in digits": -4.0, "unknown kana": 12.0, "unknown kanji": 14.0,
    "unknown katakana": 9.0, "glide": 9.0, "initials": 5.0, "from a corpus": 6.0, "ruby alone": 14.0,
    "人名 kanji": 4.0, "人名 kana": 6.0, "地名 kanji": 1.5, "地名 kana": 4.0, "感動詞 kana": 2.5,
    "漢字 kanji": 1.5, "接頭漢 kanji": 1.0, "接尾漢 kanji": 0.5, "漢字 kana": 5.0, "接頭漢 kana": 5.0,
    "接尾漢 kana": 4.0, "漢語 kana": 1.5, "連濁 kana": 2.0, "連濁 kanji": 0.5, "接尾和 kana": 0.5,
    "old: 漢語 kanji": 0.5, "old: 漢字 kanji": 0.5, "old: 接尾漢 kanji": 0.5, "old: 接頭漢 kanji": 1.0,
    "和語 > 助詞や": -1.5, "和語 > 助詞哉": -2.0, "漢語 > 助詞哉": -2.0, "接頭和 >": 8.0, "接頭漢 >": 8.0,
    "数詞 >": 3.0, "動詞音便 >": 3.0, "動詞未然 >": 4.0, "形容詞語幹 >": 2.0, "> 連濁": 12.0, "> 接尾和": 6.0,
    "> 接尾漢": 5.0, "> 接尾用言": 6.0,
}  # fmt: skip
_MAY_PRECEDE_VOICING = (
    "和語",
    "漢語",
    "漢字",
    "外来語",
    "混種語",
    "地名",
    "連濁",
    "動詞連用",
    "接頭和",
    "形容詞語幹",
)
_ENDS_A_PHRASE = ("助詞", "動詞終止", "動詞連体", "形容詞終止", "形容詞連体", "連体詞", "端")


def priors() -> dict[str, float]:
    weights = {f"> {name}": 9.0 for name in CLASSES if name.startswith(("助詞", "助動詞"))}
    weights |= {f"{name} > 連濁": 25.0 for name in CLASSES if name not in _MAY_PRECEDE_VOICING}
    weights |= {f"{name} > 連濁": 0.0 for name in _MAY_PRECEDE_VOICING}
    for suffix in ("接尾和", "接尾漢"):
        weights |= {f"{name} > {suffix}": 4.0 for name in CLASSES if name.startswith(_ENDS_A_PHRASE)}
    weights |= {f"{name} > 端": 6.0 for name in ("接頭和", "接頭漢", "動詞未然", "動詞音便")}
    return weights | _TRAITS
