"""The words that a haiku may hold: the vocabulary's, numbers, its ruby, and unknown ones as a last resort."""

import re
import unicodedata
from collections.abc import Iterator
from dataclasses import dataclass

from honka.text import morae, numerals
from honka.text.lexicon import dictionary
from honka.text.lexicon.lexicon import Lexicon
from honka.text.lexicon.spelling import modern_noun
from honka.text.reader.haiku.entry import CLASS, HAS_KANJI, Entry, entry_like
from honka.text.reader.haiku.style import look_of
from honka.text.reader.haiku.vocabulary import Vocabulary, Word
from honka.text.reader.ruby import kana_by_character
from honka.text.script.kana import UNKNOWN, hiragana, katakana, key_of
from honka.text.script.normalise import Gap, Script
from honka.text.sound import sound_key

FROM_RUBY = "ruby"

_KATAKANA = re.compile("[ァ-ヶｦ-ﾝヽヾ]")
_KATAKANA_WORD = re.compile("[ァ-ヴ][ァ-ヴー]{1,29}")
_MODERN_ONLY = re.compile("[っゃゅょー]")
_LETTERS = re.compile("[a-z]{1,30}")
_GLIDE = re.compile("[きぎしじちぢにひびみり](?:[やよ][うふ]|ゆう)|[ぁ-ゔ][ぁぃぅぇぉゃゅょ]")
_LETTER_NAMES = (
    "えー", "びー", "しー", "でぃー", "いー", "えふ", "じー", "えいち", "あい", "じぇー", "けー", "える",
    "えむ", "えぬ", "おー", "ぴー", "きゅー", "あーる", "えす", "てぃー", "ゆー", "ぶい", "だぶりゅー",
    "えっくす", "わい", "ぜっと",
)  # fmt: skip
_LONGEST_INITIALS = 5
_NATIVE_NUMERAL = CLASS["接頭和"]
_UNKNOWN_CLASS = CLASS["未知"]


@dataclass(slots=True)
class Lattice:
    chars: str
    """Those of the script, with katakana kept."""
    look: str
    words: list[list[Word]]
    """By the position at which they start."""


def lattice_of(text: str, script: Script, vocabulary: Vocabulary, lexicon: Lexicon) -> Lattice:
    chars = _as_typed(text, script)
    look = look_of(text, chars)
    lattice = Lattice(chars, look, vocabulary.words_in(chars, look))
    for number in numerals.NUMBER.finditer(chars):
        _add_numbers(lattice, number.start(), number.end(), script, vocabulary)
    for start, end, entry in _other_words(text, script, lattice, vocabulary, lexicon):
        lattice.words[start].append(vocabulary.costed(chars[start:end], entry, look))
    if script.ruby:
        _constrain_to_ruby(lattice, script, vocabulary)
    for at, gap in script.gaps.items():
        for start in range(max(at - 30, 0), at):
            lattice.words[start] = [
                word
                if start + word[0] <= at
                else (word[0], word[1] + round(3 * vocabulary.weights.unit), word[2])
                for word in lattice.words[start]
                if start + word[0] <= at or gap == Gap.WORD or FROM_RUBY in word[2].traits
            ]
    return lattice


def _as_typed(text: str, script: Script) -> str:
    # After a kanji, ゝ nearly always repeats the の of 野.
    chars = script.chars.replace("野ゝ", "野の")
    if not _KATAKANA.search(text):
        return chars
    typed = (text[start : start + 1] for start in script.starts)
    return "".join(
        katakana(char) if _KATAKANA.match(own) else char for char, own in zip(chars, typed, strict=True)
    )


def _add_numbers(lattice: Lattice, first: int, last: int, script: Script, vocabulary: Vocabulary) -> None:
    """A number takes its counter as the rules say, and never by joining one reading of each."""
    chars, words = script.chars, lattice.words
    counted = [each for each in numerals.counters_at(chars, last) if numerals.readings(chars[last - 1], each)]
    in_digits = first in script.digits
    said = tuple(kana for each in ("", *counted) for kana in numerals.readings(chars[first:last], each)[:1])
    for start in range(first, last):
        if in_digits:
            words[start] = [
                word
                for word in words[start]
                if start == first and start + word[0] > last + 1 and word[2].kana.startswith(said)
            ]
        elif counted:
            words[start] = [
                word
                for word in words[start]
                if start + word[0] != last
                or (word[2].word_class != _NATIVE_NUMERAL and chars[start:last] != "何")
            ]
        for end in range(start + 1, last + 1):
            whole = (start, end) == (first, last)
            if in_digits and not whole and numerals.readings(chars[first:last]):
                continue
            for counter in ("", *(counted if end == last else ())):
                typed = lattice.chars[start : end + len(counter)]
                for rank, kana in enumerate(numerals.readings(chars[start:end], counter)):
                    traits = ["number"] + ["rarer number"] * bool(rank) + ["part of a number"] * (not whole)
                    traits += ["number before a counter"] * bool(counted and not counter and end == last)
                    traits += ["in digits"] * (in_digits and bool(counter))
                    entry = entry_like("助数" if counter else "数詞", kana, typed, *traits)
                    words[start].append(vocabulary.costed(typed, entry, lattice.look))


