"""The sources of a verse, and the verses that borrow from a poem."""

import numpy as np

from honka.engine.index.snapshot import IndexSnapshot
from honka.engine.index.verses import stored_verse_windows
from honka.engine.index.window import Windows
from honka.engine.rank.ranking import Scored, aligned, best_of_works, closest_windows, rank
from honka.engine.rank.shortlist import SHORTLIST
from honka.engine.rank.verse_ranker import verse_ranker
from honka.engine.recall.candidates import candidates_in, filled_up
from honka.engine.recall.verse import FOR_SEARCH, strongest_for_verses
from honka.engine.recall.verse_borrowers import verses_sharing
from honka.schema.poem import get_poems

_BORROWERS = 200


def sources_of_verse(snapshot: IndexSnapshot, verse: Windows, corpora: list[str] | None, top: int) -> Scored:
    """The shortlist of a search, with at least `top` works if the corpora hold them."""
    candidates = candidates_in(strongest_for_verses(snapshot, verse, corpora, max(FOR_SEARCH, 3 * top)))
    candidates = filled_up(snapshot, candidates, corpora, top, len(verse))
    return rank(snapshot, verse_ranker(), verse, candidates, top)


def verses_taking_from(snapshot: IndexSnapshot, poem: Windows, corpora: list[str], top: int) -> Scored:
    """The shortlist of verses, with copies folded. The poem is the query."""
    pks = verses_sharing(snapshot.db, poem, corpora, max(_BORROWERS, 3 * top))
    stored = get_poems(snapshot.db, pks)
    verses = stored_verse_windows([stored[pk] for pk in sorted(pks)])
    if not len(verses):
        return Scored(poem[:0], verses, np.zeros(0))
    ranker = verse_ranker()
    verses, sources = closest_windows(ranker, list(verses[:, None]), [poem] * len(verses))
    log_odds = ranker.log_odds(aligned(verses, sources)).round(3)
    best = best_of_works(log_odds, verses["work"])[: max(top, SHORTLIST)]
    return Scored(sources, verses, ranker.probability(log_odds)).take(best)
