"""Counting spellings and word pairs in the readings that a corpus gives."""

from collections import Counter
from collections.abc import Iterable, Iterator
from itertools import pairwise

from honka.text.inflection import endings, stem_of
from honka.text.lexicon.align import align_word, loose_key
from honka.text.lexicon.grammar import (
    BREAK,
    END,
    NOUN,
    OPENS_LINE,
    RARE_WORDS,
    UNTAGGED,
    inflects,
    is_bound,
    word_class,
    word_id,
)
from honka.text.lexicon.pages import CLASSES, PARTS, SPELLINGS, STEMS, WORDS, Counts
from honka.text.lexicon.spelling import keys_of
from honka.text.reading import Reading, Word
from honka.text.script.kana import is_kana, key_of
from honka.text.script.normalise import normalise

ALIGNED, LISTED = "?", "+"
"""Tags for a spelling that came with no part of speech, and the prefix for one from a word list."""
HEAD, TAIL, ALONE = "<", ">", "="
_NOT_OKURIGANA = "のにをはがもとやぞでよなこださかば"
_NOUN_ENDINGS = "きぎしちひびみりけせへめれえで"
_LONGEST_WORD = 12
_OTHER_TAGS = frozenset((NOUN, "代", "副", "感", "接頭", "接続詞", "連体詞", "連語"))


class Seen:
    """The words and pairs of words in the readings so far."""

    def __init__(self) -> None:
        self._tagged: Counter[tuple[str, str, str, str]] = Counter()
        self._pairs: Counter[tuple[tuple[str, str, str], tuple[str, str, str]]] = Counter()
        self._aligned: Counter[tuple[str, str]] = Counter()

    def add(self, readings: Iterable[Reading]) -> None:
        for reading in readings:
            if _has_hachidaishu_tags(reading.words):
                self._tagged.update(
                    (word.surface, word.kana, word.pos, word.lemma) for word in reading.words if word.pos
                )
                self._pairs.update(pairwise(_with_breaks(reading)))
            else:
                self._aligned.update(given_spellings(reading.words))

    def counts(self, least: int = 1) -> Counts:
        """Without what was seen fewer than `least` times."""
        counts = Counts()
        for (surface, kana, pos, lemma), count in self._tagged.items():
            if count >= least and kana and is_kana(kana):
                _add_tagged(counts, surface, kana, pos, lemma, count)
        for (first, second), count in self._pairs.items():
            _add_pair(counts, first, second, count, least)
        return count_spellings(self._aligned, counts)


def count_readings(readings: Iterable[Reading], least: int = 1) -> Counts:
    seen = Seen()
    seen.add(readings)
    return seen.counts(least)


def count_spellings(seen: Counter[tuple[str, str]], counts: Counts | None = None) -> Counts:
    """From how often each spelling was seen with each reading, and no part of speech."""
    counts = counts or Counts()
    for (surface, kana), count in seen.items():
        _add_aligned(counts, surface, kana, count)
    return counts


def count_listed(words: Iterable[Word]) -> Counts:
    """Words from a list, which says that they exist but not how common they are."""
    counts = Counts()
    for word in words:
        spelling, kana = normalise(word.surface).chars, normalise(word.kana).chars
        pos, lemma = LISTED + (word.pos or NOUN), word.lemma or word.surface
        if not spelling or not kana:
            continue
        if endings(word.pos) and (stem := stem_of(kana, word.pos)):
            for each in (spelling.removesuffix(kana[len(stem) :]), stem):
                _add(counts, STEMS, each, stem, pos, lemma, 1)
        else:
            for each in {spelling, kana}:
                _add(counts, SPELLINGS, each, kana, pos, lemma, int(each == spelling))
    return counts


def _has_hachidaishu_tags(words: tuple[Word, ...]) -> bool:
    tagged = sum(word.pos in _OTHER_TAGS or bool(endings(word.pos)) for word in words)
    return tagged * 5 >= len(words) > 0 and not words[0].inferred


def _with_breaks(reading: Reading) -> Iterator[tuple[str, str, str]]:
    yield BREAK, "", ""
    at, breaks = 0, set(reading.line_ends[:-1])
    for word in reading.words:
        if word.kana:
            yield word.kana, word.pos or NOUN, word.lemma
            at += len(word.kana)
            if at in breaks:
                yield BREAK, "", ""
    yield END, "", ""


def _add_pair(
    counts: Counts, first: tuple[str, str, str], second: tuple[str, str, str], count: int, least: int
) -> None:
    left, right = (word_id(*word) if word[1] else word[0] for word in (first, second))
    left_class, right_class = (word_class(*word[:2]) if word[1] else word[0] for word in (first, second))
    counts.add(CLASSES, left_class, right_class, count)
    if left == BREAK:
        counts.add(WORDS, right, OPENS_LINE, count)
    else:
        counts.add(WORDS, left, right if count >= least else RARE_WORDS, count)


def _add(counts: Counts, kind: str, spelling: str, kana: str, pos: str, lemma: str, count: int) -> None:
    if 0 < len(spelling) <= _LONGEST_WORD and "\t" not in lemma + pos:
        for key in keys_of(spelling):
            counts.add(kind, key, f"{spelling}\t{kana}\t{pos}\t{lemma}", count)


