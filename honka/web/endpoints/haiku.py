"""Checking, comparing and writing haiku."""

from typing import Annotated

from fastapi import APIRouter, Depends, Query

import honka
from honka.api.haiku import SimilarHaiku, haiku_are_ready
from honka.errors import NotFoundError
from honka.web.access import require_writer
from honka.web.endpoints import shapes
from honka.web.inputs import HaikuRequest, Kana, ShortText, Top, Within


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
def similar_haiku(q: ShortText, within: Within, top: Top = 10) -> SimilarHaiku:
    """The nearest haiku by edit distance, as written or in kana."""
    return honka.similar_haiku(q, top, within=within)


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
    return {"seed": written.seed, "haiku": [haiku.as_dict() for haiku in written.haiku]}
