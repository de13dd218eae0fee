"""One way to read a few characters of a haiku, and the classes that words fall into."""

import re
from dataclasses import dataclass

from honka.text.lexicon.unidic_file import Token
from honka.text.morae import count
from honka.text.script.kana import KANJI, hiragana, is_kana
from honka.text.sound import sound_key

_PARTICLES = ("の", "に", "を", "は", "も", "が", "と", "て", "や", "哉", "ば", "で", "へ")
_AUXILIARIES = ("けり", "ず", "き", "たり", "なり", "む", "ぬ", "り", "た", "だ")
_FORMS = {"未然形": "未然", "連用形": "連用", "終止形": "終止", "連体形": "連体", "語幹": "語幹"}
_ORIGINS = {"漢": "漢語", "外": "外来語", "混": "混種語"}

CLASSES = (
    *("和語", *_ORIGINS.values(), "漢字", "地名", "人名", "代名詞", "数詞", "助数", "連濁", "未知"),
    *("接頭和", "接頭漢", "接尾和", "接尾漢", "接尾用言", "副詞", "連体詞", "接続詞", "感動詞", "形状詞"),
    *(pos + form for pos in ("動詞", "形容詞") for form in (*_FORMS.values(), "音便", "")),
    *("助詞" + each for each in (*_PARTICLES, "")),
    *("助動詞" + each for each in (*_AUXILIARIES, "")),
    "端",
)
"""連濁 is the voiced end of a compound, 漢字 a lone kanji in a Chinese reading, 端 the text's edge."""
CLASS = {name: index for index, name in enumerate(CLASSES)}
HAS_KANJI = re.compile(f"[{KANJI}々]")
ENDS_A_CONTINUATIVE = "いきぎしちびみりえけげせてでねべめれ"
"""The last kana of a verb's 連用形, and so of a noun that is made from it."""
VARIANT = "variant form"
"""A colloquial, clipped or potential form, and not the headword's own."""

_IN_KANA = re.compile("[ぁ-ゔァ-ヴー]+")
_SPELT_AS_SAID = re.compile("[ぁぃぅぇぉっゃゅょー]")


@dataclass(slots=True, eq=False)
class Entry:
    kana: str
    """In modern hiragana."""
    lemma: str
    pos: str
    word_class: int
    left: int
    right: int
    """UniDic's ids for its connections."""
    cost: int
    """UniDic's cost, or that of a like word."""
    traits: tuple[str, ...] = ()
    """Where it comes from and how it is spelt. Each has a weight."""
    conjugation: str = ""
    origin: str = "和"
    morae: int = 0

    def __post_init__(self) -> None:
        self.morae = count(self.kana)

    def with_traits(self, traits: tuple[str, ...]) -> "Entry":
        return Entry(
            *(self.kana, self.lemma, self.pos, self.word_class, self.left, self.right, self.cost),
            *(self.traits + traits, self.conjugation, self.origin),
        )


# The part of speech, UniDic's connection id and a usual cost, for words that UniDic lacks.
_LIKE = {
    "和語": ("名詞", 5142, 7500), "漢語": ("名詞", 5146, 6000), "外来語": ("名詞", 5144, 4000),
    "地名": ("固有名詞", 4792, 7500), "人名": ("固有名詞", 4790, 9000), "代名詞": ("代名詞", 1, 7000),
    "数詞": ("名詞", 4945, 4500), "助数": ("名詞", 5148, 6000), "未知": ("", 5142, 9000),
    "連濁": ("名詞", 5142, 9000), "接頭和": ("接頭辞", 5932, 8000), "接尾和": ("接尾辞", 5771, 8000),
    "副詞": ("副詞", 5, 7500), "連体詞": ("連体詞", 5979, 7000), "形状詞": ("形状詞", 5669, 7500),
    "動詞未然": ("動詞", 1408, 9000), "動詞連用": ("動詞", 1428, 9000), "動詞音便": ("動詞", 1431, 9000),
    "動詞終止": ("動詞", 1414, 9000), "動詞連体": ("動詞", 1421, 9000), "動詞": ("動詞", 1396, 9000),
    "形容詞終止": ("形容詞", 5166, 8000), "形容詞連体": ("形容詞", 5172, 8000),
    "形容詞連用": ("形容詞", 5208, 8000), "形容詞未然": ("形容詞", 5191, 8000),
    "形容詞": ("形容詞", 5183, 8000), "助詞哉": ("助詞", 829, 4000), "助詞": ("助詞", 673, 7000),
    "助動詞だ": ("助動詞", 211, 7500), "助動詞けり": ("助動詞", 500, 7000), "助動詞む": ("助動詞", 628, 9000),
    "助動詞なり": ("助動詞", 565, 7500),
}  # fmt: skip


