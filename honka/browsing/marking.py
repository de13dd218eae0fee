"""Prose with the poems that it quotes."""

import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from itertools import pairwise

from honka.browsing.lineage import unrecorded
from honka.engine.explain.evidence import Text
from honka.engine.index.snapshot import IndexSnapshot
from honka.engine.quotes import LIKELY, find_quotations
from honka.engine.results import Borrowing, SearchResult
from honka.reviewing.pair import Pair
from honka.schema.poem import Poem
from honka.text.reading import Reading

# A pasted text is set in paragraphs of about this many characters, so that each poem stands beside its words.
_PARAGRAPH = 200
_BREAK = re.compile(r"(?:\n|。[」』]?)\s*")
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
    found = find_quotations(snapshot, asked, None, 1, LIKELY)
    pairs = {
        (passage.id, result.poem.work): unrecorded(passage, result.poem, result.score, result.evidence)
        for passage, each in zip(passages, found, strict=True)
        for result in each.results
    }
    for pair in judged:
        key = pair.borrower.id, pair.source.work
        pairs[key] = (
            replace(pair, score=pairs[key].score, evidence=pairs[key].evidence) if key in pairs else pair
        )
    standing = sorted(filter(stands, pairs.values()), key=lambda pair: pair.evidence.start)
    return [MarkedText(text, tuple(p for p in standing if p.borrower.id == text.id)) for text in texts]


def stands(quotation: Pair) -> bool:
    """Whether a verdict confirms it, or else likely and not rejected."""
    likely = (quotation.score or 0) >= LIKELY
    return bool(quotation.held_to_be(_CONFIRMED)) or (likely and quotation.verdict != "rejected")


def paragraphs(answer: SearchResult) -> list[tuple[Reading, list[Borrowing]]]:
    """A long passage in pieces, each with the quotations in it and their spans counted from its start."""
    text, quotations = answer.reading.text, answer.quotations or ()
    reaches = [(q.evidence.start, max((item.query[1] for item in q.shared), default=0)) for q in quotations]
    cuts = [0]
    for found in _BREAK.finditer(text):
        at = found.end()
        # A line break inside a sentence is mostly that of a PDF.
        is_due = (found[0][0] == "。" and "\n" in found[0]) or at - cuts[-1] >= _PARAGRAPH
        if at < len(text) and is_due and not any(start < at < end for start, end in reaches):
            cuts.append(at)
    return [
        (
            answer.reading.part(start, end),
            [_moved(q, -start) for q in quotations if start <= q.evidence.start < end],
        )
        for start, end in pairwise([*cuts, len(text)])
    ]


def _moved(quotation: Borrowing, by: int) -> Borrowing:
    shared = (replace(item, query=(item.query[0] + by, item.query[1] + by)) for item in quotation.shared)
    return replace(quotation, evidence=replace(quotation.evidence, shared=tuple(shared)))
