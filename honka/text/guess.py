"""Working out a reading that nobody gave."""

from collections.abc import Mapping
from dataclasses import replace
from itertools import pairwise

from honka.text.align import align_word
from honka.text.candidates import Habits, candidates, unwritten_particles
from honka.text.entry import Entry
from honka.text.kana import UNKNOWN, is_kana, key_of, unvoiced, without_long_marks
from honka.text.lexicon import Lexicon
from honka.text.metre import HAIKU_METRE, NEVER, NO_METRE, TANKA_METRE, WAKA_METRE, Metre
from honka.text.normalise import Gap, Script
from honka.text.path import Lattice, Path, best_path
from honka.text.reading import Form, Reading, Word

_BREAK_COSTS = {Gap.WORD: -0.5, Gap.PUNCTUATION: -3.0, Gap.SEPARATOR: -1.0}


def guess(
    text: str,
    script: Script,
    lexicon: Lexicon,
    form: Form,
    metre: Metre | None = None,
    break_costs: Mapping[int, float] = {},
) -> Reading:
    habits = Habits.of(script)
    path, breaks = _choose(script, lexicon, form, metre, habits, break_costs)
    differences = [entry.difference for _, entry in path.steps if entry]
    modern, historical = (
        sum(each.modern for each in differences),
        sum(each.historical for each in differences),
    )
    if 0 < modern <= historical:
        # The writer uses historical kana, so what looked modern is a word that the lexicon lacks.
        modern, habits = 0, replace(habits, modern=NEVER)
        path, breaks = _choose(script, lexicon, form, metre, habits, break_costs)
    restores_letters = script.romanised or bool(modern)
    return _reading(text, script, path, breaks, habits.restores_marks, restores_letters)


def line_breaks(script: Script, form: Form) -> set[int]:
    """Where the writer ended a line or clause. Spaces between all the words of a poem end none."""
    if form == "prose":
        return {at for at, gap in script.gaps.items() if gap >= Gap.PUNCTUATION}
    breaks = {at for at, gap in script.gaps.items() if gap == Gap.SEPARATOR}
    size = 2 * len(script.chars) - sum(map(is_kana, script.chars))
    return set() if len(breaks) > (2 if form == "haiku" else 4) and size < 4.2 * (len(breaks) + 1) else breaks


def _choose(
    script: Script,
    lexicon: Lexicon,
    form: Form,
    metre: Metre | None,
    habits: Habits,
    break_costs: Mapping[int, float],
) -> tuple[Path, set[int] | None]:
    """The best path, and the line breaks if they are not the path's own."""
    breaks = line_breaks(script, form)
    costs = {at: _BREAK_COSTS[gap] for at, gap in script.gaps.items()} | dict(break_costs)
    edges = candidates(script, lexicon, habits, form)
    lattice = Lattice(
        edges, lexicon.grammar.line_start, breaks, costs, 0.0, unwritten_particles(script, lexicon)
    )
    path = None
    if form == "haiku" or metre:
        path = best_path(lattice, metre or HAIKU_METRE)
    elif form == "waka":
        size = len(script.chars)
        if 12 < size < 40 and len(breaks) < 5:
            path = best_path(lattice, TANKA_METRE)
        if (
            path is None
            or (path.strain > TANKA_METRE.long_with_vowel and len(breaks) != 4)
            or path.strain > 25
        ):
            if len(breaks) >= 4 and size < 12 * (len(breaks) + 1):
                lattice = lattice._replace(break_costs={}, other_breaks=NEVER)
            path = best_path(lattice, WAKA_METRE)
    if path:
        return path, None
    path = best_path(lattice._replace(break_costs={}, other_breaks=0.5), NO_METRE)
    assert path, "every character has a word, so prose always has a path"
    return path, breaks


def _reading(
    text: str, script: Script, path: Path, breaks: set[int] | None, marks: bool, letters: bool
) -> Reading:
    kana: list[str] = []
    starts: list[int] = []
    ends: list[int] = []
    line_ends: list[int] = []
    words: list[Word] = []
    start = word_start = 0
    joinable = False
    for end, entry in path.steps:
        if entry is None:
            if breaks is None or end in breaks:
                line_ends.append(len(kana))
                joinable = False
            continue
        first = len(kana)
        chars = script.chars[start:end]
        for a, b, part in align_word(chars, entry.kana) or [(-1, 0, entry.kana)]:
            typed = chars[a:b]
            if typed == "ゝ" and kana:
                part = unvoiced(kana[-1])
            elif typed != part and len(part) == len(typed) == 1 and is_kana(typed) and not entry.given:
                part = _restored(typed, part, marks, letters)
            kana += part
            starts += [script.starts[start + a]] * len(part)
            ends += [script.ends[start + b - 1]] * len(part)
        sound = "".join(kana[first:])
        unknown_kana = not entry.known and (is_kana(chars) or chars == "ー")
        if unknown_kana and joinable:
            sound = words.pop().kana + sound
        else:
            word_start = start
        surface = text[script.starts[word_start] : script.ends[end - 1]] if chars else ""
        modern = entry.modern if entry.known else sound if word_start in script.foreign else ""
        words.append(Word(surface, sound, entry.lemma, entry.pos, entry.known, not entry.given, modern, True))
        start, joinable = end, unknown_kana and end not in script.gaps
    whole = "".join(kana)
    if "ー" in whole:
        whole = without_long_marks(whole)
        at = 0
        for index, word in enumerate(words):
            if "ー" in word.kana:
                words[index] = replace(
                    word, kana=whole[at : at + len(word.kana)], modern=word.modern or word.kana
                )
            at += len(word.kana)
    return Reading(text, whole, tuple(starts), tuple(ends), (*line_ends, len(kana)), tuple(words))


def _restored(typed: str, usual: str, marks: bool, letters: bool) -> str:
    """What was typed, unless the word shows a mark that was left out or a letter that modern kana lost."""
    if key_of(typed) != key_of(usual):
        return usual
    if unvoiced(usual) == typed:
        return usual if marks else typed
    return usual if letters and (usual in "ゐゑを" or typed == "ん") else typed
