"""From passages of prose to the poems that they quote."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from typing import NamedTuple

import numpy as np

from honka.engine.explain.evidence import Text, explain
from honka.engine.index.missed_words import with_missed_words
from honka.engine.index.passage import Passage, prose_windows
from honka.engine.index.snapshot import IndexSnapshot
from honka.engine.index.window import SHORTEST_RUN, Column, Windows
from honka.engine.rank.prose_ranker import prose_ranker
from honka.engine.rank.quoted_spans import Quoted, quoted_in, setting_of
from honka.engine.rank.ranker import Ranker
from honka.engine.rank.ranking import best_pairs, log_odds_of
from honka.engine.recall.candidates import Candidates
from honka.engine.recall.prose import PER_WINDOW, passages_filled_up, prose_candidates
from honka.engine.results import Borrowing, Evidence
from honka.engine.situating import situate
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

Wording = Callable[[IndexSnapshot, Ranker, Windows, Candidates, Candidates], Column]
"""The log odds of the first candidates. The second are those of them that shared terms found."""


class Found(NamedTuple):
    passage: Passage
    results: list[Borrowing]
    """Each poem once, best first."""
    quotations: list[Borrowing]
    """Each place that likely quotes a poem, in the order of the text."""


def parse_passage(db: Connection, typed: str) -> Text:
    """Read a passage's text, or find it by its id."""
    # A browser sends each line break as two characters.
    if (length := len(typed) - typed.count("\r\n")) > MAX_CHARACTERS:
        raise HonkaError("quotes.passage_too_long", limit=MAX_CHARACTERS, length=length)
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
    texts: Sequence[Text],
    corpora: list[str] | None,
    top: int,
    min_score: float | None = None,
    wording: Wording = lambda snapshot, ranker, windows, every, _: log_odds_of(
        snapshot, ranker, windows, every
    ),
) -> list[Found]:
    """For each passage, every likely poem and enough others to make `top`, of those that score `min_score`.

    A scan passes a `wording` that reuses the scores of earlier scans.
    """
    passages = situate(snapshot.db, texts)
    found = [Found(passage, [], []) for passage in passages]
    windows, ranker = prose_windows(passages), prose_ranker()
    if not len(windows):
        return found
    by_terms, candidates = prose_candidates(snapshot, windows, corpora, max(PER_WINDOW, 2 * top))
    if min_score is None:
        enough = top + max(len(passage.own_works) for passage in passages)
        candidates = passages_filled_up(snapshot, windows["entry"], candidates, corpora, enough)
    log_odds = wording(snapshot, ranker, windows, candidates, by_terms)
    quoted = quoted_in(setting_of(snapshot, passages, windows, candidates), ranker, log_odds, top)

    likely = quoted.probability >= LIKELY
    wanted = (likely | quoted.is_first & (quoted.rank < top)) & (quoted.probability >= (min_score or 0))
    borrowings = _explained(snapshot, texts, windows, candidates, quoted, np.flatnonzero(wanted))
    for place, first, borrowing in zip(
        quoted.passage[wanted], quoted.is_first[wanted], borrowings, strict=True
    ):
        if first:
            found[place].results.append(borrowing)
        if borrowing.score >= LIKELY:
            found[place].quotations.append(borrowing)
    for each in found:
        each.quotations.sort(key=lambda quotation: quotation.evidence.start)
    return found


def _explained(
    snapshot: IndexSnapshot,
    texts: Sequence[Text],
    windows: Windows,
    candidates: Candidates,
    quoted: Quoted,
    wanted: Column,
) -> list[Borrowing]:
    """Each wanted claim, shown in the copy of its poem that a search would show."""
    if not len(wanted):
        return []
    kept = np.isin(quoted.claim, wanted)
    pairs = quoted.pairs[kept]
    queries = windows[candidates.query[pairs]]
    queries["entry"] = quoted.claim[kept]
    each_own = Candidates(np.arange(len(pairs)), candidates.window[pairs])
    shown = best_pairs(snapshot, prose_ranker(), queries, each_own, quoted.pair_log_odds[kept], 1)

    entries = shown.found["entry"].tolist()
    poem_of = get_poems(snapshot.db, set(entries))
    poems = [poem_of[entry] for entry in entries]
    evidence = explain(
        snapshot,
        [texts[place] for place in quoted.passage[wanted]],
        [Text(poem.reading, poem) for poem in poems],
        shown.query,
        with_missed_words(shown.found),
    )
    return list(map(Borrowing, poems, quoted.probability[wanted].tolist(), map(_for_prose, evidence)))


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
