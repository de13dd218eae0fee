"""Every word that a text may hold, from the lexicon, the dictionary and the ruby."""

import re
from dataclasses import dataclass, replace

from honka.text import dictionary
from honka.text.align import align_word
from honka.text.borrowing import borrowed, of_haiku
from honka.text.compounds import compounds
from honka.text.reading import Form
from honka.text.entry import Entry
from honka.text.grammar import NOUN
from honka.text.kana import KANJI, UNKNOWN, is_kana, katakana, key_of, unvoiced, without_long_marks
from honka.text.lexicon import Lexicon
from honka.text.metre import NEVER
from honka.text.normalise import Gap, Script
from honka.text.path import Edge
from honka.text.spelling import Difference, keys_of

_KANJI = re.compile(f"[{KANJI}]")
_BETWEEN_KANJI = re.compile(f"(?<=[{KANJI}])(?=[{KANJI}])")
_DOUBLED_KANJI = re.compile(f"([{KANJI}])\\1")
_LETTERS = re.compile("[a-z]+")
_VOICEABLE = re.compile("[か-ぢつ-どは-ぽ]")
C = dict(
    kigo=-2.0,
    bestwaka=1.5,
    besthaiku=2.0,
    bestprose=2.0,
    zhwaka=4.0,
    zhhaiku=1.0,
    zhprose=2.5,
    unk=9.0,
    unklen=3.5,
    unwritten=3.5,
    modern=2.5,
    merged=1.0,
    unmarked=4.0,
    haiku=-2.0,
    prose=-1.0,
    waka=0.0,
)


@dataclass(frozen=True, slots=True)
class Habits:
    """What it costs to assume that the writer left out a voicing mark, or spelt a word by its sound."""

    unmarked: float
    modern: float
    merged: float

    @classmethod
    def of(cls, script: Script) -> "Habits":
        voiceable = "".join(_VOICEABLE.findall(script.chars))
        marks = sum(map(str.__ne__, voiceable, unvoiced(voiceable)))
        if script.romanised or marks * 15 > len(voiceable):
            unmarked = C["unmarked"] + 3 * script.romanised
        else:
            unmarked = 1.5 if marks else max(0.2, 3.0 - 0.3 * len(voiceable))
        if "ゐ" in script.chars or "ゑ" in script.chars:
            return cls(unmarked, NEVER, C["merged"])
        return cls(unmarked, 0.5, 0.0) if script.romanised else cls(unmarked, C["modern"], C["merged"])

    @property
    def restores_marks(self) -> bool:
        return self.unmarked < C["unmarked"]


def candidates(script: Script, lexicon: Lexicon, habits: Habits, form: Form) -> list[list[Edge]]:
    """For each character, the words that may start there."""
    chars = script.chars
    lexicon.prepare(chars)
    edges = _from_lexicon(script, lexicon, habits)
    for start, best, described in dictionary.sightings(_for_dictionary(script)):
        size = described.index(";")
        if best or not (is_kana(described[:size]) and size < 3):
            entry = borrowed(described, lexicon)
            if entry:
                edges[start].append(
                    (
                        start + size,
                        entry.cost + C[form] + C["zh" + form] * entry.chinese - C["best" + form] * best,
                        entry,
                    )
                )
    for start, end, entry in compounds(chars, lexicon):
        edges[start].append((end, entry.cost, entry))
    if form == "haiku":
        for start, end, entry in of_haiku(chars, lexicon):
            edges[start].append((end, entry.cost + C["kigo"], entry))
    _add_unknown(edges, script, lexicon)
    if script.ruby:
        _hold_to_ruby(edges, script, lexicon)
    stops = sorted(script.gaps, reverse=True)
    for at, here in enumerate(edges):
        while stops and stops[-1] <= at:
            stops.pop()
        edges[at] = _pruned(here, stops, script) if stops or len(here) > 4 else here
    return edges


def unwritten_particles(script: Script, lexicon: Lexicon) -> dict[int, list[Edge]]:
    """の and が often go unwritten between kanji: 梅花, 我恋."""
    places = [found.start() for found in _BETWEEN_KANJI.finditer(script.chars)]
    given = {at for start, end, _ in script.ruby for at in range(start + 1, end + 1)}
    particles = [_plain(lexicon, kana, "格助") for kana in "のが"]
    return {
        at: [(at, C["unwritten"], each) for each in particles]
        for at in places
        if at not in given and at not in script.gaps
    }


def _plain(lexicon: Lexicon, kana: str, pos: str) -> Entry:
    name = f"{kana}\t{pos}"
    entry = lexicon.borrowed.get(name)
    if entry is None:
        entry = lexicon.borrowed[name] = lexicon.entry(kana, pos, kana, 0.0)
    return entry


def _from_lexicon(script: Script, lexicon: Lexicon, habits: Habits) -> list[list[Edge]]:
    chars, found, edges = script.chars.replace("ゝ", "の"), lexicon.found, []
    for start in range(len(chars)):
        here: list[Edge] = []
        for end in range(start + 1, len(chars) + 1):
            entries, may_go_on = found.get(chars[start:end]) or lexicon.look_up(chars[start:end])
            for entry in entries:
                _, unmarked, modern, merged, _ = entry.difference
                cost = (
                    entry.cost + unmarked * habits.unmarked + modern * habits.modern + merged * habits.merged
                )
                if start in script.foreign and (entry.learnt or modern or unmarked):
                    cost += 6.0 if not (modern or unmarked) else NEVER
                if cost < NEVER / 2:
                    here.append((end, cost, entry))
            if not may_go_on:
                break
        edges.append(here)
    return edges


