"""A kanji-and-kana form for a poem that is known only in kana.

A word gets its kanji only where the tagged corpora leave little doubt, so most puns (掛詞) stay in kana.
"""

from collections import Counter
from itertools import accumulate, pairwise
from math import exp

from honka.text.inflection import endings, stem_of
from honka.text.lexicon.entry import LexiconEntry
from honka.text.lexicon.grammar import BREAK, NOUN, inflects
from honka.text.lexicon.lexicon import Lexicon
from honka.text.reader.reader import read
from honka.text.reading import Reading, Word
from honka.text.script.kana import UNKNOWN, is_kana, key_of, unvoiced
from honka.text.script.normalise import normalise

_LEAST_SEEN = 6
_SURE_OF_WORD = 0.97
"""The probability that a word must have among its homophones, given its two neighbours."""
_SURE_OF_KANJI = 0.95
"""The share of a noun's kanji spellings that must agree. Nouns that sound alike are counted as one word."""
_OFTEN = 0.15
"""A spelling with a smaller share than this is not chosen."""
_BETTER_IN_KANA = frozenset(("事", "物", "程", "比", "方", "中", "塩", "玉", "成る", "有り"))
"""Manuscripts write these for several words, and modern editions do not."""


def kanji_form(reading: Reading, lexicon: Lexicon, original: str | None = None) -> str | None:
    """The poem with spaces between its lines, or None if it has kanji of its own or none can be given.

    The lexicon misreads Old Japanese, so a poem with an `original` gets only the kanji that this shows.
    """
    if not is_kana(normalise(reading.text).chars.replace(UNKNOWN, "")):
        return None
    words = spelt_words(reading, lexicon, original)
    if all(is_kana(word.replace(UNKNOWN, "")) for _, word in words):
        return None
    return "".join(word + " " * (end in reading.line_ends) for end, word in words).rstrip()


def spelt_words(reading: Reading, lexicon: Lexicon, original: str | None = None) -> list[tuple[int, str]]:
    """Where each word ends in the kana, and the word in kanji or else in the reading's own kana."""
    found = read(" ".join(reading.lines), lexicon)
    if len(found.kana) != len(reading.kana):
        return [(end, reading.kana[start:end]) for start, end in reading.line_spans]
    shown = _kanji(normalise(original).chars) if original else None
    spans = list(pairwise((0, *accumulate(len(word.kana) for word in found.words))))
    spelt = []
    for first, last in found.line_spans:
        line = [
            (word, *span) for word, span in zip(found.words, spans, strict=True) if first < span[1] <= last
        ]
        entries = [_entry(word, lexicon) for word, _, _ in line]
        # A word that the corpora lack is often cut into wrong ones around it.
        understood = all(entry.context.count for entry in entries)
        for at, (word, start, end) in enumerate(line):
            kana, spelling = reading.kana[start:end], _spelling(word, lexicon)
            before, after = [None, *entries][at], [*entries, None][at + 1]
            sure = (
                spelling
                and understood
                and key_of(kana) == key_of(word.kana)
                and (shown is None or (len(kana) > 1 and _kanji(spelling) <= shown))
                and _chance(before, entries[at], after, lexicon) >= _SURE_OF_WORD
            )
            spelt.append((end, _respelt(spelling, kana) if spelling and sure else kana))
    return spelt


def _entry(word: Word, lexicon: Lexicon) -> LexiconEntry:
    return lexicon.cached(
        ("entry", word.kana, word.pos, word.lemma),
        lambda: lexicon.entry(word.kana, word.pos, word.lemma, 0.0),
    )


def _chance(
    before: LexiconEntry | None, word: LexiconEntry, after: LexiconEntry | None, lexicon: Lexicon
) -> float:
    def weight(entry: LexiconEntry) -> float:
        cost = before.context.cost(entry.word, entry.word_class, entry.rarity) if before else entry.opening
        following = (after.word, after.word_class, after.rarity) if after else (BREAK, BREAK, 0.0)
        return exp(-cost - entry.context.cost(*following))

    rivals = [entry for entry in lexicon.look_up(unvoiced(word.kana))[0] if entry.word != word.word]
    return weight(word) / sum(map(weight, (word, *rivals)))


def _spelling(word: Word, lexicon: Lexicon) -> str | None:
    """How the word is usually written, if that is with kanji."""

    def usual() -> str | None:
        seen = _entry(word, lexicon).context.count
        written = lexicon.spellings(word)
        if seen < _LEAST_SEEN or written.pop(word.kana, 0) > (1 - _OFTEN) * seen:
            return None
        if inflects(word.pos):
            return None if word.lemma in _BETTER_IN_KANA else _inflected(word)
        noun = _noun(written) if word.pos == NOUN else None
        return None if noun in _BETTER_IN_KANA else noun

    return lexicon.cached(("kanji", word.kana, word.pos, word.lemma), usual)


def _noun(written: Counter[str]) -> str | None:
    """Of 桜花, さくら花 and 桜ばな, the one with the most kanji."""
    usual = [spelling for spelling, count in written.most_common() if count >= _OFTEN * written.total()]
    best = max(usual, key=lambda spelling: len(_kanji(spelling)), default=None)
    agreeing = sum(count for spelling, count in written.items() if _kanji(spelling) <= _kanji(best or ""))
    return best if agreeing >= max(2, _SURE_OF_KANJI * written.total()) else None


def _inflected(word: Word) -> str | None:
    """The lemma's spelling, with this form's ending."""
    if is_kana(word.lemma):
        return None
    if (stem := stem_of(word.kana, word.pos)) and word.lemma.endswith(endings(word.pos)[0]):
        return word.lemma.removesuffix(endings(word.pos)[0]) + word.kana[len(stem) :]
    # In 見る and 来, the kanji stands for the first kana of every form.
    return word.lemma[0] + word.kana[1:] if len(word.lemma) <= 2 and len(word.kana) <= 2 else None


def _respelt(spelling: str, kana: str) -> str:
    """With the poem's own okurigana, should they differ from the usual ones in voicing or in a letter."""
    size = len(spelling) - len(spelling.rstrip("".join(filter(is_kana, spelling))))
    same = size and key_of(spelling[-size:]) == key_of(kana[-size:])
    return spelling[:-size] + kana[-size:] if same else spelling


def _kanji(spelling: str) -> set[str]:
    return {char for char in spelling if not is_kana(char)}
