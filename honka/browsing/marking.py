"""Prose with the poems that it quotes."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace

from honka.browsing.lineage import unrecorded
from honka.engine.explain.evidence import Text
from honka.engine.index.snapshot import IndexSnapshot
from honka.engine.quotes import LIKELY, find_quotations
from honka.reviewing.pair import Pair
from honka.schema.poem import Poem

_MOST_IN_A_PASSAGE = 10
_CONFIRMED = ("honka", "related")


@dataclass(frozen=True, slots=True)
class MarkedText:
    text: Poem
    quotations: tuple[Pair, ...]
    """In the order in which they stand. A poem has none."""


def marked(snapshot: IndexSnapshot, texts: Sequence[Poem], judged: Iterable[Pair]) -> list[MarkedText]:
    """The quotations are sought afresh, so that no scan is needed, and then verdicts are laid over them."""
    passages = [text for text in texts if text.form == "prose" and snapshot.corpora]
    asked = [Text(passage.reading, passage) for passage in passages]
    found = find_quotations(snapshot, asked, None, _MOST_IN_A_PASSAGE, LIKELY) if asked else []
    pairs = {
        (passage.id, result.poem.work): unrecorded(passage, result.poem, result.score, result.evidence)
        for passage, results in zip(passages, found, strict=True)
        for result in results
    }
    for pair in judged:
        key = pair.borrower.id, pair.source.work
        pairs[key] = (
            replace(pair, score=pairs[key].score, evidence=pairs[key].evidence) if key in pairs else pair
        )
    standing = sorted(filter(stands, pairs.values()), key=_start)
    return [MarkedText(text, tuple(p for p in standing if p.borrower.id == text.id)) for text in texts]


def stands(quotation: Pair) -> bool:
    """Whether a verdict confirms it, or else likely and not rejected."""
    likely = (quotation.score or 0) >= LIKELY
    return bool(quotation.held_to_be(_CONFIRMED)) or (likely and quotation.verdict != "rejected")


def _start(pair: Pair) -> int:
    return min((item.query[0] for item in pair.evidence.shared), default=0)