def _for_dictionary(script: Script) -> str:
    chars = script.chars
    if script.foreign:
        chars = "".join(katakana(char) if at in script.foreign else char for at, char in enumerate(chars))
    return _DOUBLED_KANJI.sub(r"\1々", chars)


def _add_unknown(edges: list[list[Edge]], script: Script, lexicon: Lexicon) -> None:
    chars = script.chars
    for at, char in enumerate(chars):
        if is_kana(char) or char == "ー":
            edges[at].append((at + 1, 0.0, _unknown(lexicon, char, C["unk"] + C["unklen"])))
            if at in script.foreign and at - 1 not in script.foreign:
                end = next(
                    end
                    for end in range(at, len(chars) + 1)
                    if end not in script.foreign or not is_kana(chars[end].replace("ー", ""))
                )
                edges[at].append((end, 0.0, _unknown(lexicon, chars[at:end], 15.0 + 0.5 * (end - at))))
        elif letters := _LETTERS.match(chars, at, at + 30):
            edges[at] = [(letters.end(), 0.0, _unknown(lexicon, UNKNOWN * len(letters[0]), 10.0))]
        elif _KANJI.match(char):
            if not any(end == at + 1 for end, _, _ in edges[at]):
                kana = (*dictionary.readings_of(char), UNKNOWN)[0]
                edges[at].append((at + 1, 0.0, _unknown(lexicon, kana, 20.0)))
        elif char != "ゝ" or not edges[at]:
            edges[at] = [(at + 1, 0.0, _unknown(lexicon, UNKNOWN, 1.0, "?"))]


def _unknown(lexicon: Lexicon, kana: str, rarity: float, pos: str = NOUN) -> Entry:
    name = f"{kana}\t{rarity}"
    entry = lexicon.borrowed.get(name)
    if entry is None:
        entry = lexicon.entry(UNKNOWN, pos if len(kana) > 1 else "?", "", 0.0, rarity=rarity)
        entry.word_class, entry.opening = NOUN, rarity + 1
        entry.kana, entry.pos, entry.known, entry.word = kana, "", False, ""
        entry.morae = len(kana) - sum(map(kana.count, "ぁぃぅぇぉゃゅょゎ"))
        entry.vowels = int(kana[0] in "あいうお")
        entry.opening += 20 * (kana[0] in "ぁぃぅぇぉゃゅょゎんーっ")
        lexicon.borrowed[name] = entry
    return entry


def _hold_to_ruby(edges: list[list[Edge]], script: Script, lexicon: Lexicon) -> None:
    """Keep only the words that agree with the ruby, and offer the ruby itself as a word."""
    chars = script.chars
    given: dict[int, str] = {}
    inside: set[int] = set()
    for first, last, kana in script.ruby:
        given |= dict.fromkeys(range(first, last), "")
        for start, end, part in align_word(chars[first:last], kana):
            given[first + start] += part
            inside.update(range(first + start + 1, first + end))
        inside.update(at for at in range(first + 1, last) if not given[at])
        if not given[first]:
            following = next(at for at in range(first, last) if given[at])
            given[first], given[following] = given[following], ""
            inside.add(following)
    for start, here in enumerate(edges):
        kept = []
        for end, cost, entry in here:
            if given.keys().isdisjoint(range(start, end)):
                kept.append((end, cost, entry))
            elif start not in inside and end not in inside:
                parts = [given.get(at, chars[at]) for at in range(start, end)]
                if (agreeing := _agreeing(entry, parts)) is not None:
                    kept.append((end, cost, agreeing))
        if start in given and start not in inside:
            end = next(end for end in range(start + 1, len(chars) + 1) if end not in inside)
            kept.append((end, 0.0, _as_given(lexicon, given[start])))
        edges[start] = kept
    for first, last, kana in script.ruby:
        if last - first < 6:
            edges[first].append((last, 0.0, _as_given(lexicon, kana)))


def _as_given(lexicon: Lexicon, kana: str) -> Entry:
    entry = lexicon.entry(without_long_marks(kana), NOUN, "", 0.0, rarity=16.0)
    return replace(entry, word="", given=True, modern=kana if "ー" in kana else "")


def _agreeing(entry: Entry, parts: list[str]) -> Entry | None:
    kana = "".join(parts)
    key = key_of(kana)
    if key == key_of(entry.kana):
        return replace(entry, kana=entry.kana if kana == unvoiced(entry.kana) else kana, given=True)
    if key in keys_of(entry.kana):
        return replace(entry, given=False, difference=Difference(modern=True))
    if entry.modern and key_of(entry.modern) in (key, *keys_of(kana)):
        return replace(entry, kana=without_long_marks(kana), given=True)
    if _KANJI.search(kana) and re.fullmatch(_KANJI.sub(".+", key), key_of(entry.kana)):
        return entry
    return None


def _pruned(here: list[Edge], stops: list[int], script: Script) -> list[Edge]:
    """Without words that cross a gap, or that a word of the same class and length beats."""
    best: dict[tuple[int, str, int], tuple[float, Edge]] = {}
    for edge in here:
        end, cost, entry = edge
        if stops and end > stops[-1]:
            gap = max(script.gaps.get(at, 0) for at in range(stops[-1], end))
            if gap > Gap.WORD and not entry.given:
                continue
            edge = end, cost + 3.0, entry
        key = end, entry.word if entry.context.count > 2 else entry.word_class, entry.morae
        total = edge[1] + entry.rarity
        if key not in best or total < best[key][0]:
            best[key] = total, edge
    return [edge for _, edge in best.values()]