def entry_like(word_class: str, kana: str, lemma: str, *traits: str, cost: int | None = None) -> Entry:
    """A word that connects as others of its class do."""
    pos, connection, usual = _LIKE[word_class]
    origin = {"漢語": "漢", "数詞": "漢", "助数": "漢", "外来語": "外"}.get(word_class, "和")
    return Entry(
        kana, lemma, pos, CLASS[word_class], connection, connection, cost or usual, traits, "", origin
    )


def entry_of(token: Token, spelling: str) -> Entry | None:
    """None for what is no word, or is one only before certain sounds, as がっ is in 学校."""
    fields = token.fields
    pos, detail, lemma, origin = fields[0], fields[1], fields[7].partition("-")[0], fields[12]
    kana = hiragana(fields[19])
    if pos.endswith("記号") or detail == "フィラー" or not is_kana(kana.replace("ー", "") or "?"):
        return None
    if fields[14] == "半濁音形" or fields[16] not in ("*", "基本形") or fields[5].endswith("省略"):
        return None
    # What is typed in kana is read as typed, apart from the changes of historical spelling.
    is_respelt = _IN_KANA.fullmatch(spelling) and (plain := hiragana(spelling)) != kana
    if is_respelt and (_SPELT_AS_SAID.search(plain) or sound_key(plain) != sound_key(kana)):
        kana = plain
    if pos == "助動詞" and lemma in ("む", "らむ", "けむ", "むず"):
        kana = kana.replace("む", "ん")
    word_class = _class_of(fields, lemma, len(spelling))
    if (word_class == "人名" and len(spelling) == 1) or (word_class, detail) == ("連濁", "数詞"):
        return None
    if detail == "固有名詞":
        pos, lemma = detail, spelling
    traits: tuple[str, ...] = ("文語",) if fields[4].startswith("文語") else ()
    if fields[20] != fields[6] and fields[14] != "濁音形" and not traits and origin != "外":
        traits = (VARIANT,)
    return Entry(
        kana, lemma, pos, CLASS[word_class], token.left, token.right, token.cost, traits, fields[4], origin
    )


def _class_of(fields: list[str], lemma: str, size: int) -> str:
    pos, detail, origin = fields[0], fields[1], fields[12]
    if fields[14] == "濁音形":
        return "連濁"
    if pos == "名詞":
        if detail == "固有名詞":
            return "地名" if fields[2] == "地名" else "人名"
        if detail == "数詞":
            return "数詞" if origin == "漢" else "接頭和"
        return "漢字" if origin == "漢" and size == 1 else _ORIGINS.get(origin, "和語")
    if pos in ("動詞", "形容詞"):
        return pos + ("音便" if "音便" in fields[5] else _FORMS.get(fields[5].partition("-")[0], ""))
    if pos in ("助詞", "助動詞"):
        return pos + lemma if pos + lemma in CLASS else pos
    if pos in ("接頭辞", "接尾辞"):
        if detail in ("動詞的", "形容詞的"):
            return "接尾用言"
        return pos[:2] + ("和" if origin == "和" else "漢")
    return pos if pos in CLASS else "副詞"
