"""What is conventional in a shared phrase: stock epithets, formulas and famous places."""

from functools import cache

from honka.engine.explain.counts import poems_with_word
from honka.engine.explain.overlap import Overlap
from honka.engine.explain.window_text import WindowText
from honka.text.old_japanese import heian_line
from honka.text.reading import Span
from honka.text.script.kana import key_of
from honka.text.word_lists import Epithet, epithets, utamakura
from honka.text.words.headwords import NOUN

_FORMULA_POEMS = 25
_FORMULA_KANA = 5
_EVERYDAY_WORD_POEMS = 200
_BESIDE_EPITHET = 3
"""Kana. あしひきの山の is no less stock than あしひきの."""
_SHORTEST_PLACE = 3


def is_stock(here: WindowText, there: WindowText, phrase: Overlap, poems: int) -> bool:
    """An epithet that both poems use as one, or a formula: everyday words that many poems put together.

    橘の and ほととぎす are in many poems, but each is a poem's subject, and may be the point of an allusion.
    """
    size = phrase.here[1] - phrase.here[0]
    epithet = min(_epithet_kana(here, phrase.here), _epithet_kana(there, phrase.there))
    if epithet:
        return size - epithet <= _BESIDE_EPITHET
    if phrase.poems or size < _FORMULA_KANA or poems < _FORMULA_POEMS:
        return False
    words = here.words_in(phrase.here)
    return [word[:2] for word in words] != [phrase.here] and all(
        word.form.pos != NOUN or poems_with_word(word.form.name) >= _EVERYDAY_WORD_POEMS for word in words
    )


def _epithet_kana(text: WindowText, span: Span) -> int:
    """Prose has no lines, so an epithet may start at any word."""
    found = 0
    for start in range(span[0], span[1] - 3):
        for end in (start + 5, start + 4) if start in text.opens else ():
            epithet = _epithets().get(text.key[start:end]) if end <= span[1] else None
            if epithet and (not epithet.plain or _leads_to_head(epithet, text, end)):
                found += end - start
                break
    return found


def _leads_to_head(epithet: Epithet, text: WindowText, end: int) -> bool:
    word = text.word_at(end)
    return word is not None and any(head[0] in word.form.lemma[:2] for head in epithet.heads)


def places_in(here: WindowText, there: WindowText, overlap: Overlap) -> tuple[str, ...]:
    """The place names that both spans hold as words."""
    (first, last), places = overlap.here, _places()
    if last - first < _SHORTEST_PLACE:
        return ()
    other_key = there.key[slice(*overlap.there)]
    named = sorted(
        {
            name
            for word in here.words_in(overlap.here)
            if word.form.pos == NOUN
            for end in range(max(first, word.start) + _SHORTEST_PLACE, last + 1)
            if end in here.cuts and (name := here.key[word.start : end]) in places and name in other_key
        }
    )
    return tuple(places[name] for name in named if sum(name in other for other in named) == 1)


@cache
def _epithets() -> dict[str, Epithet]:
    return {heian_line(key_of(epithet.kana)): epithet for epithet in epithets()}


@cache
def _places() -> dict[str, str]:
    return {heian_line(key_of(place.kana)): place.spelling for place in utamakura()}
