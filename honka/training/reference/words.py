"""Learns the word list and the segmenter from poems whose source tags each word."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from itertools import accumulate, pairwise
from typing import NamedTuple

import numpy as np

from honka.engine.index.segmenter import LONGEST_FORM
from honka.engine.index.vocabulary import Kind
from honka.model_files import Arrays
from honka.text.old_japanese import heian_key, heian_line
from honka.text.reading import Reading, Word
from honka.text.script.kana import key_of
from honka.text.word_lists import utamakura

PARTS = 3
_KANJI = re.compile("[一-鿿]")
_CONJUGATION = re.compile("四|[上下][一二]|変")
_COMMON_PART = 5


class Lemma(NamedTuple):
    """The tagged data spells a noun's lemma as the manuscript does, so a noun goes by its kana key."""

    inflects: bool
    name: str


def learn_words(readings: Sequence[Reading]) -> tuple[Arrays, dict[str, str]]:
    readings = list(map(_in_heian_forms, readings))
    words = [word for reading in readings for word in reading.words if word.kana]
    spellings: dict[Lemma, Counter[str]] = defaultdict(Counter)
    kinds: dict[Lemma, Counter[Kind]] = defaultdict(Counter)
    shortest_key: dict[Lemma, str] = {}
    for word in words:
        if kind := kind_of_word(word):
            lemma = _lemma(word)
            spellings[lemma][word.lemma or word.surface] += 1
            kinds[lemma][kind] += 1
            shortest_key[lemma] = min(shortest_key.get(lemma, word.kana), key_of(word.kana), key=len)
    numbers = {lemma: number for number, lemma in enumerate(sorted(spellings), 1)}

    parts = np.zeros((len(numbers) + 1, PARTS), np.uint16)
    for lemma, found in _parts(spellings, shortest_key):
        parts[numbers[lemma], : len(found)] = [numbers[part] for part in found]
    places = {Lemma(False, heian_line(key_of(place.kana))) for place in utamakura() if len(place.kana) > 2}
    kind_of = [Kind.PLACE if lemma in places else kinds[lemma].most_common(1)[0][0] for lemma in numbers]

    arrays, forms = _markov_model(readings, numbers)
    arrays |= {"word_parts": parts, "word_kind": np.array([Kind.NONE, *kind_of], np.uint8)}
    return arrays, {"forms": " ".join(forms)}


def _in_heian_forms(reading: Reading) -> Reading:
    """With the kana of its words as windows have them."""
    key = heian_key(reading.key, reading.line_ends)
    spans = pairwise(accumulate((len(word.kana) for word in reading.words), initial=0))
    words = (
        replace(word, kana=key[start:end]) for word, (start, end) in zip(reading.words, spans, strict=True)
    )
    return replace(reading, words=tuple(words))


def kind_of_word(word: Word) -> Kind:
    if _CONJUGATION.search(word.pos):
        return Kind.VERB
    if word.pos.startswith("形"):
        return Kind.ADJECTIVE
    return {"名": Kind.NOUN, "副": Kind.ADVERB, "代": Kind.ADVERB, "感": Kind.ADVERB}.get(word.pos, Kind.NONE)


def _lemma(word: Word) -> Lemma:
    inflects = kind_of_word(word) in (Kind.VERB, Kind.ADJECTIVE)
    return Lemma(inflects, word.lemma if inflects else key_of(word.kana))


def _state(word: Word) -> str:
    kind, key = kind_of_word(word), key_of(word.kana)
    if kind in (Kind.VERB, Kind.ADJECTIVE):
        return f"{kind.name}:{key[-1]}"
    return kind.name if kind else key


def _markov_model(readings: Iterable[Reading], numbers: dict[Lemma, int]) -> tuple[Arrays, list[str]]:
    states = {"edge": 0, "unknown": 1}
    emitted: dict[tuple[str, int], Counter[int]] = defaultdict(Counter)
    steps: Counter[tuple[int, int]] = Counter()
    for reading in readings:
        path = [0]
        for word, end in zip(
            reading.words, accumulate(len(word.kana) for word in reading.words), strict=True
        ):
            if 0 < len(word.kana) <= LONGEST_FORM:
                path.append(states.setdefault(_state(word), len(states)))
                emitted[key_of(word.kana), path[-1]][numbers[_lemma(word)] if kind_of_word(word) else 0] += 1
                path += [0] * (end in reading.line_ends)
        steps.update(pairwise(path))

    counts = np.zeros((len(states), len(states)))
    for step, count in steps.items():
        counts[step] = count
    noun = states[Kind.NOUN.name]
    counts[1], counts[:, 1] = counts[noun], counts[:, noun]  # an unknown word is nearly always a noun
    totals = counts.sum(0)
    smoothed = counts + 2 * totals / totals.sum()
    arrays = {
        "transitions": -np.log(smoothed / smoothed.sum(1, keepdims=True)).astype(np.float16),
        "form_state": np.array([state for _, state in emitted], np.uint16),
        "form_cost": np.array([np.log(totals[s] / n.total()) for (_, s), n in emitted.items()], np.float16),
        "form_word": np.array([seen.most_common(1)[0][0] for seen in emitted.values()], np.uint16),
    }
    return arrays, [key for key, _ in emitted]


def _parts(
    spellings: dict[Lemma, Counter[str]], keys: dict[Lemma, str]
) -> Iterator[tuple[Lemma, list[Lemma]]]:
    """The simple words in each word: 青柳 holds 青 and 柳, and both 霞 and 霞む hold 霞."""
    uses: dict[str, Counter[Lemma]] = defaultdict(Counter)
    for lemma, seen in spellings.items():
        for spelling, count in seen.items():
            if len(_KANJI.findall(spelling)) == 1 and (lemma.inflects or len(spelling) == 1):
                uses[spelling[0]][lemma] += count
    common = {
        lemma.name for lemma, seen in spellings.items() if not lemma.inflects and seen.total() >= _COMMON_PART
    }

    for lemma, seen in spellings.items():
        key = keys[lemma]
        written = Counter(kanji for spelling in seen.elements() for kanji in set(_KANJI.findall(spelling)))
        parts = []
        for kanji, count in sorted(written.items(), key=lambda item: (-item[1], item[0])):
            # A kanji that lends no sound, as in 郭公, is no part of the word.
            heard = [word for word, _ in uses[kanji].most_common() if key_of(keys[word][0]) in key]
            if heard and count >= max(written.values()) / 3:
                parts.append(heard[0])
        if not lemma.inflects and len(key) > 3 and len(set(parts)) < 2:
            halves = ((key[:cut], key[cut:]) for cut in range(2, len(key) - 1))
            parts += [Lemma(False, half) for pair in halves if common.issuperset(pair) for half in pair][:2]
        if not parts or (not lemma.inflects and len(set(parts)) == 1 and len(key) > len(keys[parts[0]]) + 1):
            parts.append(lemma)
        yield lemma, list(dict.fromkeys(parts))[:PARTS]
