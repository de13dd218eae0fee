"""Features of a quotation's setting: the sentences around it, and what the Heian tales like to quote."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from honka.engine.index.cues import CueKind, equal_pairs
from honka.engine.index.dates import DATE_FIELDS, DATE_NAMES, made_in
from honka.engine.index.fame import shipped_fame
from honka.engine.index.passage import Passage, prose_windows
from honka.engine.index.tale_phrases import TalePhrases
from honka.engine.index.topics import shipped_topics
from honka.engine.index.vocabulary import prose_vocabulary, shipped_vocabulary
from honka.engine.index.window import Column, Windows
from honka.engine.rank.matching import Features
from honka.engine.recall.priors import log_older

GENJI_YEAR = 1008
_LEAST_OLDER = np.log(0.02)
# The windows on each side that count as context: two or three sentences.
_REACH = 6
_COMMON_WORD = 3.0
# A few common words say little of a theme, so their vector stays short.
_LITTLE_WEIGHT = 3.0
_UNSEEN_TAKERS = 0.2


class Setting(NamedTuple):
    """Some passages, and pairs of their windows with those of poems."""

    passages: Sequence[Passage]
    windows: Windows
    query: Column
    """For each pair, a row of `windows`."""
    sources: Windows
    source: Column
    """For each pair, a row of `sources`."""
    corpora: Column
    """The name of each source's corpus."""

    @property
    def passage(self) -> Column:
        passage: Column = self.windows["entry"].astype(np.int64)[self.query]
        return passage

    @property
    def work(self) -> Column:
        work: Column = self.sources["work"].astype(np.int64)[self.source]
        return work


def context(setting: Setting) -> Features:
    """Whether the sentences around have the poem's other words, or words of its theme."""
    in_prose, vectors = prose_vocabulary().part_rarity, shipped_topics().vectors
    weight = (in_prose - _COMMON_WORD).clip(0)
    around = _words_around(setting.passages, setting.windows, len(weight))
    own = np.zeros_like(around)
    np.put_along_axis(own, setting.windows["part"], True, 1)

    weighed = vectors * weight[:, None]
    of_poems = _direction(weighed[setting.sources["part"]].sum(1))[setting.source]
    theme = _direction(around.astype(np.float32) @ weighed)[setting.query]
    words = setting.sources["part"][setting.source]
    rarity = (np.minimum(in_prose, shipped_vocabulary().part_rarity + 1) - _COMMON_WORD).clip(0)
    # The words that the window itself has are weighed elsewhere.
    heard = rarity[words] * (around & ~own).take(setting.query[:, None] * len(weight) + words)
    return {
        "theme_around": np.einsum("pk,pk->p", theme, of_poems),
        "words_around": np.sqrt(heard.sum(1)),
        "rarest_word_around": heard.max(1),
    }


def _direction(themes: Column) -> Column:
    shortened: Column = themes / np.hypot(np.linalg.norm(themes, axis=1, keepdims=True), _LITTLE_WEIGHT)
    return shortened


def _words_around(passages: Sequence[Passage], windows: Windows, size: int) -> Column:
    """For each window and word, whether the word is near it, in its passage or the next ones."""
    of_passages = _by_passage(windows, len(passages))
    # In a work that is read through, a passage's neighbours are mostly passages too.
    parts = {each.reading: own for each, own in zip(passages, of_passages, strict=True) if not each.own_spans}
    others = list({text for each in passages for text in (*each.before, *each.after)} - parts.keys())
    parts |= zip(others, _by_passage(prose_windows(list(map(Passage, others))), len(others)), strict=True)

    gap = np.zeros((_REACH, windows["part"].shape[1]), np.uint16)
    pieces, own = [gap], [False]
    for passage, words in zip(passages, of_passages, strict=True):
        pieces += [
            *map(parts.__getitem__, passage.before),
            words,
            *map(parts.__getitem__, passage.after),
            gap,
        ]
        own += [False] * len(passage.before) + [True] + [False] * (len(passage.after) + 1)
    places = np.flatnonzero(np.repeat(own, list(map(len, pieces))))
    near = np.vstack(pieces)[places[:, None] + np.arange(-_REACH, _REACH + 1)]
    table = np.zeros((len(windows), size), bool)
    table[np.arange(len(windows))[:, None, None], near] = True
    return table


def _by_passage(windows: Windows, count: int) -> list[Column]:
    return np.split(windows["part"], windows["entry"].searchsorted(np.arange(1, count)))[:count]


def older_than_genji(sources: Windows) -> Column:
    """The log of that probability, with a floor because an ascription may be wrong."""
    dates = sources[DATE_NAMES].astype(DATE_FIELDS)
    older: Column = np.maximum(log_older(dates, made_in(np.full(len(dates), GENJI_YEAR))), _LEAST_OLDER)
    return older


def taste_of_tales(setting: Setting, tales: TalePhrases) -> Features:
    """What the Genji's prose quotes, with each passage left out of its own count."""
    sources, fame = setting.sources, shipped_fame()
    own, poem = tales.own_takings(setting.passages), tales.rows_of(sources["place"])[setting.source]
    of_poems = dict(zip(fame.names, sources["fame"].astype(np.float32).T, strict=False))
    # It counts a passage of the Genji as evidence for itself, which `takers_in_tales` does not.
    del of_poems["quoted"]
    of_poems["older_than_genji"] = older_than_genji(sources)
    features = {name: column[setting.source] for name, column in of_poems.items()}
    features["takers_in_tales"] = np.log1p(tales.takers(setting.passage, poem, own) / _UNSEEN_TAKERS)
    calls = tales.calls(setting.windows, own)
    pair, call = equal_pairs((setting.query, poem), (calls.window, calls.poem))
    for kind in CueKind:
        features[name := f"tale_{kind.name.lower()}_takers"] = np.zeros(len(poem))
        np.maximum.at(features[name], pair, np.log1p(3 * calls.takers[call]) * (calls.kind[call] == kind))
    return features
