"""How any two texts are related, with no scan."""

from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from dataclasses import replace
from functools import cache, partial

from honka.api import review
from honka.api.batches import in_batches, prepare_to_read
from honka.api.quotes import quotes
from honka.api.session import searching, session
from honka.browsing.lineage import unrecorded
from honka.engine import compare as engine
from honka.engine.compare import Compared
from honka.engine.methods import DEFAULT
from honka.engine.query import Query, parse_query
from honka.engine.results import Evidence
from honka.errors import HonkaError, NoCandidatesError, each, only
from honka.reviewing.pair import Pair
from honka.reviewing.verdicts import check_pair
from honka.schema.poem import Poem, find_poem, get_poem

_QUOTATIONS_TRIED = 100


def compare(borrower: str, source: str) -> Pair | Compared:
    """How two poems are related, whether or not a scan has paired them. Each is an id or a text.

    The ids of two stored texts give a `Pair`, which has their verdicts too. Its borrower may be prose.
    """
    with session() as db:
        later, earlier = find_poem(db, borrower), find_poem(db, source)
    if later and earlier and later.pk != earlier.pk:
        return compare_stored(later.id, earlier.id)
    return compare_texts(borrower, source)


def compare_many(pairs: Iterable[tuple[str, str]]) -> Iterator[Compared | HonkaError]:
    """What the model makes of each borrower and source, in order, with an error in place of a bad pair."""
    pairs = list(pairs)
    with searching(DEFAULT) as snapshot:
        prepare_to_read(snapshot.db, len(pairs))
    return in_batches(_compare_batch, pairs, "Comparing")


def compare_texts(borrower: str, source: str) -> Compared:
    """`compare_many` for one pair, whose error is raised."""
    return only(_compare_batch([(borrower, source)]))


def compare_stored(borrower: str, source: str) -> Pair:
    """Two texts that may be given a verdict, with those that they have."""
    with session() as db:
        later, earlier = get_poem(db, borrower), get_poem(db, source)
    check_pair(later, earlier)
    stored = review.pair(later.id, earlier.id)
    pair = stored or unrecorded(later, earlier, None, Evidence(()))
    if later.form == "prose":
        return pair if pair.score is not None else _as_quotation(pair, later, earlier)
    if not (later.reading.key and earlier.reading.key):
        return pair
    found = compare_texts(later.id, earlier.id)
    return replace(
        pair,
        borrower=later,
        source=earlier,
        score=found.score,
        kind=found.evidence.kind,
        direction=found.direction,
        source_older=found.source_older,
        evidence=found.evidence,
        assessment=found.assessment,
    )


def _compare_batch(pairs: Sequence[tuple[str, str]]) -> list[Compared | HonkaError]:
    with searching(DEFAULT) as snapshot:
        query = cache(partial(parse_query, snapshot))

        def parse(pair: tuple[str, str]) -> tuple[Query, Query]:
            if not all(side.strip() for side in pair):
                raise HonkaError("pairs.two_texts_needed")
            return query(pair[0]), query(pair[1])

        parsed = list(each(parse, pairs))
        compared = iter(engine.compare(snapshot, [p for p in parsed if not isinstance(p, HonkaError)]))
        return [pair if isinstance(pair, HonkaError) else next(compared) for pair in parsed]


def _as_quotation(pair: Pair, passage: Poem, poem: Poem) -> Pair:
    with suppress(NoCandidatesError):
        for found in quotes(passage.id, top=_QUOTATIONS_TRIED, within=poem.corpus).results:
            if poem.work == found.poem.work:
                return replace(pair, source=found.poem, score=found.score, evidence=found.evidence)
    return pair
