"""Which waka a corpus or a poet uses."""

from honka.api.browse import LIKELY
from honka.api.session import session
from honka.arguments import check_min_score
from honka.browsing import borrowed as browsing
from honka.browsing.borrowed import Borrowed
from honka.engine.search import check_top
from honka.message import Message
from honka.progress import note


def borrowed(
    by: str, *, top: int = 20, min_score: float = LIKELY, scan: bool = True, every_pair: bool = False
) -> list[Borrowed]:
    """The poems that a corpus or a poet borrows from, the most used first, each with its borrowers.

    It counts the stored pairs that are confirmed or score `min_score`. Texts that no scan has covered are
    scanned first, unless `scan` is false. Each poem has its ten likeliest pairs, or with `every_pair` all.
    """
    check_top(top)
    check_min_score(min_score)
    if scan and (corpora := not_yet_scanned(by)):
        from honka.api import scan as scanning

        note(Message("browse.scanning_first", corpora=corpora))
        scanning.scan(corpora)
    each = 2**31 - 1 if every_pair else browsing.MOST_BORROWERS
    with session() as db:
        return browsing.borrowed(db, browsing.selection_of(db, by), top, min_score, each)


def not_yet_scanned(by: str) -> list[str]:
    """The corpora that a scan must cover before `borrowed` is complete."""
    with session() as db:
        return browsing.unscanned(db, browsing.selection_of(db, by))
