"""Notes and progress bars. Both go to standard error, which keeps standard output for data."""

import sys
from collections.abc import Callable, Iterable, Iterator, Sized
from contextlib import contextmanager
from typing import TypeVar

from honka.message import Coded, without_controls
from honka.settings import language

T = TypeVar("T")


def for_terminal(message: str | Coded) -> str:
    return without_controls(message.worded(language(), "cli") if isinstance(message, Coded) else message)


def note(message: str | Coded) -> None:
    print(for_terminal(message), file=sys.stderr, flush=True)


@contextmanager
def bar(description: str, total: int | None) -> Iterator[Callable[[int], None]]:
    """Yield a function that advances a bar. It is drawn only on a terminal."""
    if not sys.stderr.isatty():
        yield lambda steps: None
        return

    from rich.console import Console
    from rich.markup import escape
    from rich.progress import Progress

    with Progress(console=Console(stderr=True), transient=True, redirect_stdout=False) as progress:
        task = progress.add_task(escape(description), total=total)
        yield lambda steps: progress.advance(task, steps)


def track(items: Iterable[T], description: str, total: int | None = None) -> Iterator[T]:
    """Iterate under a progress bar."""
    with bar(description, len(items) if isinstance(items, Sized) else total) as advance:
        for item in items:
            yield item
            advance(1)
