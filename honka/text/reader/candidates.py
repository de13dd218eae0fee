"""Every word that a text may hold, from the lexicon, the dictionary and the ruby."""

import re
from dataclasses import replace
from typing import NamedTuple

from honka.text import numerals
from honka.text.lexicon import dictionary
from honka.text.lexicon.compounds import compounds
from honka.text.lexicon.grammar import NOUN, NUMERAL
from honka.text.lexicon.lexicon import Lexicon
from honka.text.lexicon.spelling import SAME
from honka.text.lexicon.unidic_entries import unidic_entry
from honka.text.metre import NEVER
from honka.text.morae import count
from honka.text.reader.decoder import Edge
from honka.text.reader.orthography import Orthography
from honka.text.reader.ruby import constrain_to_ruby
from honka.text.reader.unknown import add_unknown_words
from honka.text.reading import Form
from honka.text.script.kana import KANJI, is_kana, katakana, unvoiced, without_long_marks
from honka.text.script.normalise import Gap, Script

_BETWEEN_KANJI = re.compile(f"(?<=[{KANJI}])(?=[{KANJI}])")
_DOUBLED_KANJI = re.compile(f"([{KANJI}])\\1")
_NATIVE_IN_KATAKANA, _ACROSS_A_GAP, _STAYS_MODERN, _NUMBER = 6.0, 3.0, 3.0, 8.0


_KANJI_RUN = re.compile(f"[{KANJI}]{{2,}}")
_LISTED_COMPOUND = -4.0


class _WordCosts(NamedTuple):
    """What each kind of word costs in a form. Court poetry avoids Chinese words, and haiku do not."""

    dictionary: float
    chinese: float
    on_best_path: float
    """A word on the dictionary's own best path."""
    unwritten: float
    """A の or が that nothing spells."""


_WORD_COSTS = {
    "waka": _WordCosts(0.0, 4.0, -1.5, 3.5),
    "haiku": _WordCosts(-3.0, 1.0, -2.0, 8.5),
    "prose": _WordCosts(0.0, 2.5, -3.5, 6.0),
}


def candidates(script: Script, lexicon: Lexicon, orthography: Orthography, form: Form) -> list[list[Edge]]:
    """For each character, the words that may start there."""
    lexicon.prepare(script.chars)
    edges = _from_lexicon(script, lexicon, orthography)
    _add_from_dictionary(edges, script, lexicon, orthography, form)
    for start, end, entry in compounds(script.chars, lexicon):
        if start not in script.digits and start - 1 not in script.digits:
            edges[start].append((end, entry.cost, entry))
    _add_numbers(edges, script, lexicon, form)
    if form == "prose":
        _favour_listed_compounds(edges, script)
    add_unknown_words(edges, script, lexicon)
    if script.ruby:
        constrain_to_ruby(edges, script, lexicon)
    next_gap = len(edges)
    for at in reversed(range(len(edges))):
        edges[at] = _pruned(edges[at], next_gap, script)
        next_gap = at if at in script.gaps else next_gap
    return edges


def unwritten_particles(
    script: Script, lexicon: Lexicon, orthography: Orthography, form: Form
) -> dict[int, list[Edge]]:
    """Manuscripts, more than editions, leave out の and が between kanji: 梅花, 我恋."""
    cost = _WORD_COSTS[form].unwritten + (0.0 if orthography.restores_marks else 2.0)
    particles = lexicon.cached("のが", lambda: [lexicon.entry(kana, "格助", kana, 0.0) for kana in "のが"])
    places = {found.start() for found in _BETWEEN_KANJI.finditer(script.chars)}
    places -= {at for start, end, _ in script.ruby for at in range(start + 1, end + 1)}
    places -= script.gaps.keys() | script.repeated | script.digits
    return {at: [(at, cost, particle) for particle in particles] for at in places}


def _from_lexicon(script: Script, lexicon: Lexicon, orthography: Orthography) -> list[list[Edge]]:
    # After a kanji, ゝ nearly always repeats the の of 野.
    chars, found, edges = script.chars.replace("ゝ", "の"), lexicon.found, []
    for start in range(len(chars)):
        here: list[Edge] = []
        is_count = start in script.digits or (start - 1 in script.digits and not is_kana(chars[start]))
        for end in range(start + 1, len(chars) + 1):
            entries, is_prefix = found.get(chars[start:end]) or lexicon.look_up(chars[start:end])
            for entry in entries:
                differs = entry.difference
                cost = entry.cost if differs is SAME else entry.cost + orthography.cost(differs)
                if start in script.loanwords:
                    cost += NEVER if differs.modern or differs.unmarked else _NATIVE_IN_KATAKANA
                if cost < NEVER / 2 and (not is_count or entry.pos == NUMERAL):
                    here.append((end, cost, entry))
            if not is_prefix:
                break
        edges.append(here)
    return edges


