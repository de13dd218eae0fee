"""Turning a path into a reading, with each kana tied to the characters that spell it."""

from dataclasses import replace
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
    for end, entry in path.steps:
        if entry is None:
            if breaks is None or end in breaks:
                line_ends.append(len(kana))
                in_unknown_word = False
            continue
        chars, first = script.chars[start:end], len(kana)
        # A word that nothing spells belongs to the character before it.
        for a, b, part in align_word(chars, entry.kana) or [Piece(-1, 0, entry.kana)]:
            if chars[a:b] == "ゝ" and kana:
                part = unvoiced(kana[-1])
            elif len(part) == b - a == 1 and chars[a:b] != part and chars and not entry.from_ruby:
                part = _restored(chars[a], part, orthography)
            kana += part
            starts += [script.starts[start + a]] * len(part)
            ends += [script.ends[start + b - 1]] * len(part)
        sound = "".join(kana[first:])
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
        words.append(
            Word(
                surface,
                sound,
                entry.lemma,
                entry.pos,
                entry.known,
                not entry.from_ruby,
                modern,
                inferred=True,
            )
        )
        start, in_unknown_word = end, unknown_kana and end not in script.gaps
    whole = "".join(kana)
    if "ー" in whole:
        whole = without_long_marks(whole)
        cuts = accumulate(len(word.kana) for word in words)
        words = [
            replace(word, kana=whole[cut - len(word.kana) : cut])
            for word, cut in zip(words, cuts, strict=True)
        ]
    return Reading(text, whole, tuple(starts), tuple(ends), (*line_ends, len(kana)), tuple(words))


def _restored(typed: str, usual: str, orthography: Orthography) -> str:
    """What was typed, unless the word shows a mark that was left out or a letter that modern kana lost."""
    if key_of(typed) != key_of(usual):
        return usual
    if unvoiced(usual) == typed:
        return usual if orthography.restores_marks else typed
    return usual if orthography.by_sound and (usual in "ゐゑを" or typed == "ん") else typed


def _modern(entry: LexiconEntry, chars: str, kana: str) -> str:
    if entry.modern or entry.pos not in (NOUN, "名詞") or _CHANGES_WITHIN_A_WORD.isdisjoint(kana[1:]):
        return entry.modern
    return modern_noun(entry.lemma if is_kana(chars) and entry.lemma else chars, kana)
