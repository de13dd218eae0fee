"""Cutting words: や, かな and けり, where they cut."""

from collections.abc import Container, Sequence
from itertools import accumulate

from honka.text.lexicon.grammar import inflects, is_bound
from honka.text.spoken import SpokenWord

KIREJI = {"や": "や", "かな": "かな", "哉": "かな", "けり": "けり", "鳬": "けり", "鳧": "けり"}

_SEASONS = ("春", "夏", "秋", "冬")
_ENDS_A_LIST = ("など", "たち", "達", "ら", "等", "や", "を", "が", "も", "と", "で")


def kireji_in(words: Sequence[SpokenWord], breaks: Container[int]) -> tuple[str, ...]:
    """Each that is a word of its own, and ends a line or a sentence inside one."""
    found = []
    for index, end in enumerate(accumulate([word.morae for word in words])):
        word = words[index]
        if index and (word.chars in KIREJI or word.chars == "な"):
            chars = "かな" if (words[index - 1].chars, word.chars) == ("か", "な") else word.chars
            if chars in KIREJI and (
                end in breaks or (is_bound(word.pos) and _cuts_inside(chars, words, index))
            ):
                found.append(KIREJI[chars])
    return tuple(found)


def _cuts_inside(chars: str, words: Sequence[SpokenWord], index: int) -> bool:
    before, after = words[index - 1], words[index + 1 :]
    if not after or is_bound(after[0].pos):
        return False
    if chars != "や":
        return KIREJI[chars] == "けり" or before.chars != "の"
    if "助詞" in before.pos or _is_a_question(after):
        return False
    if inflects(before.pos) or is_bound(before.pos) or inflects(after[0].pos):
        return True
    # Between two nouns, it lists them (犬や猫) unless the first ends a phrase (万緑の中や).
    if len(after) > 1 and after[1].chars in _ENDS_A_LIST:
        return False
    if before.chars in _SEASONS:
        return after[0].chars not in _SEASONS
    return index > 1 and (words[index - 2].chars in ("の", "が") or inflects(words[index - 2].pos))


def _is_a_question(after: Sequence[SpokenWord]) -> bool:
    """きれやせん and 火夫や狂はん: the verb after an interrogative や takes む."""
    return len(after) > 1 and inflects(after[0].pos) and after[1].kana in ("ん", "む", "らん", "らむ")
