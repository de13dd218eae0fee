"""Sources that are not loaded, and their verdicts."""

from typing import Annotated

from fastapi import APIRouter, Depends, Path, Request

from honka.api import outside as api
from honka.reviewing.outside import OutsideVerdict
from honka.web.access import require_writer
from honka.web.endpoints import shapes
from honka.web.inputs import OutsideJudgement, Reviewer, Wanted
from honka.web.reviewer import reviewer_of

router = APIRouter(prefix="/outside-sources", tags=["review"])


@router.get("", response_model=list[shapes.OutsideSource])
def outside_sources(wanted: Wanted) -> object:
    """The recorded sources that are not loaded, each with every opinion on it."""
    return [source.as_dict() for source in api.outside_sources(**wanted)]


@router.post("", dependencies=[Depends(require_writer)])
def record_outside(request: Request, given: OutsideJudgement) -> OutsideVerdict:
    """Record that a loaded text draws on a source that is not loaded."""
    return api.add_outside_source(
        given.borrower,
        given.source,
        given.verdict,
        text=given.source_text,
        commentary=given.commentary,
        reviewer=reviewer_of(request, given.reviewer),
        note=given.note,
    )


@router.delete("/{number}", dependencies=[Depends(require_writer)])
def undo_outside(
    request: Request, number: Annotated[int, Path(ge=1, lt=2**31)], reviewer: Reviewer = ""
) -> OutsideVerdict:
    """Take back a verdict on such a source that you recorded."""
    return api.undo_outside_source(number, reviewer=reviewer_of(request, reviewer))
