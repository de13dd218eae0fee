"""Finding a poem's honka, and its borrowers."""

from collections.abc import Iterable, Iterator, Sequence

from honka.api.batches import in_batches, prepare_to_read
from honka.api.outside_note import with_outside_sources
from honka.api.session import searching, session
from honka.arguments import as_list
from honka.engine import search as engine
from honka.engine.methods import DEFAULT, load_method, method_name, usable_methods
from honka.engine.results import SearchResult
from honka.errors import HonkaError, each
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
    ranking = load_method(method)
    with searching(method_name(method)) as snapshot:
        return with_outside_sources(
            snapshot.db, engine.search(snapshot, query, top, within, kana, method=ranking)
        )


def search_many(
    queries: Iterable[str],
    *,
    top: int = 10,
    within: str | Sequence[str] = (),
    method: str = DEFAULT,
    reverse: bool = False,
) -> Iterator[SearchResult | HonkaError]:
    """`search`, or with `reverse` `borrowers`, for each query, with an error in place of a bad one."""
    queries, ranking = as_list(queries), load_method(method)
    engine.check_top(top)
    with searching(method_name(method)) as snapshot:
        if not (reverse and engine.verses_within(snapshot, within)):
            engine.searchable(snapshot, within)
        prepare_to_read(snapshot.db, len(queries))

    def answer(batch: Sequence[str]) -> list[SearchResult | HonkaError]:
        with searching(method_name(method)) as snapshot:

            def one(query: str) -> SearchResult:
                found = engine.search(snapshot, query, top, within, None, reverse, ranking)
                return found if reverse else with_outside_sources(snapshot.db, found)

            return list(each(one, batch))

    return in_batches(answer, queries, "Searching")


def borrowers(
    query: str, *, top: int = 10, within: str | Sequence[str] = (), kana: str | None = None
) -> SearchResult:
    """The later poems that are likely to take from this one, best first."""
    with searching(DEFAULT) as snapshot:
        return engine.search(snapshot, query, top, within, kana, reverse=True)


def methods() -> list[str]:
    """The methods that `search` can use now."""
    with session() as db:
        return usable_methods(db)


def poem(poem_id: str) -> Poem:
    """The stored poem that `kokin:49` or `古今49` names."""
    with session() as db:
        return get_poem(db, poem_id)
