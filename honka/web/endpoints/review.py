"""Stored pairs and their verdicts."""

from typing import Annotated

from fastapi import APIRouter, Depends, Path, Request

import honka
from honka.api.review import count_pairs, relations_note, undo_review
from honka.api.review import verdicts as history
from honka.reviewing.verdicts import Verdict
from honka.web.access import require_writer
from honka.web.endpoints import shapes
from honka.web.inputs import Judgement, Offset, Reviewer, ShortText, Top, Wanted
from honka.web.reviewer import reviewer_of

router = APIRouter(tags=["review"])


@router.get("/pairs", response_model=shapes.Pairs)
def pairs(wanted: Wanted, top: Top = 20, offset: Offset = 0) -> object:
    """The pairs that scans have found or users have judged."""
    found = honka.pairs(limit=top, offset=offset, **wanted)
    notes = list(filter(None, [relations_note()]))
    return {"total": count_pairs(**wanted), "pairs": [pair.as_dict() for pair in found], "notes": notes}


@router.get("/verdicts")
def verdicts(borrower: ShortText, source: ShortText) -> list[Verdict]:
    """The history of a pair's verdicts, oldest first."""
    return history(borrower, source)


@router.post("/verdicts", dependencies=[Depends(require_writer)])
def record(request: Request, given: Judgement) -> Verdict:
    """Judge a pair, or record what a commentary holds of it."""
    reviewer = reviewer_of(request, given.reviewer)
    return honka.review(
        given.borrower,
        given.source,
        given.verdict,
        reviewer=reviewer,
        note=given.note,
        commentary=given.commentary,
    )


@router.delete("/verdicts/{number}", dependencies=[Depends(require_writer)])
def undo(request: Request, number: Annotated[int, Path(ge=1, lt=2**31)], reviewer: Reviewer = "") -> Verdict:
    """Take your own verdict back, so that your earlier one stands again."""
    return undo_review(number=number, reviewer=reviewer_of(request, reviewer))
