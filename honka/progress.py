"""Notes and progress bars. Both go to standard error, which keeps standard output for data."""

import sys
from collections.abc import Callable, Iterable, Iterator, Sized
from contextlib import contextmanager
from typing import TypeVar

from honka.message import Coded, without_controls
from honka.settings import language

T = TypeVar("T")
Listener = Callable[[str, int, int | None], None]
"""It is told a bar's description, how much is done, and the total."""
_listener: Listener | None = None


def report_to(listener: Listener) -> None:
    """Tell this function of all progress from now on, and draw no bars."""
    global _listener
    _listener = listener


def for_terminal(message: str | Coded) -> str:
    return without_controls(message.worded(language(), "cli") if isinstance(message, Coded) else message)


def note(message: str | Coded) -> None:
    print(for_terminal(message), file=sys.stderr, flush=True)


@contextmanager
def bar(description: str, total: int | None) -> Iterator[Callable[[int], None]]:
    """Yield a function that advances a bar. It is drawn only on a terminal."""
    if listener := _listener:
        done = 0

        def advance(steps: int) -> None:
            nonlocal done
            done += steps
            listener(description, done, total)

        advance(0)
        yield advance
        return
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
