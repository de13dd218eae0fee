"""The review queue, and a page for any one pair."""

from typing import Annotated, Any, Literal

from fastapi import APIRouter, Depends, Form, Query, Request
from pydantic import BaseModel, Field
from starlette.responses import RedirectResponse, Response

from honka.api.browse import has_scanned
from honka.api.compare import compare_stored
from honka.api.outside import commentaries, outside_sources
from honka.api.review import relations_note, review_queue, undo_review, verdicts
from honka.errors import HonkaError
from honka.reviewing.chronology import against_dates
from honka.reviewing.pair import Pair
from honka.web.access import require_writer
from honka.web.endpoints.review import record
from honka.web.inputs import Judgement, Name, Number
from honka.web.pages.rendering import page
from honka.web.reviewer import current_reviewer, last_typed, remember_reviewer, reviewer_of
from honka.web.templating import link
from honka.web.undo import undo_stacks

router = APIRouter()


class QueuePosition(BaseModel):
    """Where a reviewer is. The address carries it, so that each tab has its own place."""

    queue: bool = True
    """False on the page of one pair, which stays on that pair."""
    kind: Literal["borrowing", "quotation"] = "borrowing"
    relation: Name = ""
    corpus: Name = ""
    new: bool = False
    skip: int = Field(0, ge=0, le=1_000_000)
    borrower: Name = ""
    source: Name = ""

    @property
    def only_pair(self) -> tuple[str, str] | None:
        return None if self.queue else (self.borrower, self.source)

    def address(self, **changes: object) -> str:
        moved = self.model_copy(update=changes).model_dump(
            include=set(QueuePosition.model_fields), exclude_defaults=True
        )
        return link("/review" if moved.pop("queue", True) else "/pair", **moved)


class JudgementAt(Judgement, QueuePosition):
    pass


class UndoAt(QueuePosition):
    number: Number
    """The verdict that the page offered to take back."""


@router.get("/review")
def queue_page(request: Request, place: Annotated[QueuePosition, Query()]) -> Response:
    return _judging(request, place.model_copy(update={"queue": True}))


@router.get("/pair")
def pair_page(request: Request, place: Annotated[QueuePosition, Query()]) -> Response:
    return _judging(request, place.model_copy(update={"queue": False}))


@router.post("/review", dependencies=[Depends(require_writer)])
def judge(request: Request, form: Annotated[JudgementAt, Form()]) -> Response:
    given = record(request, form)
    response = RedirectResponse(form.address(borrower="", source="") if form.queue else form.address(), 303)
    remember_reviewer(response, form.reviewer)
    undo_stacks(request).push(request, response, given)
    return response


@router.post("/review/undo", dependencies=[Depends(require_writer)])
def undo(request: Request, form: Annotated[UndoAt, Form()]) -> Response:
    stack = undo_stacks(request).of(request)
    latest = stack.top(form.only_pair)
    if not latest or latest.number != form.number:
        place = QueuePosition(**form.model_dump(exclude={"number"}))
        return _judging(request, place, status=409, problem=HonkaError("access.stale_undo"))
    undo_review(number=latest.number, reviewer=latest.reviewer)
    stack.given.remove(latest)
    stack.status, stack.note = "undone", latest.note or ""
    return RedirectResponse(form.address(borrower=latest.borrower, source=latest.source), 303)


@router.post("/review/take-back", dependencies=[Depends(require_writer)])
def take_back(request: Request, form: Annotated[UndoAt, Form()]) -> Response:
    """For a commentary's opinion, which no verdict of the reviewer's own would replace."""
    undone = undo_review(number=form.number, reviewer=reviewer_of(request, last_typed(request)))
    return RedirectResponse(link("/pair", borrower=undone.borrower, source=undone.source), 303)


def _judging(request: Request, place: QueuePosition, **values: Any) -> Response:
    found: list[Pair] = []
    if place.queue:
        which = {"kind": place.kind} if place.kind == "quotation" else {"relation": place.relation}
        found, waiting = review_queue(1, offset=place.skip, corpus=place.corpus, new=place.new, **which)
        values |= {"waiting": waiting, "scanned": has_scanned(), "unassessed": relations_note()}
    pair = (
        compare_stored(place.borrower, place.source)
        if place.borrower or not place.queue
        else next(iter(found), None)
    )
    stack = undo_stacks(request).of(request)
    return page(
        request,
        "review.html",
        place=place,
        pair=pair,
        history=verdicts(pair.borrower.id, pair.source.id) if pair else [],
        reviewer=last_typed(request),
        recorder=current_reviewer(request),
        commentaries=[] if place.queue else commentaries(),
        warning=pair and against_dates(pair.borrower, pair.source),
        outside=outside_sources(pair.borrower.id) if pair else [],
        undoable=stack.top(place.only_pair),
        draft=stack.pop_note(),
        said=stack.pop_status(),
        **values,
    )
