"""Which verdicts each browser has given, so that it can take back those and no others."""

import secrets
from collections import deque
from dataclasses import dataclass, field

from starlette.requests import Request
from starlette.responses import Response

from honka.api.review import verdicts
from honka.errors import NotFoundError
from honka.reviewing.verdicts import Verdict
from honka.web.access import port_cookie

_DEPTH = 20
_MOST_BROWSERS = 1000


@dataclass
class UndoStack:
    given: deque[Verdict] = field(default_factory=lambda: deque(maxlen=_DEPTH))
    """Oldest first."""
    status: str | None = None
    """What the next page reports: the verdict just given, or `undone`."""
    note: str = ""
    """That of the verdict just undone, which the next page offers again."""

    def top(self, pair: tuple[str, str] | None = None) -> Verdict | None:
        """The latest that is still its reviewer's opinion: of all, or on one pair."""
        for verdict in reversed(list(self.given)):
            if _is_current(verdict, pair or (verdict.borrower, verdict.source)):
                return verdict
        return None

    def pop_note(self) -> str:
        note, self.note = self.note, ""
        return note

    def pop_status(self) -> str | None:
        status, self.status = self.status, None
        return status


class UndoStacks:
    """One for each browser, under a random key in its cookie. They last as long as the server runs."""

    def __init__(self) -> None:
        self._by_key: dict[str, UndoStack] = {}

    def of(self, request: Request) -> UndoStack:
        return self._by_key.get(request.cookies.get(_cookie(request), "")) or UndoStack()

    def push(self, request: Request, response: Response, verdict: Verdict) -> None:
        key = request.cookies.get(_cookie(request), "")
        if key not in self._by_key:
            key = secrets.token_urlsafe()
            response.set_cookie(_cookie(request), key, httponly=True)
            for oldest in list(self._by_key)[:-_MOST_BROWSERS]:
                self._by_key.pop(oldest, None)
        stack = self._by_key.setdefault(key, UndoStack())
        stack.given.append(verdict)
        stack.status = verdict.verdict


def undo_stacks(request: Request) -> UndoStacks:
    stacks: UndoStacks = request.app.state.undo_stacks
    return stacks


def _cookie(request: Request) -> str:
    return port_cookie(request, "undo")


def _is_current(verdict: Verdict, pair: tuple[str, str]) -> bool:
    """It may have been undone or replaced since, in another tab or at the command line."""
    try:
        history = verdicts(*pair)
    except NotFoundError:
        return False
    own = [
        each.number
        for each in history
        if each.citation == verdict.citation and (each.citation or each.reviewer == verdict.reviewer)
        if not each.undone_at
    ]
    return own[-1:] == [verdict.number]
