"""Finding a poem's honka, and its borrowers."""

from collections.abc import Sequence

from honka.api.session import session
from honka.engine import search as engine
from honka.engine.methods import DEFAULT, load_method
from honka.engine.results import SearchResult
from honka.engine.shelf import open_shelf
from honka.schema.poem import Poem, get_poem


def search(
    query: str,
    *,
    top: int = 10,
    within: str | Sequence[str] = (),
    method: str = DEFAULT,
    kana: str | None = None,
) -> SearchResult:
    """The likely honka of a poem, best first.

    `query` is a text or an id, `within` names the corpora to look in, and `kana` is your own reading of the
    query, with spaces between its lines.
    """
    with session() as db:
        ranking = load_method(db, method)
        with open_shelf(db) as shelf:
            return engine.search(shelf, query, top, _names(within), kana, method=ranking)


def borrowers(
    query: str, *, top: int = 10, within: str | Sequence[str] = (), kana: str | None = None
) -> SearchResult:
    """The later poems that are likely to take from this one, best first."""
    with session() as db, open_shelf(db) as shelf:
        return engine.search(shelf, query, top, _names(within), kana, reverse=True)


def poem(poem_id: str) -> Poem:
    """The stored poem that `kokin:49` or `古今49` names."""
    with session() as db:
        return get_poem(db, poem_id)


def _names(within: str | Sequence[str]) -> Sequence[str]:
    return [within] if isinstance(within, str) else within
