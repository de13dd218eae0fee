"""Turning a path into a reading, with each kana tied to the characters that spell it."""

from dataclasses import replace
from functools import lru_cache
from itertools import accumulate

from honka.text.lexicon.align import Piece, align_word
from honka.text.lexicon.entry import LexiconEntry
from honka.text.lexicon.grammar import NOUN
from honka.text.lexicon.spelling import modern_noun
from honka.text.reader.decoder import Path
from honka.text.reader.orthography import Orthography
from honka.text.reading import Reading, Word
from honka.text.script.kana import is_kana, key_of, unvoiced, without_long_marks
from honka.text.script.normalise import Script

_CHANGES_WITHIN_A_WORD = frozenset("はひふへほうお")


def reading_from_path(
    path: Path, breaks: set[int] | None, text: str, script: Script, orthography: Orthography
) -> Reading:
    """With `breaks`, only those of the path's line breaks count."""
    kana: list[str] = []
    starts: list[int] = []
    ends: list[int] = []
    line_ends: list[int] = []
    words: list[Word] = []
    start = word_start = 0
    in_unknown_word = False
    restores_marks, by_sound = orthography.restores_marks, orthography.by_sound
    for end, entry in path.steps:
        if entry is None:
            if breaks is None or end in breaks:
                line_ends.append(len(starts))
                in_unknown_word = False
            continue
        chars = script.chars[start:end]
        before = kana[-1][-1:] if "ゝ" in chars and kana else ""
        sound, spans = _sounds(chars, entry.kana, before, entry.from_ruby, restores_marks, by_sound)
        kana.append(sound)
        for first, last in spans:
            starts.append(script.starts[start + first])
            ends.append(script.ends[start + last])
        unknown_kana = not entry.known and (is_kana(chars) or chars == "ー")
        if unknown_kana and in_unknown_word:
            sound = words.pop().kana + sound
        else:
            word_start = start
        surface = text[script.starts[word_start] : script.ends[end - 1]] if chars else ""
        modern = (
            sound
            if "ー" in sound or (unknown_kana and word_start in script.loanwords)
            else _modern(entry, chars, sound)
        )
        words.append(_word(surface, sound, entry.lemma, entry.pos, entry.known, not entry.from_ruby, modern))
        start, in_unknown_word = end, unknown_kana and end not in script.gaps
    whole = "".join(kana)
    if "ー" in whole:
        whole = without_long_marks(whole)
        cuts = accumulate(len(word.kana) for word in words)
        words = [
            replace(word, kana=whole[cut - len(word.kana) : cut])
            for word, cut in zip(words, cuts, strict=True)
        ]
    return Reading(text, whole, tuple(starts), tuple(ends), (*line_ends, len(starts)), tuple(words))


@lru_cache(maxsize=1 << 16)
def _sounds(
    chars: str, usual: str, before: str, from_ruby: bool, restores_marks: bool, by_sound: bool
) -> tuple[str, tuple[tuple[int, int], ...]]:
    """A word's kana, and the first and last of `chars` that spell each. `before` is what a ゝ may repeat."""
    kana, spans = "", []
    # A word that nothing spells belongs to the character before it.
    for start, end, part in align_word(chars, usual) or [Piece(-1, 0, usual)]:
        if chars[start:end] == "ゝ" and before + kana:
            part = unvoiced((before + kana)[-1])
        elif len(part) == end - start == 1 and chars[start:end] != part and chars and not from_ruby:
            part = _restored(chars[start], part, restores_marks, by_sound)
        kana += part
        spans += [(start, end - 1)] * len(part)
    return kana, tuple(spans)


@lru_cache(maxsize=1 << 16)
def _word(surface: str, kana: str, lemma: str, pos: str, known: bool, guessed: bool, modern: str) -> Word:
    """Words recur, and looking one up is quicker than making it."""
    return Word(surface, kana, lemma, pos, known, guessed, modern, inferred=True)


def _restored(typed: str, usual: str, restores_marks: bool, by_sound: bool) -> str:
    """What was typed, unless the word shows a mark that was left out or a letter that modern kana lost."""
    if key_of(typed) != key_of(usual):
        return usual
    if unvoiced(usual) == typed:
        return usual if restores_marks else typed
    return usual if by_sound and (usual in "ゐゑを" or typed == "ん") else typed


def _modern(entry: LexiconEntry, chars: str, kana: str) -> str:
    if entry.modern or entry.pos not in (NOUN, "名詞") or _CHANGES_WITHIN_A_WORD.isdisjoint(kana[1:]):
        return entry.modern
    return modern_noun(entry.lemma if is_kana(chars) and entry.lemma else chars, kana)
