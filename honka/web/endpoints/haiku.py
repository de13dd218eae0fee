"""Checking, comparing and writing haiku."""

from typing import Annotated

from fastapi import APIRouter, Depends, Query

import honka
from honka.api.haiku import SimilarHaiku, haiku_are_ready
from honka.errors import NotFoundError
from honka.haiku.kigo import Kigo
from honka.web.access import require_writer
from honka.web.endpoints import shapes
from honka.web.inputs import CONTEST_ENTRIES, ContestLines, HaikuRequest, Kana, ShortText, Top, Within


def require_haiku() -> None:
    """The first use of haiku would load their corpus, which no visitor's request should set off."""
    if not haiku_are_ready():
        raise NotFoundError("haiku.not_loaded")


router = APIRouter(prefix="/haiku", tags=["haiku"], dependencies=[Depends(require_haiku)])


@router.get("/check", response_model=shapes.HaikuCheck)
def check_haiku(q: ShortText, kana: Kana = None) -> object:
    """The six checks of a haiku, with the reading that was counted."""
    return honka.check_haiku(q, kana).as_dict()


@router.get("/similar")
def similar_haiku(q: ShortText, within: Within, top: Top = 10, kana: Kana = None) -> SimilarHaiku:
    """The nearest haiku by edit distance, as written or in kana."""
    return honka.similar_haiku(q, top, within=within, kana=kana)


@router.get("/kigo")
def list_kigo(q: ShortText = "", season: ShortText = "", category: ShortText = "") -> list[Kigo]:
    """The kigo that hold some kanji or kana, or are of one season or section, or else all."""
    return honka.list_kigo(q, season or None, category or None)


@router.post("/contest", response_model=shapes.Contest)
def check_contest(contest: ContestLines) -> object:
    """Check a contest's entries against the corpus and against each other. Nothing is stored."""
    checked = honka.check_contest(contest.lines, most=CONTEST_ENTRIES)
    return {"entries": [entry.as_dict() for entry in checked.entries], "unchecked": checked.unchecked}


@router.get("/generate", response_model=shapes.WrittenHaiku)
def generate_haiku(brief: Annotated[HaikuRequest, Query()]) -> object:
    """Write haiku, without storing them."""
    return _written(brief, store=False)


@router.post("/generate", response_model=shapes.WrittenHaiku, dependencies=[Depends(require_writer)])
def generate_and_store_haiku(brief: HaikuRequest) -> object:
    """Write haiku, and keep them in the view generated_haiku."""
    return _written(brief, store=True)


def _written(brief: HaikuRequest, store: bool) -> object:
    written = honka.generate_haiku(**brief.model_dump(), store=store)
    return {"seed": written.seed, "haiku": written.as_dicts(), "kept": written.kept}
