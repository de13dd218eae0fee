"""Counts how prose spells its words, in the Genji's readings and in the ruby of Aozora's old prose.

It leaves out the texts that benchmarks/reading.py measures on.
"""

import re
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from itertools import groupby

from honka.ingest.catalogue.offers import records_of
from honka.text.lexicon.align import align
from honka.text.lexicon.learning import given_spellings
from honka.text.reading import Word
from honka.text.script.kana import is_kana
from honka.text.script.normalise import normalise

ICHIYO_STUDIED, ICHIYO_TESTED = ("別れ霜", "五月雨", "われから"), ("曉月夜", "たけくらべ")
GENJI_LEFT_OUT = 15
"""One text in this many."""
RUBY = re.compile("｜([^《]+)《([^》]+)》")
_LEAST_IN_GENJI, _LEAST_IN_AOZORA = 3, 8
# Meiji writers read many kanji as no older text does, so their ruby counts for less.
_AOZORA_PER_COUNT = 4


def prose_spellings() -> Counter[tuple[str, str]]:
    """How often each spelling has each reading."""
    in_aozora = _counted(_of_aozora(), _LEAST_IN_AOZORA, _AOZORA_PER_COUNT)
    return _counted(_of_genji(), _LEAST_IN_GENJI) + in_aozora


def _of_genji() -> Iterator[list[Word]]:
    given = [record for record in records_of("genji") if record.kana]
    for place, record in enumerate(given):
        if record.form == "prose" and place % GENJI_LEFT_OUT:
            yield _runs(normalise(record.text or "").chars, normalise(record.kana or "").chars)


def _runs(chars: str, kana: str) -> list[Word]:
    """Each run of kanji or of kana with its reading, if the text and the reading agree."""
    pieces, agrees = align(chars, kana)
    runs = [list(run) for _, run in groupby(pieces, lambda piece: is_kana(chars[piece.start])) if agrees]
    return [Word(chars[run[0].start : run[-1].end], "".join(piece.kana for piece in run)) for run in runs]


def _of_aozora() -> Iterator[list[Word]]:
    for record in records_of("old-prose"):
        if not (record.book or "").startswith((*ICHIYO_STUDIED, *ICHIYO_TESTED)):
            words = []
            for found in re.finditer(RUBY.pattern + "([ぁ-ゖ]?)", record.text or ""):
                following = found[3] or "、"
                words += [Word(found[1], normalise(found[2]).chars), Word(following, following)]
            yield words


def _counted(texts: Iterable[Sequence[Word]], least: int, per_count: int = 1) -> Counter[tuple[str, str]]:
    seen = Counter(
        (normalise(surface).chars, kana) for words in texts for surface, kana in given_spellings(tuple(words))
    )
    return Counter({pair: count // per_count for pair, count in seen.items() if count >= least and pair[0]})