def _other_words(
    text: str, script: Script, lattice: Lattice, vocabulary: Vocabulary, lexicon: Lexicon
) -> Iterator[tuple[int, int, Entry]]:
    chars = script.chars
    for found in _KATAKANA_WORD.finditer(lattice.chars):
        yield *found.span(), entry_like("未知", chars[found.start() : found.end()], "", "unknown katakana")
    for found in _GLIDE.finditer(chars):
        yield *found.span(), entry_like("和語", morae.modern(found[0]), found[0], "glide")
    for found in _LETTERS.finditer(chars):
        typed = unicodedata.normalize(
            "NFKC", text[script.starts[found.start()] : script.ends[found.end() - 1]]
        )
        for entry in _in_letters(typed, found[0], vocabulary):
            yield *found.span(), entry
    for at, here in enumerate(lattice.words):
        if not (here and here[0][0] == 1) and not any(word[0] == 1 for word in here):
            yield from _unknown(chars, at, lexicon, ask_corpora=not here)


def _in_letters(typed: str, lower: str, vocabulary: Vocabulary) -> Iterator[Entry]:
    """UniDic spells these in full width. Initials that it lacks are said letter by letter."""
    for spelling in {lower, lower.upper(), lower.title()} if len(lower) > 1 else ():
        wide = "".join(chr(ord(char) + 0xFEE0) for char in spelling)
        yield from vocabulary.entries(wide)
    if typed.isupper() and len(lower) <= _LONGEST_INITIALS:
        yield entry_like(
            "外来語", "".join(_LETTER_NAMES[ord(char) - 97] for char in lower), typed, "initials"
        )
    yield entry_like("未知", UNKNOWN * len(lower), "", "unknown kana")


def _unknown(chars: str, at: int, lexicon: Lexicon, ask_corpora: bool) -> Iterator[tuple[int, int, Entry]]:
    is_kanji = bool(HAS_KANJI.match(chars[at]))
    kana = (*dictionary.readings_of(chars[at]), UNKNOWN)[0] if is_kanji else UNKNOWN
    yield at, at + 1, entry_like("未知", kana, "", "unknown kanji")
    if is_kanji and ask_corpora:
        for start in range(max(at - 2, 0), at + 1):
            for end in range(at + 1, min(at + 3, len(chars)) + 1):
                for found in lexicon.look_up(chars[start:end])[0]:
                    yield (
                        start,
                        end,
                        entry_like("和語", morae.modern(found.kana), found.lemma, "from a corpus"),
                    )


def _constrain_to_ruby(lattice: Lattice, script: Script, vocabulary: Vocabulary) -> None:
    """Keep only the words that agree with the ruby, however unlikely, and offer the ruby itself as a word."""
    chars, look = lattice.chars, lattice.look
    kana_at, mid_word = kana_by_character(script)
    for start, here in enumerate(lattice.words):
        if start in kana_at and start not in mid_word and HAS_KANJI.match(chars[start]):
            usual = {word[2] for word in here}
            for typed in {chars[start : start + word[0]] for word in here}:
                rare = [entry for entry in vocabulary.entries(typed) if entry not in usual]
                here += [vocabulary.costed(typed, entry, look) for entry in rare]
        kept = []
        for size, cost, entry in here:
            span = range(start, start + size)
            if not any(at in kana_at for at in span):
                kept.append((size, cost, entry))
            elif mid_word.isdisjoint((start, start + size)) and _agrees(
                entry.kana, "".join(kana_at.get(at, script.chars[at]) for at in span)
            ):
                kept.append((size, cost, entry.with_traits((FROM_RUBY,))))
        lattice.words[start] = kept
        if start in kana_at and start not in mid_word:
            end = next(end for end in range(start + 1, len(chars) + 1) if end not in mid_word)
            _add_ruby(lattice, start, end, kana_at[start], vocabulary)
    for first, last, kana in script.ruby:
        if last - first > 1 and last - 1 not in mid_word:
            _add_ruby(lattice, first, last, kana, vocabulary)


def _add_ruby(lattice: Lattice, start: int, end: int, kana: str, vocabulary: Vocabulary) -> None:
    typed = lattice.chars[start:end]
    said = kana if len(kana) == 1 or _MODERN_ONLY.search(kana) else modern_noun(hiragana(typed), kana)
    entry = entry_like("和語", said, typed, FROM_RUBY, "ruby alone")
    lattice.words[start].append(vocabulary.costed(typed, entry, lattice.look))


def _agrees(said: str, given: str) -> bool:
    """`given` keeps the kanji that have no ruby."""
    parts = HAS_KANJI.split(given)
    if len(parts) == 1:
        return sound_key(said) == sound_key(given) or key_of(said) == key_of(morae.modern(given, verb=True))
    whole, keys = sound_key(said), [sound_key(part) for part in parts]
    return whole.startswith(keys[0]) and whole.endswith(keys[-1]) and all(key in whole for key in keys)
