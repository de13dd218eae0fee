"""The single words that two windows share outside their phrases."""

from collections.abc import Iterator

from rapidfuzz.distance import Prefix

from honka.engine.explain.counts import is_common, poems_with_part, poems_with_word
from honka.engine.explain.overlap import Overlap
from honka.engine.explain.puns import puns_in
from honka.engine.explain.window_text import WindowText, Word
from honka.text.words.headwords import NOUN, PREFIX, UNKNOWN_WORD


def shared_words(here: WindowText, there: WindowText, marked: set[int]) -> Iterator[Overlap]:
    """Surest first: one word, then one part of a compound, then one sound. They may overlap.

    None starts at one of the kana of `here` that are `marked`, to which the caller adds as it goes.
    """
    yield from _same_words(here, there, marked)
    yield from _same_parts(here, there, marked)
    yield from _same_sounds(here, there, marked)


def _same_words(here: WindowText, there: WindowText, marked: set[int]) -> Iterator[Overlap]:
    names = {word.form.name for word in there.words}
    for word in here.words:
        if (
            (name := word.form.name) in names
            and word.start not in marked
            and (poems := _poems_if_notable(word))
        ):
            yield from [
                Overlap(word[:2], other[:2], poems) for other in there.words if other.form.name == name
            ]


def _same_parts(here: WindowText, there: WindowText, marked: set[int]) -> Iterator[Overlap]:
    """秋 in 秋風 and 秋霧, or 霞 and 霞む. One kana is too little: 野 is in half the names of places."""
    names = {name for _, name in there.parts}
    for start, name in here.parts:
        if name in names and start not in marked:
            for other_start, other_name in there.parts:
                if other_name == name and (overlap := _same_part(here, start, there, other_start, name)):
                    yield overlap


def _same_part(here: WindowText, start: int, there: WindowText, other: int, name: str) -> Overlap | None:
    mine, theirs = (start, here.part_end(start)), (other, there.part_end(other))
    poems = poems_with_part(name)
    if "~" not in here.marks[slice(*mine)] + there.marks[slice(*theirs)]:
        size = Prefix.similarity(here.key[slice(*mine)], there.key[slice(*theirs)])
        mine, theirs = (start, start + size), (other, other + size)
    elif is_common(poems):
        return None
    return Overlap(mine, theirs, poems) if min(mine[1] - start, theirs[1] - other) > 1 else None


def _same_sounds(here: WindowText, there: WindowText, marked: set[int]) -> Iterator[Overlap]:
    """Words with the same kana, if one is a pun or nothing says which of its homophones it is."""
    for word in here.words:
        sound = here.key[word.start : word.end]
        start = there.key.find(sound) if len(sound) > 1 and word.start not in marked else -1
        while start >= 0:
            span = start, start + len(sound)
            if start in there.opens and span[1] in there.cuts and _may_be_one(here, word, there, span):
                yield Overlap(word[:2], span, poems_with_word(word.form.name))
            start = there.key.find(sound, start + 1)


def _may_be_one(here: WindowText, word: Word, there: WindowText, span: tuple[int, int]) -> bool:
    others = there.words_in(span)
    if not others or others[0].form.name == word.form.name:
        return False
    if puns_in(here, word[:2]) or puns_in(there, span):
        return True
    if others[0][:2] != span:
        return span[1] - span[0] > 2 and bool(_poems_if_notable(word))
    doubtful = not (word.form.certain and others[0].form.certain)
    return doubtful and bool(_poems_if_notable(word) and _poems_if_notable(others[0]))


def _poems_if_notable(word: Word) -> int | None:
    """Any noun is worth marking, but not 思ふ, 見る or 無し."""
    poems = poems_with_word(word.form.name)
    if word.form.pos in (PREFIX, UNKNOWN_WORD) and word.end - word.start < 3:
        return None
    return poems if word.form.pos == NOUN or not is_common(poems) else None
