"""Nouns that no corpus or dictionary holds, read kanji by kanji as they are in other nouns."""

import re
from collections import defaultdict
from collections.abc import Iterator
from functools import partial
from math import log

from honka.text.lexicon.entry import LexiconEntry
from honka.text.lexicon.grammar import NOUN
from honka.text.lexicon.learning import ALONE, HEAD, TAIL
from honka.text.lexicon.lexicon import Lexicon
from honka.text.script.kana import KANJI, unvoiced

_PAIR = re.compile(f"(?=([{KANJI}]{{2}}))")
_AS_NOUN, _AS_AFFIX, _BESIDE_A_KNOWN_WORD = 12.0, 7.0, 3.0


def compounds(chars: str, lexicon: Lexicon) -> Iterator[tuple[int, int, LexiconEntry]]:
    """For two kanji in a row: both as one noun, the first as a prefix and the second as a suffix."""
    for found in _PAIR.finditer(chars):
        pair, at = found[1], found.start()
        for start, end, entry in lexicon.cached(("compound", pair), partial(_entries, pair, lexicon)):
            yield at + start, at + end, entry


def _entries(pair: str, lexicon: Lexicon) -> list[tuple[int, int, LexiconEntry]]:
    heads, tails = _readings(pair[0], HEAD, lexicon), _readings(pair[1], TAIL, lexicon)
    as_noun = _AS_NOUN + _BESIDE_A_KNOWN_WORD * bool(lexicon.look_up(pair)[0])
    found = [(0, 1, _entry(head, "接頭", pair[0], _AS_AFFIX + cost, lexicon)) for head, cost in heads]
    found += [(1, 2, _entry(tail, "接尾", pair[1], _AS_AFFIX + cost, lexicon)) for tail, cost in tails]
    return found + [
        (0, 2, _entry(head + tail, NOUN, pair, as_noun + first + second, lexicon))
        for head, first in heads
        for tail, second in tails
    ]


def _entry(kana: str, pos: str, lemma: str, rarity: float, lexicon: Lexicon) -> LexiconEntry:
    entry = lexicon.entry(kana, pos, lemma, 0.0, rarity=rarity)
    entry.word = ""
    return entry


def _readings(kanji: str, place: str, lexicon: Lexicon) -> list[tuple[str, float]]:
    """Its likeliest readings in this place, each with a cost that is lower for a kanji met in many nouns."""
    weights: dict[str, float] = defaultdict(float)
    for item, count in lexicon.parts(kanji).items():
        kana, seen = item.split("\t")
        if seen == TAIL and place == HEAD:
            kana = unvoiced(kana[0]) + kana[1:]
        weights[kana] += count * (1.0 if seen == place else 0.3 if seen == ALONE else 0.1)
    total = sum(weights.values())
    likeliest = sorted(weights.items(), key=lambda each: -each[1])[:3]
    return [
        (kana, -log(weight / total) - 0.5 * log(total / 20))
        for kana, weight in likeliest
        if weight > total / 20
    ]
