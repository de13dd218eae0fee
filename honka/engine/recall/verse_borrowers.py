"""The loaded verses that may borrow from a poem. They are short, so all their kana are searched in memory."""

from functools import lru_cache
from typing import NamedTuple

import numpy as np

from honka.engine.index import codes
from honka.engine.index.verse_counts import verse_counts
from honka.engine.index.vocabulary import rarity, shipped_vocabulary
from honka.engine.index.window import SHORTEST_RUN, Column, Windows, first_of_each
from honka.engine.recall.strongest import strongest
from honka.schema.statements import Connection, statements_beside

_SQL = statements_beside(__file__)
_KANA = 24
_GRAM_SIZES = (2, SHORTEST_RUN)
# Two kana stand for the short words, and count only where they are one of the poem's.
_WORD_KANA = 2


class VerseCorpora(NamedTuple):
    names: list[str]
    state: str
    """Changes whenever one of them does."""


class _Verses(NamedTuple):
    """A row for each verse."""

    entry: Column
    corpus: Column
    """Its place in `VerseCorpora.names`."""
    grams: Column
    """The codes of its runs of two and three kana, each once."""


def verse_corpora(db: Connection) -> VerseCorpora:
    """The loaded corpora that hold verses."""
    [(names, state)] = db.execute(_SQL["corpora"])
    return VerseCorpora(names or [], state or "")


def verses_sharing(db: Connection, poem: Windows, corpora: list[str], count: int) -> list[int]:
    """The pks of the verses of these corpora that share the most with a poem, by its rarity in haiku."""
    loaded = verse_corpora(db)
    cache = _cache_for(loaded.state)
    if not cache:
        cache.append(_fetched(db, loaded.names))
    verses = cache[0]
    strength = _weights(poem)[verses.grams].sum(1)
    wanted = np.isin(loaded.names, corpora)[verses.corpus]
    found: list[int] = verses.entry[strongest(np.where(wanted, strength, -np.inf), count)].tolist()
    return found


@lru_cache(maxsize=1)
def _cache_for(state: str) -> list[_Verses]:
    return []


def _fetched(db: Connection, corpora: list[str]) -> _Verses:
    [(entries, places, keys)] = db.execute(_SQL["keys"], {"corpora": corpora, "kana": _KANA}, binary=True)
    kana = codes.encode(keys).reshape(-1, _KANA)
    grams = np.hstack([codes.ngrams(kana, size).astype(np.int32) for size in _GRAM_SIZES])
    return _Verses(np.array(entries), np.array(places), grams * first_of_each(grams))


def _weights(poem: Windows) -> Column:
    """What each code counts for, which is nothing unless the poem has it."""
    short = poem["word_end"] - poem["word_start"] == _WORD_KANA
    words = np.take_along_axis(codes.ngrams(poem["kana"], _WORD_KANA), poem["word_start"] * short, 1)[short]
    held = np.r_[words, codes.ngrams(poem["kana"], SHORTEST_RUN).ravel()]
    in_each = [
        rarity(each.count("phrase", held), each.poems)
        for each in (verse_counts().haiku, shipped_vocabulary())
    ]
    weights = np.zeros(1 << codes.KANA_BITS * SHORTEST_RUN, np.float32)
    weights[held] = np.mean(in_each, 0)
    weights[0] = 0
    return weights
