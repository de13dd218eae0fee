"""A poem's honka and borrowers, from a fresh search and from what scans and users have recorded."""

from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace

from honka.engine.index.dates import dates_of_poems, order_of
from honka.engine.results import Assessment, Borrowing, Evidence
from honka.reviewing.listing import Selection, list_pairs, where_clause
from honka.reviewing.outside import OutsideSource
from honka.reviewing.pair import Pair
from honka.reviewing.relations import ALL, APART
from honka.schema.poem import Poem
from honka.schema.statements import Connection

_MOST_FURTHER = 12
_LEAST_FURTHER_SCORE = 0.3


@dataclass(frozen=True, slots=True)
class Lineage:
    poem: Poem
    honka: tuple[Pair, ...]
    """Confirmed ones first, then the likeliest."""
    borrowers: tuple[Pair, ...]
    further: tuple[Pair, ...]
    """The honka of its honka and the borrowers of its borrowers, as far as a scan has found them."""
    years: dict[str, int | None]
    """For each poem's id, the year by which it existed."""
    variants: tuple[Pair, ...] = ()
    """Poems that are probably other versions of it, and are not yet its copies."""
    exchanges: tuple[Pair, ...] = ()
    """Poems that answer it, that it answers, or that belong to its occasion."""
    outside_sources: tuple[OutsideSource, ...] = ()
    """Its recorded sources that are not loaded."""
    related: tuple[Pair, ...] = ()
    """Poems that a verdict calls related (参考歌), which are neither its honka nor its borrowers."""
    more_further: int = 0
    """How many less likely pairs of the next generation are left out of `further`."""

    @property
    def pairs(self) -> tuple[Pair, ...]:
        return (*self.honka, *self.borrowers, *self.further, *self.related, *self.variants, *self.exchanges)


def trace(
    db: Connection,
    poem: Poem,
    sources: Iterable[Borrowing],
    later: Iterable[Borrowing],
    min_score: float | None,
) -> Lineage:
    """A verdict outranks a score. Without one, a pair must be likely enough and not against the dates."""
    stored = list(list_pairs(db, Selection(poem=poem.id, relation=ALL), None))
    fresh = [unrecorded(poem, found.poem, found.score, found.evidence, found.assessment) for found in sources]
    fresh += [
        unrecorded(found.poem, poem, found.score, _with_sides_swapped(found.evidence), found.assessment)
        for found in later
    ]
    years = _latest_years([poem, *_poems_of(stored + fresh)])

    # A rejection speaks of one direction only. Any other verdict settles the two poems.
    rejected = {(pair.borrower.work, pair.source.work) for pair in stored if pair.verdict == "rejected"}
    settled = {_other(pair, poem) for pair in stored if pair.verdict not in (None, "rejected", "unsure")}
    unsettled = [
        pair
        for pair in fresh + stored
        if _other(pair, poem) not in settled and (pair.borrower.work, pair.source.work) not in rejected
    ]
    likely = [pair for pair in unsettled if _is_likely(pair, min_score)]
    vouched = [shown for pair in stored if (shown := pair.held_to_be(["honka"]))]
    by_other: dict[int, Pair] = {}
    for pair in sorted(likely + vouched, key=_precedence):
        by_other.setdefault(_other(pair, poem), pair)
    honka = [pair for pair in by_other.values() if pair.borrower.work == poem.work]
    borrowers = [pair for pair in by_other.values() if pair.source.work == poem.work]

    refused = {work for works in rejected for work in works}
    related = {
        _other(pair, poem): shown
        for pair in stored
        if (shown := pair.held_to_be(["related"])) and _other(pair, poem) not in by_other
    }
    apart: dict[int, Pair] = {}
    for pair in [p for p in stored if p.verdict == "exchange"] + unsettled:
        other = _other(pair, poem)
        is_open = pair.verdict == "exchange" or other not in refused
        if (
            pair.relation in ("variant", "exchange")
            and is_open
            and other not in (poem.work, *by_other, *related)
        ):
            apart.setdefault(other, pair)
    variants, exchanges = (
        tuple(pair for pair in apart.values() if pair.relation == relation)
        for relation in ("variant", "exchange")
    )
    return Lineage(
        poem, tuple(honka), tuple(borrowers), (), years, variants, exchanges, related=tuple(related.values())
    )


