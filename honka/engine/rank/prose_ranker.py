"""The probability that a span of prose quotes a poem."""

import json
from dataclasses import dataclass
from functools import cache, cached_property

import numpy as np

from honka.engine.index.dates import DATE_FIELDS, DATE_NAMES
from honka.engine.index.key_phrases import shipped_key_phrases
from honka.engine.index.missed_words import missed_words
from honka.engine.index.tale_phrases import shipped_tale_phrases
from honka.engine.index.topics import shipped_topics
from honka.engine.index.verse_counts import LAST_CLASSIC
from honka.engine.index.vocabulary import prose_vocabulary
from honka.engine.index.window import KANA, RARITY_SCALE, SHORTEST_RUN, Column, Windows
from honka.engine.index.word_pairs import shipped_word_pairs
from honka.engine.model import SHIPPED
from honka.engine.rank.features.prose import GROUPS
from honka.engine.rank.features.setting import Setting, context, older_than_genji, taste_of_tales
from honka.engine.rank.features.table import feature_table
from honka.engine.rank.matching import Features, WindowPairs
from honka.engine.rank.prose_pairs import ProsePairs
from honka.engine.rank.ranker import Ranker, calibration_basis
from honka.engine.recall.priors import log_older
from honka.model_files import load_weights

RANKER_FILE = SHIPPED / "prose-ranker.safetensors"
# The Genji names no poet or anthology, so these two are judgements and not learnt.
_POET_NAMED, _ANTHOLOGY_NAMED = 3.0, 2.0
# Nor can it show how seldom prose quotes the later anthologies, whose poems repeat the phrases of the older.
_LATER_POEM = -1.5
# The mean rarity of three kana in prose at which a text is as likely a Heian tale as not, and its spread.
_UNLIKE_A_TALE, _STYLE_SPREAD = 6.6, 0.2
_LAST_HEIAN_TALE = 1100
# Later prose still quotes many of the tales' favourites, and a tale may quote any poem.
_LEAST_TASTE, _MOST_TASTE = 0.2, 0.97


@dataclass(frozen=True)
class ProseRanker(Ranker):
    """A linear model in three parts: the wording of a pair, its context, and the taste of Heian tales."""

    groups = GROUPS

    @property
    def version(self) -> str:
        tables = (
            shipped_key_phrases(),
            shipped_word_pairs(),
            shipped_tale_phrases(),
            shipped_topics(),
            missed_words(),
            prose_vocabulary(),
        )
        return "-".join([super().version, *(t.version for t in tables)])

    @cached_property
    def weights(self) -> dict[str, float]:
        return dict(zip(self.features, self.arrays["weights"].tolist(), strict=True))

    def log_odds(self, pairs: WindowPairs) -> Column:
        """Of the wording alone. It depends only on the two windows, so a scan may keep it."""
        names = json.loads(self.facts["of_wording"])
        weights = np.array([self.weights[name] for name in names])
        log_odds: Column = (
            weights @ feature_table(ProsePairs.of(pairs), self.groups, names) + self.arrays["bias"]
        )
        return log_odds

    def in_setting(self, setting: Setting) -> Column:
        """What the setting adds to the log odds of each pair."""
        of_tales = weighed(self.weights, taste_of_tales(setting, shipped_tale_phrases()))
        of_tales -= float(self.arrays["usual_taste"][0])
        share = share_of_taste(setting.windows)[setting.query]
        taste = np.logaddexp(np.log(share) + of_tales, np.log1p(-share))
        added: Column = (
            weighed(self.weights, context(setting)) + taste + _named(setting) + _dates(setting, share)
        )
        return added

    def calibrated(self, log_odds: Column) -> Column:
        return self.probability(self.arrays["calibration"] @ calibration_basis(log_odds))


def weighed(weights: dict[str, float], features: Features) -> Column:
    return sum((weights[name] * column.astype(float) for name, column in features.items()), np.zeros(1))


def share_of_taste(windows: Windows) -> Column:
    """For each window, how far its passage is taken to quote as the Genji does: by its date, or its style."""
    passage, counted = windows["entry"], np.arange(KANA) + SHORTEST_RUN <= windows["line_end"][:, -1:]
    counted &= windows["kana"] > 0
    total = np.bincount(passage, (windows["rarity"][:, :, 0] * counted).sum(1) / RARITY_SCALE)
    rarity = (total / np.bincount(passage, counted.sum(1)).clip(1))[passage]
    by_style = Ranker.probability((_UNLIKE_A_TALE - rarity) / _STYLE_SPREAD)
    is_tale = np.where(windows["year"] > 0, windows["year"] <= _LAST_HEIAN_TALE, by_style)
    return _LEAST_TASTE + (_MOST_TASTE - _LEAST_TASTE) * is_tale


def source_is_older(setting: Setting) -> Column:
    """The log of that probability, for each pair."""
    years, year = np.unique(setting.windows["year"], return_inverse=True)
    if not years.any():
        return np.zeros(len(setting.query))
    mine = setting.windows[DATE_NAMES].astype(DATE_FIELDS)[np.unique(year, return_index=True)[1]]
    keys, rows = np.unique(setting.source * len(years) + year[setting.query], return_inverse=True)
    theirs = setting.sources[DATE_NAMES].astype(DATE_FIELDS)
    older: Column = log_older(theirs[keys // len(years)], mine[keys % len(years)])[rows]
    return older


def _dates(setting: Setting, share: Column) -> Column:
    """The dates' prior, less the part that the tales' taste has counted already."""
    counted = older_than_genji(setting.sources)[setting.source] * (share == _MOST_TASTE)
    is_late = (setting.sources["year"] > LAST_CLASSIC) & (setting.sources["place"] != 0)
    rest: Column = np.minimum(source_is_older(setting) - counted, 0) + _LATER_POEM * is_late[setting.source]
    return rest


def _named(setting: Setting) -> Column:
    added = np.zeros(len(setting.query))
    passage_of = setting.passage
    for at, passage in enumerate(setting.passages):
        if passage.poets or passage.corpora:
            pairs = np.flatnonzero(passage_of == at)
            sources = setting.source[pairs]
            added[pairs] += _POET_NAMED * np.isin(setting.sources["poet"][sources], list(passage.poets))
            added[pairs] += _ANTHOLOGY_NAMED * np.isin(setting.corpora[sources], list(passage.corpora))
    return added


@cache
def prose_ranker() -> ProseRanker:
    return ProseRanker(*load_weights(RANKER_FILE))
