"""Stored pairs and their verdicts."""

from typing import Annotated

from fastapi import APIRouter, Depends, Path, Request

import honka
from honka.api.review import count_pairs, relations_note, undo_review
from honka.api.review import verdicts as history
from honka.errors import HonkaError
from honka.reviewing.verdicts import Verdict, reviewer_named
from honka.web.access import access_of, require_writer
from honka.web.endpoints import shapes
from honka.web.inputs import Judgement, Offset, Reviewer, ShortText, Top, Wanted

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
    """Judge a pair."""
    reviewer = _reviewer(request, given.reviewer)
    return honka.review(given.borrower, given.source, given.verdict, reviewer=reviewer, note=given.note)


@router.delete("/verdicts/{number}", dependencies=[Depends(require_writer)])
def undo(request: Request, number: Annotated[int, Path(ge=1, lt=2**31)], reviewer: Reviewer = "") -> Verdict:
    """Take your own verdict back, so that your earlier one stands again."""
    return undo_review(number=number, reviewer=_reviewer(request, reviewer))


def _reviewer(request: Request, given: str) -> str:
    if access_of(request).needs_names and not given.strip():
        raise HonkaError("access.reviewer_needed")
    return reviewer_named(given)
