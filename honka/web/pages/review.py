"""The review queue, and a page for any one pair."""

from typing import Annotated, Any, Literal
from urllib.parse import quote, unquote

from fastapi import APIRouter, Depends, Form, Query, Request
from pydantic import BaseModel, Field
from starlette.responses import RedirectResponse, Response

from honka.api.browse import compare, has_scanned
from honka.api.review import review_queue, undo_review, verdicts
from honka.reviewing.pair import Pair
from honka.web.access import require_writer
from honka.web.endpoints.review import record
from honka.web.inputs import Judgement, Name, Number
from honka.web.pages.rendering import page
from honka.web.templating import link
from honka.web.view import A_YEAR

router = APIRouter()
_REVIEWER_COOKIE = "honka_reviewer"
_UNDO_DEPTH = 20


class Place(BaseModel):
    """Where a reviewer is. The address carries it, so that each tab has its own place and its own undo."""

    queue: bool = True
    """False on the page of one pair, which stays on that pair."""
    kind: Literal["borrowing", "quotation"] = "borrowing"
    corpus: Name = ""
    new: bool = False
    skip: int = Field(0, ge=0, le=1_000_000)
    done: list[Number] = Field([], max_length=_UNDO_DEPTH)
    """The numbers of the verdicts given here, oldest first."""
    said: Literal["", "honka", "related", "rejected", "unsure", "undone"] = ""
    borrower: Name = ""
    source: Name = ""

    def address(self, **changes: object) -> str:
        moved = self.model_copy(update=changes).model_dump(exclude_defaults=True)
        return link("/review" if moved.pop("queue", True) else "/pair", **moved)


class JudgementAt(Judgement, Place):
    pass


@router.get("/review")
def queue_page(request: Request, place: Annotated[Place, Query()]) -> Response:
    found, waiting = review_queue(1, offset=place.skip, kind=place.kind, corpus=place.corpus, new=place.new)
    pair = compare(place.borrower, place.source) if place.borrower else next(iter(found), None)
    return _judging(request, place, pair, waiting=waiting, scanned=has_scanned())


@router.get("/pair")
def pair_page(request: Request, place: Annotated[Place, Query()]) -> Response:
    return _judging(request, place.model_copy(update={"queue": False}), compare(place.borrower, place.source))


@router.post("/review", dependencies=[Depends(require_writer)])
def judge(request: Request, form: Annotated[JudgementAt, Form()]) -> Response:
    given = record(request, form)
    place = Place(**form.model_dump(include=set(Place.model_fields)))
    onward = {"borrower": "", "source": ""} if place.queue else {}
    done = [*place.done, given.number][-_UNDO_DEPTH:]
    response = RedirectResponse(place.address(done=done, said=given.verdict, **onward), 303)
    response.set_cookie(_REVIEWER_COOKIE, quote(form.reviewer), max_age=A_YEAR, httponly=True)
    return response


@router.post("/review/undo", dependencies=[Depends(require_writer)])
def undo(place: Annotated[Place, Form()]) -> Response:
    if not place.done:
        return RedirectResponse(place.address(said=""), 303)
    undone = undo_review(number=place.done[-1])
    back = place.address(done=place.done[:-1], said="undone", borrower=undone.borrower, source=undone.source)
    return RedirectResponse(back, 303)


def _judging(request: Request, place: Place, pair: Pair | None, **values: Any) -> Response:
    history = verdicts(pair.borrower.id, pair.source.id) if pair else []
    reviewer = unquote(request.cookies.get(_REVIEWER_COOKIE, ""))
    return page(request, "review.html", place=place, pair=pair, history=history, reviewer=reviewer, **values)