def _add_from_dictionary(
    edges: list[list[Edge]], script: Script, lexicon: Lexicon, orthography: Orthography, form: Form
) -> None:
    costs = _WORD_COSTS[form]
    nodes = _dictionary_nodes(script)
    if not lexicon.is_loaded:
        words = filter(None, (dictionary.morpheme(node) for _, _, node in nodes))
        lexicon.prepare("".join({word.kana for word in words}))
    for start, best, node in nodes:
        size = node.index(";")
        entry = unidic_entry(node, lexicon)
        if entry and (start not in script.digits or entry.chinese or (size > 1 and best)):
            cost = entry.cost + costs.dictionary + costs.chinese * entry.chinese + costs.on_best_path * best
            in_kana = is_kana(node[:size])
            if best and not in_kana:
                _copy_voicing(edges[start : start + size], start + size, entry.kana)
            elif in_kana and orthography.by_sound and form == "waka":
                cost += _STAYS_MODERN
            edges[start].append((start + size, cost, entry))


def _favour_listed_compounds(edges: list[list[Edge]], script: Script) -> None:
    """In prose, kanji in a row that spell a listed noun are that noun: 西行 is no 西へ行く."""
    for run in _KANJI_RUN.finditer(script.chars):
        for at in range(run.start(), run.end() - 1):
            for index, (end, cost, entry) in enumerate(edges[at]):
                if at + 1 < end <= run.end() and entry.pos == NOUN and entry.word and not entry.learnt:
                    edges[at][index] = end, cost + _LISTED_COMPOUND, entry


def _add_numbers(edges: list[list[Edge]], script: Script, lexicon: Lexicon, form: Form) -> None:
    """Court poetry counts in native words, so the rules read only what is plainly modern."""
    for number in numerals.NUMBER.finditer(script.chars):
        start, end = number.span()
        counter = max(numerals.counters_at(script.chars, end), key=len, default="")
        if start not in script.digits and counter.endswith(("月", "文字")):
            continue  # 三か月 is the new moon, and 三十一文字 a waka.
        if (
            start in script.digits or len(counter) > 1 or (counter and form != "waka" and end - start > 1)
        ) and (said := numerals.readings(number[0], counter)):
            entry = lexicon.entry(
                without_long_marks(said[0]), NUMERAL, number[0] + counter, 0.0, rarity=_NUMBER
            )
            entry.modern, entry.morae = said[0], count(said[0])
            if start in script.digits:
                edges[start] = [edge for edge in edges[start] if edge[0] > end + len(counter)]
            edges[start].append((end + len(counter), 0.0, entry))


def _copy_voicing(within: list[list[Edge]], end: int, kana: str) -> None:
    """A corpus often leaves a compound unvoiced, as ゆふくれ for 夕暮, where the dictionary does not."""
    if unvoiced(kana[1:]) == kana[1:]:
        return
    for inside, here in enumerate(within):
        for index, (other_end, cost, entry) in enumerate(here):
            marked = kana[-len(entry.kana) :] if inside else kana
            if other_end == end and entry.learnt and entry.kana == unvoiced(marked) != marked:
                here[index] = end, cost, replace(entry, kana=marked)


def _dictionary_nodes(script: Script) -> list[tuple[int, bool, str]]:
    chars = script.chars
    if script.loanwords:
        chars = "".join(katakana(char) if at in script.loanwords else char for at, char in enumerate(chars))
    chars = _DOUBLED_KANJI.sub(r"\1々", chars)
    return dictionary.lattice_nodes(chars)


def _pruned(here: list[Edge], next_gap: int, script: Script) -> list[Edge]:
    """Without the words that cross punctuation, or that a word of the same class and length beats."""
    best: dict[tuple[int, str, int], tuple[float, Edge]] = {}
    for end, cost, entry in here:
        if end > next_gap:
            if max(script.gaps.get(at, 0) for at in range(next_gap, end)) > Gap.WORD and not entry.from_ruby:
                continue
            cost += _ACROSS_A_GAP
        key = end, entry.word if entry.context.count > 2 else entry.word_class, entry.morae
        if key not in best or cost + entry.rarity < best[key][0]:
            best[key] = cost + entry.rarity, (end, cost, entry)
    return [edge for _, edge in best.values()]
