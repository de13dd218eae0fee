"""Each labelled pair as users may meet it: typed, in a smaller database, undated or turned round."""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from honka.engine.index.dates import DATE_NAMES, DatedBy
from honka.engine.index.fame import shipped_fame
from honka.engine.index.places import PLACE_NAMES
from honka.engine.index.snapshot import IndexSnapshot
from honka.engine.index.window import KANA, Column, Windows
from honka.engine.rank.matching import Features
from honka.engine.rank.network import HONKA, REVERSED, VARIANT
from honka.engine.rank.ranker import Ranker
from honka.engine.rank.ranking import aligned
from honka.engine.rank.relations import relation_features
from honka.engine.rank.standing import Standing
from honka.progress import track
from honka.training.relations.pairs import WindowedPairs
from honka.training.relations.variants import synthetic_variants

_CHUNK = 1000
_OTHER_VIEW = 0.6
"""The weight of a pair in any view but the one that was labelled."""


class View(NamedTuple):
    pairs: WindowedPairs
    weight: float
    rivals_within: list[str] | None = None


class Rows(NamedTuple):
    """What the network learns from."""

    features: Features
    relation: Column
    sure: Column
    weight: Column


def views_of(pairs: WindowedPairs, seed: int = 0) -> Iterator[View]:
    random = np.random.default_rng(seed)
    eight = shipped_fame().anthologies

    def some(share: float | Column, among: Column | np.bool_ | bool = True) -> WindowedPairs:
        rows = np.flatnonzero((random.random(len(pairs.relation)) < share) & among)
        return pairs.take(rows)

    yield View(pairs, 1.0)
    in_eight = pairs.sources["fame"][:, : len(eight)].any(1)
    # An undated poem is taken to be the later one, so it learns only from pairs in which it is.
    later: Column = pairs.borrowers["year"] > pairs.sources["year"]

    chosen = some(0.5, later)
    yield View(chosen._replace(borrowers=undated(chosen.borrowers)), _OTHER_VIEW)
    chosen = some(0.6, later & in_eight)
    yield View(chosen._replace(borrowers=undated(chosen.borrowers)), _OTHER_VIEW, eight)
    chosen = some(0.6, in_eight)
    yield View(chosen, _OTHER_VIEW, eight)
    chosen = some(0.2)
    yield View(chosen._replace(borrowers=without_poet(chosen.borrowers)), _OTHER_VIEW, eight)
    # Each side with only its corpus's year, or with no date. Only the first keeps the order of the two.
    for borrower, source in (
        (without_poet, without_poet),
        (undated, undated),
        (undated, without_poet),
        (np.copy, undated),
    ):
        chosen = some(0.12, later | (source is borrower is without_poet))
        yield View(
            chosen._replace(borrowers=borrower(chosen.borrowers), sources=source(chosen.sources)), _OTHER_VIEW
        )

    chosen = some(np.where(pairs.relation == HONKA, 0.3, 0.2))
    turned = np.select(
        [chosen.relation == HONKA, chosen.relation == REVERSED], [REVERSED, HONKA], chosen.relation
    )
    yield View(WindowedPairs(chosen.sources, chosen.borrowers, turned, chosen.sure), _OTHER_VIEW)

    chosen = some(1, pairs.relation == VARIANT)
    yield View(chosen._replace(borrowers=undated(chosen.borrowers)), _OTHER_VIEW)
    for borrower in (undated, without_poet):
        chosen = some(np.where(pairs.relation == HONKA, 0.15, 0.02), pairs.sources["whole_length"] <= KANA)
        yield View(
            synthetic_variants(chosen._replace(borrowers=borrower(chosen.borrowers)), random), _OTHER_VIEW
        )


def undated(windows: Windows) -> Windows:
    """As a typed poem has them. The work stays, so that a poem is not its own rival."""
    bare = windows.copy()
    for field in ("year", "fame", *DATE_NAMES, *PLACE_NAMES):
        bare[field] = 0
    return bare


def without_poet(windows: Windows) -> Windows:
    """As a corpus that has only texts and a year has them."""
    bare = undated(windows)
    bare["year"], bare["latest"], bare["dated_by"] = windows["year"], windows["year"], DatedBy.CORPUS
    return bare


def rows_of(snapshot: IndexSnapshot, ranker: Ranker, standing: Standing, pairs: WindowedPairs) -> Rows:
    features, columns = [], []
    for view in track(list(views_of(pairs)), "Measuring labelled pairs"):
        for start in range(0, len(view.pairs.sure), _CHUNK):
            part = view.pairs.take(np.arange(start, min(start + _CHUNK, len(view.pairs.sure))))
            features.append(
                relation_features(
                    snapshot,
                    ranker,
                    standing,
                    aligned(part.borrowers, part.sources),
                    rivals_within=view.rivals_within,
                )[0]
            )
        columns.append((view.pairs.relation, view.pairs.sure, np.full(len(view.pairs.sure), view.weight)))
    joined = {name: np.concatenate([part[name] for part in features]) for name in features[0]}
    return Rows(joined, *map(np.concatenate, zip(*columns, strict=True)))
