"""Answering many queries, on every core when there are enough of them."""

from collections.abc import Callable, Iterator, Sequence
from typing import TypeVar

from honka.progress import bar
from honka.schema.lexicon import load_lexicon
from honka.schema.statements import Connection

Q = TypeVar("Q")
T = TypeVar("T")
_BATCH = 100


def prepare_to_read(db: Connection, count: int) -> None:
    """Before many texts are read, fetch the whole lexicon once, for every worker to share."""
    if count > _BATCH:
        load_lexicon(db).preload()


def in_batches(
    answer: Callable[[Sequence[Q]], list[T]], queries: Sequence[Q], description: str
) -> Iterator[T]:
    """`answer` takes some queries, opens its own session and gives one result for each."""
    if len(queries) <= _BATCH:
        yield from answer(queries)
        return

    from honka.processes import in_parallel

    with bar(description, len(queries)) as advance:
        for results in in_parallel(
            lambda start: answer(queries[start : start + _BATCH]), range(0, len(queries), _BATCH)
        ):
            yield from results
            advance(len(results))
