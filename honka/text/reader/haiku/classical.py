"""Classical inflections, which unidic-lite holds for few words, made from the modern dictionary forms."""

from collections.abc import Iterator
from functools import cache

from honka.text.lexicon.unidic_file import unidic
from honka.text.reader.haiku.entry import VARIANT, Entry, entry_like, entry_of
from honka.text.reader.haiku.spellings import Spelling

CLASSICAL = "文語"
LONGEST_ENDING = 2
OPENS_AN_ENDING = frozenset("くぐすずつづぬふぶむゆるうかけ")

# For each 終止形 of a 二段 verb: how it is said, and the stems of the modern verbs that it may be.
_TWO_GRADE = {
    "く": "くけき", "ぐ": "ぐげぎ", "す": "すせ", "ず": "ずぜじ", "つ": "つてち", "づ": "ずでじ",
    "ぬ": "ぬね", "ふ": "うえい", "ぶ": "ぶべび", "む": "むめみ", "ゆ": "ゆえい", "る": "るれり",
    "う": "うえ",
}  # fmt: skip
_ADJECTIVE = {
    "し": "終止",
    "き": "連体",
    "かり": "連用",
    "かる": "連体",
    "から": "未然",
    "けれ": "",
    "かれ": "",
}


@cache
def _rules() -> dict[str, list[tuple[str, str, str]]]:
    """By classical ending: the modern ending, the classical one as it is said, and the word class."""
    rules = {ending: [("い", ending, "形容詞" + form)] for ending, form in _ADJECTIVE.items()}
    rules["し"].append(("しい", "し", "形容詞終止"))
    for last, (said, *stems) in ((last, list(rest)) for last, rest in _TWO_GRADE.items()):
        for more, form in (("", "終止"), ("る", "連体"), ("れ", "")):
            rules[last + more] = [(stem + "る", said + more, "動詞" + form) for stem in stems]
    return rules


def classical_forms(stems: list[Spelling], ending: str) -> Iterator[Entry]:
    """The verbs and adjectives that have one of these stems and this ending: 暮るる, 涼し, 高かり."""
    dictionary = unidic()
    for modern, said, word_class in _rules().get(ending, ()):
        for chars, prefix, traits, is_supplied in stems:
            if is_supplied and modern[-1] == "い":
                continue
            for token in dictionary.tokens(prefix and dictionary.follow(prefix, modern)):
                conjugation, form = token.fields[4:6]
                regular = conjugation == "形容詞" if modern[-1] == "い" else conjugation[1:3] == "一段"
                if (
                    regular
                    and form == "終止形-一般"
                    and token.fields[14] != "濁音形"
                    and token.fields[0] != "接尾辞"
                ):
                    word = entry_of(token, chars + modern)
                    if (
                        word
                        and VARIANT not in word.traits
                        and not (modern == "い" and said == "し" and chars.endswith("し"))
                    ):
                        kana = word.kana[: -len(modern)] + said
                        yield entry_like(
                            word_class, kana, word.lemma, CLASSICAL, "derived", *traits, cost=word.cost
                        )
