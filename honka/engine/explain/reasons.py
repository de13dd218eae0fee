"""The reasons for a relation: the facts about a pair that the model weighs most, as message codes."""

from collections.abc import Iterator
from itertools import compress

import numpy as np

from honka.engine.index.dates import SURE
from honka.engine.index.window import Column
from honka.engine.rank.matching import Features
from honka.engine.rank.relations import Related
from honka.engine.results import RELATIONS, Assessment
from honka.schema.statements import Connection

# Standing is log(1 + borrowers), and wording is the log odds of the ranker before dates.
_WELL_KNOWN = np.log1p(4)
_TELLING_WORDING = -3.0
_MANY_POEMS = 4
_NEARLY_THE_SAME = 0.7
_UNLIKELY = 0.3
_IDS = "SELECT pk, id FROM entry WHERE pk = ANY(%b::integer[])"


def assessments(db: Connection, related: Related) -> Iterator[Assessment]:
    thirds = list(set(related.third_poem.tolist()) - {0})
    ids: dict[int, str] = dict(db.execute(_IDS, [thirds]).fetchall() if thirds else ())
    found = _reasons(related.features, related.third_poem)
    holds = np.transpose(list(found.values())).tolist()
    for probabilities, row, third in zip(
        related.probabilities.tolist(), holds, related.third_poem.tolist(), strict=True
    ):
        yield Assessment(
            RELATIONS[probabilities.index(max(probabilities))],
            {name: float(f"{value:.4g}") for name, value in zip(RELATIONS, probabilities, strict=True)},
            tuple(compress(found, row)),
            ids.get(third),
        )


def _reasons(of: Features, third_poem: Column) -> Features:
    """Whether each reason holds for each pair. Assessment.explained words them."""
    nearly_same = of["likeness"] >= _NEARLY_THE_SAME
    telling = of["wording"] >= _TELLING_WORDING
    lines = (of["whole_lines"] > 0) & telling & ~nearly_same
    older = of["older_by_40"] >= SURE
    later = of["dated"] & (of["older_by_0"] <= 1 - SURE)
    close = of["dated"] & ~later & (np.maximum(of["older_by_40"], of["later_by_40"]) < _UNLIKELY)
    sharers = np.expm1(of["older_rivals_with_it"]) + np.expm1(of["later_rivals_with_it"])
    return {
        "nearly_the_same": nearly_same,
        "takes_a_line": lines,
        "rare_words": telling & ~lines & ~nearly_same,
        "weak_wording": ~telling & ~nearly_same,
        "borrower_undated": of["borrower_undated"] & ~of["source_undated"],
        "source_undated": of["source_undated"] & ~of["borrower_undated"],
        "both_undated": of["source_undated"] & of["borrower_undated"],
        "source_is_old": older,
        "source_is_later": later,
        "contemporaries": close,
        "gap_uncertain": of["dated"] & ~(older | later | close),
        "same_poet": of["same_poet"],
        "reply": of["reply"],
        "same_number": of["within_0"],
        "neighbours": of["within_4"] & ~of["within_0"] & ~of["reply"],
        "well_known": of["standing"] >= _WELL_KNOWN,
        "seldom_borrowed": (of["standing"] < np.log1p(0.3)) & ~of["outside_catalogue"],
        "third_poem": third_poem > 0,
        "shared_by_many": sharers >= _MANY_POEMS - 0.01,
        "new_theme": of["new_theme"],
        "same_theme": of["same_theme"],
    }
