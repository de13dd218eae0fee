"""The marked key, in which the concordance finds a word however the text spells it.

It is the kana key with a mark before each kana, which says what that kana is in the word's standard
spelling: さくらはなちる is `桜さ-く-ら花は-な散ち~る`. A kanji marks the first kana of its reading. So a
pattern in kanji finds its word in a compound too, and wherever a source has cut the words.
"""

from collections.abc import Iterator
from functools import lru_cache
from typing import NamedTuple

from honka.text.lexicon.align import align_word, loose_key
from honka.text.lexicon.dictionary import readings_of
from honka.text.script.kana import is_kana, key_of
from honka.text.script.normalise import normalise
from honka.text.words.headwords import INFLECTING, kanji_in, with_key
from honka.text.words.tokens import Token

OPENS, CONTINUES, ENDING = "=", "-", "~"
"""The marks of a kana that opens a word in kana, that continues a word or a kanji, and of okurigana."""
_JOINERS = "のつが"
_OKURIGANA = "いきしちひみりえけせてへめれる"
_LONGEST_WORD = 20


class Spelling(NamedTuple):
    """One way to write a word or a part of it."""

    written: str
    """As `kana_key` folds it."""
    marked: str
    """That part of the marked key."""
    is_stem: bool
    """True if okurigana must follow."""
    standard: bool
    """False if only the text's own spelling vouches for it, which may be a pun or a slip."""


@lru_cache(maxsize=1 << 17)
def marked_key(token: Token) -> str:
    marks = _marks(token.lemma, token.lemma_kana, token.pos in INFLECTING)
    padded = marks.ljust(len(token.kana), ENDING if token.pos in INFLECTING else CONTINUES)
    return "".join(map(str.__add__, padded, key_of(token.kana)))


def spellings_of(token: Token) -> set[Spelling]:
    """The ways to write this form of the word, and each of its kanji."""
    marked, inflects = marked_key(token), token.pos in INFLECTING
    listed = (word.spellings for word in with_key(token.lemma_kana) if word.lemma == token.lemma)
    spellings = [each for each in next(listed, (token.lemma,)) if _is_divisible(each, token.lemma_kana)]
    found = {_whole(spelling, token.lemma_kana, marked, inflects) for spelling in spellings}
    # The 立 of 立田山 stands for 竜 in that word alone, but the 啼 of 啼く for 鳴 in any form.
    for spelling in spellings if inflects else spellings[:1]:
        found.update(_parts(spelling, token.lemma_kana, marked, inflects))
    written = normalise(token.text).chars
    # A reading that was placed badly in its text may give a particle the kanji before it.
    plausible = len(written) <= len(token.kana) and (kanji_in(token.lemma) or not any(map(is_kana, written)))
    if (
        plausible
        and _is_divisible(written, token.kana)
        and not any(each[:2] == (key_of(written), marked) for each in found)
    ):
        usual = any(kanji_in(written) == kanji_in(spelling) for spelling in spellings)
        found.add(Spelling(key_of(written), marked, False, standard=usual))
    return found


def _is_divisible(spelling: str, kana: str) -> bool:
    return bool(kanji_in(spelling)) and max(len(spelling), len(kana)) <= _LONGEST_WORD


def _whole(spelling: str, kana: str, marked: str, inflects: bool) -> Spelling:
    """With the okurigana of this form in place of the dictionary form's."""
    written = key_of(spelling)
    if inflects:
        okurigana = len(spelling) - len(spelling.rstrip("".join(filter(is_kana, spelling))))
        written = written[: len(written) - okurigana] + marked[1::2][len(kana) - okurigana :]
    return Spelling(written, marked, False, True)


def _parts(spelling: str, kana: str, marked: str, inflects: bool) -> Iterator[Spelling]:
    """Each kanji, or run of them that cannot be divided, with its part of the marked key."""
    end = 0
    for written, sound in _pieces(spelling, kana):
        start, end = end, end + 2 * len(sound)
        part, is_stem = marked[start:end], marked[end : end + 1] in (CONTINUES, ENDING)
        if kanji_in(written) and kanji_in(part) and (inflects or _can_sound(written, sound)):
            others = () if inflects or is_stem else _other_spellings(written, sound)
            yield from (Spelling(each, part, is_stem, True) for each in (written, *others))
            if not inflects and not is_stem and len(part) > 2 and part[-1] in _OKURIGANA:
                yield Spelling(written, part[:-2], True, True)  # 有明 may be written 有り明け


@lru_cache(maxsize=1 << 16)
def _pieces(spelling: str, kana: str) -> list[tuple[str, str]]:
    """Each part of a spelling with its kana. The 葉 of 紅葉 has no sound of its own, so is no part."""
    pieces: list[tuple[str, str]] = []
    for start, end, sound in align_word(spelling, kana):
        written = spelling[start:end]
        if (
            pieces
            and kanji_in(pieces[-1][0])
            and kanji_in(written)
            and len(sound) == 1
            and not _can_sound(written, sound)
        ):
            last, before = pieces.pop()
            written, sound = last + written, before + sound
        pieces.append((written, sound))
    return pieces


def _can_sound(kanji: str, kana: str) -> bool:
    """False for the 何 of 何時, and true for the 明 of 有明, which holds its okurigana."""
    if len(kanji) > 1 or _other_spellings(kanji, kana):
        return True
    return not {loose_key(kana), loose_key(kana[:-1])}.isdisjoint(map(loose_key, readings_of(kanji)))


def _other_spellings(kanji: str, kana: str) -> tuple[str, ...]:
    """The spellings of the noun that these kanji are in a compound, the standard one first: 波 and 浪."""
    nouns = (word for word in with_key(kana) if word.pos not in INFLECTING and kanji in word.spellings)
    return next((tuple(map(key_of, word.spellings)) for word in nouns), ())


@lru_cache(maxsize=1 << 16)
def _marks(lemma: str, kana: str, inflects: bool) -> str:
    if not _is_divisible(lemma, kana):
        return OPENS + CONTINUES * (len(kana) - 1 - inflects)
    marks, after_kanji, rest = "", False, lemma
    for written, sound in _pieces(lemma, kana):
        if kanji_in(written):
            standard = (*(() if inflects else _other_spellings(written, sound)), written)[0]
            # The last of kanji that are read together: the first alone may have that sound, as 何 in 何時.
            mark = next((char for char in reversed(standard) if kanji_in(char)), written[-1])
        elif not marks:
            mark = OPENS
        elif inflects:
            mark = ENDING if after_kanji or marks[-1] == ENDING else CONTINUES
        else:
            # Kana after a kanji are its okurigana in 独り, and a word of their own in 天の川 and 山おろし.
            mark = (
                OPENS
                if after_kanji and len(rest) > 1 and (written in _JOINERS or is_kana(rest))
                else CONTINUES
            )
        marks += (mark + CONTINUES * len(sound))[: len(sound)]
        after_kanji, rest = bool(kanji_in(written)), rest[len(written) :]
    return marks