def _add_tagged(counts: Counts, surface: str, kana: str, pos: str, lemma: str, count: int) -> None:
    spelling = _respelt(surface, kana)
    if not inflects(pos) and not is_bound(pos):
        lemma = spelling
    if surface:
        _add(counts, SPELLINGS, spelling, kana, pos, lemma, count)
        written = normalise(surface).chars
        if key_of(written) != key_of(spelling) and loose_key(written) == loose_key(spelling):
            # Manuscripts have spellings of their own, such as ゆへ for ゆゑ.
            counts.add(SPELLINGS, key_of(written), f"{spelling}\t{kana}\t{pos}\t{lemma}", count)
    if spelling != kana:
        _add(counts, SPELLINGS, kana, kana, pos, lemma, 0)
    if pos == NOUN:
        _add_parts(counts, spelling, kana, count, len(spelling))
    if stem := stem_of(kana, pos):
        for each in _stem_spellings(spelling, stem, normalise(lemma).chars.removesuffix(endings(pos)[0])):
            _add(counts, STEMS, each, stem, pos, lemma, count)
    elif inflects(pos):
        _add(counts, SPELLINGS, _with_lemmas_kanji(kana, normalise(lemma).chars), kana, pos, lemma, 0)
    elif not is_bound(pos):
        for each in _noun_spellings(spelling, kana):
            _add(counts, SPELLINGS, each, kana, pos, lemma, 0)


def _add_parts(counts: Counts, spelling: str, kana: str, count: int, size: int) -> None:
    """How each kanji is read at the head of a noun, later in one, and alone."""
    for start, end, part in align_word(spelling, kana):
        if start + 1 == end <= size and not is_kana(spelling[start]) and len(part) < 5:
            place = ALONE if len(spelling) == 1 else TAIL if start else HEAD
            counts.add(PARTS, spelling[start], f"{part}\t{place}", count.bit_length())


def _respelt(surface: str, kana: str) -> str:
    """A source's spelling, with the kana in it made historical and voiced as its reading is."""
    chars = normalise(surface).chars
    if is_kana(chars):
        return kana
    letters = list(chars)
    for start, _, part in align_word(chars, kana):
        if is_kana(chars[start]) and len(part) == 1:
            letters[start] = part
    return "".join(letters)


def _stem_spellings(spelling: str, stem: str, lemma_stem: str) -> set[str]:
    """A stem in kana, as its lemma has it, and with its kanji and more or less okurigana."""
    found = {stem}
    for written in (spelling, lemma_stem):
        head = written.rstrip("".join(filter(is_kana, written)))
        if head and len(head) <= len(stem) and (not is_kana(head[0]) or key_of(head[0]) == key_of(stem[0])):
            found |= {head + stem[len(stem) - size :] for size in range(min(3, len(stem) - len(head) + 1))}
    return found


def _with_lemmas_kanji(kana: str, lemma: str) -> str:
    """For verbs such as 見る and 経, whose kanji stands for the first kana of every form."""
    return lemma[0] + kana[1:] if len(lemma) in (1, 2) and not is_kana(lemma[0]) and len(kana) < 3 else kana


def _noun_spellings(spelling: str, kana: str) -> set[str]:
    """With the last okurigana added or dropped, and with one kanji of a compound in kana."""
    if is_kana(spelling):
        return set()
    found = set()
    if is_kana(spelling[-1]):
        found |= {spelling[:-1]} if len(spelling) == 2 and spelling[-1] in _NOUN_ENDINGS else set()
    elif len(kana) > len(spelling) + 1 and kana[-1] in _NOUN_ENDINGS:
        found.add(spelling + kana[-1])
    pieces = align_word(spelling, kana)
    if len(pieces) > 1:
        found |= {spelling[:start] + part + spelling[end:] for start, end, part in pieces}
    return found - {spelling, kana}


def given_spellings(words: tuple[Word, ...]) -> Iterator[tuple[str, str]]:
    """Each run of kanji whose reading was given, with the next kana if that may be its okurigana."""
    for word, following in zip(words, (*words[1:], None), strict=False):
        if not word.guessed and word.surface != word.kana:
            okurigana = (
                following.kana[:1] if following and not word.pos and is_kana(following.surface[:1]) else ""
            )
            if okurigana in _NOT_OKURIGANA:
                okurigana = ""
            yield word.surface + okurigana, word.kana + okurigana


def _add_aligned(counts: Counts, surface: str, kana: str, count: int) -> None:
    spelling = normalise(surface).chars
    if is_kana(spelling) or not is_kana(kana) or "〓" in spelling or len(kana) > 6 * len(spelling):
        return
    counts.add(CLASSES, UNTAGGED, UNTAGGED, count)
    _add(counts, SPELLINGS, _respelt(surface, kana), kana, ALIGNED, "", count)
    # Okurigana show that the last kanji belongs to a verb.
    okurigana = is_kana(spelling[-1])
    _add_parts(counts, spelling, kana, 1, len(spelling) - 2 * okurigana)
    if len(kana) > 2:
        _add(counts, SPELLINGS, kana, kana, ALIGNED, "", count)
