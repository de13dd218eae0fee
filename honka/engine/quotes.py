"""From passages of prose to the poems that they quote."""

from collections.abc import Callable, Sequence
from dataclasses import replace

from honka.engine.explain.evidence import Text, explain
from honka.engine.index.snapshot import IndexSnapshot
from honka.engine.index.window import SHORTEST_RUN, Column, Windows
from honka.engine.rank.prose_ranker import prose_ranker
from honka.engine.rank.ranker import Ranker
from honka.engine.rank.ranking import best_pairs, log_odds_of
from honka.engine.recall.candidates import Candidates
from honka.engine.recall.prose import PER_WINDOW, passages_filled_up, prose_candidates, prose_windows
from honka.engine.results import Borrowing, Evidence
from honka.errors import HonkaError
from honka.schema.lexicon import load_lexicon
from honka.schema.poem import find_poem, get_poems
from honka.schema.statements import Connection
from honka.text.script.kana import UNKNOWN
from honka.text.script.normalise import is_japanese
from honka.text.typed import read_typed

MAX_CHARACTERS = 20_000
LIKELY = 0.1
"""The probability from which a quotation is marked in running prose."""
# A word that this many of the reference poems have says nothing, unless it adjoins the quoted words.
_COMMON_POEMS = 150
_ADJOINING = 3


def parse_passage(db: Connection, typed: str) -> Text:
    """Read a passage's text, or find it by its id."""
    if len(typed) > MAX_CHARACTERS:
        raise HonkaError("quotes.passage_too_long", limit=MAX_CHARACTERS)
    if stored := find_poem(db, typed):
        if stored.form == "waka":
            raise HonkaError("quotes.is_a_poem", id=stored.id)
        return Text(stored.reading, stored)
    if not is_japanese(typed):
        raise HonkaError("quotes.not_japanese")
    return Text(read_typed(typed, load_lexicon(db), "prose"))


def can_quote(passage: Text) -> bool:
    """Whether it is long enough. A tale has passages as short as とて, so that is no error."""
    return len(passage.reading.kana.replace(UNKNOWN, "")) >= SHORTEST_RUN


def find_quotations(
    snapshot: IndexSnapshot,
    passages: Sequence[Text],
    corpora: list[str] | None,
    top: int,
    min_score: float | None = None,
    score: Callable[[IndexSnapshot, Ranker, Windows, Candidates], Column] = log_odds_of,
) -> list[list[Borrowing]]:
    """For each passage, the `top` poems that score `min_score`, or without one the `top` however low.

    A scan passes a `score` that reuses the scores of earlier scans.
    """
    if not passages:
        return []
    years = [passage.poem.year if passage.poem else None for passage in passages]
    windows = prose_windows([passage.reading for passage in passages], years)
    candidates = prose_candidates(snapshot, windows, corpora, max(PER_WINDOW, 2 * top))
    if min_score is None:
        candidates = passages_filled_up(snapshot, windows["entry"], candidates, corpora, top)
    ranker = prose_ranker()
    scored = best_pairs(
        snapshot, ranker, windows, candidates, score(snapshot, ranker, windows, candidates), top
    )

    kept = scored.probability >= (min_score or 0)
    places, entries = scored.query["entry"][kept].tolist(), scored.found["entry"][kept].tolist()
    poems = get_poems(snapshot.db, set(entries))
    evidence = explain(
        snapshot,
        [passages[place] for place in places],
        [Text(poems[entry].reading, poems[entry]) for entry in entries],
        scored.query[kept],
        scored.found[kept],
    )
    found: list[list[Borrowing]] = [[] for _ in passages]
    for place, entry, score, reasons in zip(
        places, entries, scored.probability[kept].tolist(), evidence, strict=True
    ):
        found[place].append(Borrowing(poems[entry], score, _for_prose(reasons)))
    return found


def _for_prose(evidence: Evidence) -> Evidence:
    """Without Teika's rules and line numbers, and without the common words that any sentence has."""
    uncommon = [
        item for item in evidence.shared if item.kind == "phrase" or (item.poems or 0) < _COMMON_POEMS
    ]
    shared = [
        replace(item, query_line=None, moved=False)
        for item in evidence.shared
        if not uncommon
        or any(
            max(item.query[0] - other.query[1], other.query[0] - item.query[1]) <= _ADJOINING
            for other in uncommon
        )
    ]
    return Evidence(tuple(shared), variant=evidence.variant)