def stored_borrowers(db: Connection, wanted: Selection) -> Counter[str]:
    """How many of these pairs have their borrower in each corpus."""
    where, values = where_clause(db, wanted)
    rows = db.execute(f"SELECT borrower_corpus FROM borrowings WHERE {where}", values, prepare=False)
    return Counter(corpus for (corpus,) in rows)


def extended(db: Connection, lineage: Lineage, min_score: float | None) -> Lineage:
    """With one more generation each way. A pair whose order is in doubt leads no further."""
    sources = [pair.source.id for pair in lineage.honka if not in_doubt(pair)]
    takers = [pair.borrower.id for pair in lineage.borrowers if not in_doubt(pair)]
    found = [
        *(list_pairs(db, Selection(borrower=sources), None) if sources else ()),
        *(list_pairs(db, Selection(source=takers), None) if takers else ()),
    ]
    years = lineage.years | _latest_years(_poems_of(found))
    seen = {each.work for each in _poems_of(lineage.pairs)}
    further = []
    for pair in sorted(found, key=_precedence):
        works = {pair.borrower.work, pair.source.work}
        likely = pair.verdict is None and _is_likely(pair, max(min_score or 0, _LEAST_FURTHER_SCORE))
        if (likely or pair.verdict == "honka") and not works <= seen:
            seen |= works
            further.append(pair)
    more = max(0, len(further) - _MOST_FURTHER)
    return replace(lineage, further=tuple(further[:_MOST_FURTHER]), more_further=more, years=years)


def in_doubt(pair: Pair) -> bool:
    """Whether neither the dates nor a verdict say which of the two is the borrower."""
    return pair.direction == "unknown" and pair.verdict != "honka" and pair.kind != "quotation"


def unrecorded(
    borrower: Poem,
    source: Poem,
    score: float | None,
    evidence: Evidence,
    assessment: Assessment | None = None,
) -> Pair:
    """A pair that a search has just found."""
    [(direction, source_older)] = order_of(dates_of_poems([borrower]), dates_of_poems([source]))
    is_prose = borrower.form == "prose"
    return Pair(
        borrower=borrower,
        source=source,
        score=score,
        kind="quotation" if is_prose else evidence.kind,
        direction="unknown" if is_prose else direction,
        source_older=None if is_prose else source_older,
        evidence=evidence,
        verdict=None,
        reviewer=None,
        note=None,
        citation=None,
        new=False,
        first_scan=None,
        model=None,
        assessment=assessment,
    )


def _is_likely(pair: Pair, min_score: float | None) -> bool:
    if pair.kind == "stock" or pair.direction == "backward" or pair.relation in APART:
        return False
    return pair.relation == "honka" if min_score is None else (pair.score or 0) >= min_score


def _precedence(pair: Pair) -> tuple[bool, bool, float]:
    return pair.verdict != "honka", pair.verdict is None, -(pair.score or 0)


def _other(pair: Pair, poem: Poem) -> int:
    return (pair.source if pair.borrower.work == poem.work else pair.borrower).work


def _poems_of(pairs: Iterable[Pair]) -> Iterator[Poem]:
    for pair in pairs:
        yield from (pair.borrower, pair.source)


def _with_sides_swapped(evidence: Evidence) -> Evidence:
    """A search for borrowers has the source as its query, and a pair has the borrower."""
    shared = (
        replace(
            item,
            query=item.source,
            source=item.query,
            query_line=item.source_line,
            source_line=item.query_line,
            puns=item.source_puns,
            source_puns=item.puns,
        )
        for item in evidence.shared
    )
    return replace(evidence, shared=tuple(sorted(shared, key=lambda item: item.query)))


def _latest_years(poems: Iterable[Poem]) -> dict[str, int | None]:
    return {poem.id: poem.latest for poem in poems}
