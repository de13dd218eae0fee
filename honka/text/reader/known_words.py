"""The lattice of a first, quick reading: only the likelier words that the lexicon knows."""

from math import log

from honka.text.lexicon.entry import LexiconEntry
from honka.text.lexicon.lexicon import Lexicon
from honka.text.reader.decoder import Edge
from honka.text.reader.orthography import Orthography
from honka.text.script.normalise import Script

_Words = tuple[list[tuple[float, LexiconEntry]], bool]
"""The words that some characters may spell, each after its cost, and whether a longer one may begin so."""
_NO_WORDS: dict[bool, _Words] = {False: ([], False), True: ([], True)}
"""Most runs of characters are none, and share these."""
_BEHIND_THE_LIKELIEST = 7.0
_DEAREST = 30.0


def known_words(script: Script, lexicon: Lexicon, orthography: Orthography) -> list[list[Edge]]:
    """For each character, the words that may start there. None of them crosses a gap."""
    lexicon.prepare(script.chars)
    chars = script.chars
    by_spelling: dict[str, _Words] = lexicon.cached(orthography, dict)
    edges: list[list[Edge]] = []
    for stop in (*sorted(script.gaps), len(chars)):
        for start in range(len(edges), stop):
            here: list[Edge] = []
            for end in range(start + 1, stop + 1):
                typed = chars[start:end]
                if typed not in by_spelling:
                    by_spelling[typed] = _likely_words(typed, lexicon, orthography)
                words, is_prefix = by_spelling[typed]
                for cost, entry in words:
                    here.append((end, cost, entry))
                if not is_prefix:
                    break
            edges.append(here)
    return edges


def _likely_words(typed: str, lexicon: Lexicon, orthography: Orthography) -> _Words:
    entries, is_prefix = lexicon.look_up(typed)
    if not entries:
        return _NO_WORDS[is_prefix]
    grammar = lexicon.grammar
    words = [(entry.cost + orthography.cost(entry.difference), entry) for entry in entries]
    out_of_context = [
        cost + entry.rarity + log((grammar.total + 1) / (grammar.sizes[entry.word_class] + 1))
        for cost, entry in words
    ]
    dearest = min(min(out_of_context) + _BEHIND_THE_LIKELIEST, _DEAREST)
    return [word for word, cost in zip(words, out_of_context, strict=True) if cost <= dearest], is_prefix
