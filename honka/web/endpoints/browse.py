"""Corpora, single poems, and the borrowings as a whole."""

import io
from typing import Any

from fastapi import APIRouter
from starlette.responses import Response

from honka.api import browse
from honka.api.borrowed import borrowed
from honka.browsing.overview import Flow
from honka.ingest.load.corpora import Corpus
from honka.web.endpoints import shapes
from honka.web.inputs import Id, LineageScore, Score, ShortText, Top

router = APIRouter(tags=["browse"])


class GraphML(Response):
    media_type = "application/graphml+xml"


@router.get("/corpora")
def corpora() -> list[Corpus]:
    """What is loaded, with counts, licence and credit."""
    return list(browse.corpora_by_name().values())


@router.get("/poems/{id:path}", response_model=shapes.Poem)
def poem(id: Id) -> object:
    """A stored waka, haiku or passage, with its variants."""
    details = browse.poem_details(id)
    return shapes.poem_of(details.poem) | {
        "variants": details.variants,
        "replies": details.replies,
        "generated_kanji": details.generated_kanji,
        "outside_sources": [source.as_dict() for source in details.outside_sources],
    }


@router.get("/lineage/{id:path}", response_model=shapes.Lineage)
def lineage(id: Id, min_score: LineageScore = None) -> object:
    """A waka's honka and borrowers, with their dates, and its variants and exchanges."""
    traced = browse.lineage(id, min_score=min_score)
    pairs = {
        name: [pair.as_dict() for pair in getattr(traced, name)]
        for name in ("honka", "borrowers", "further", "related", "variants", "exchanges", "outside_sources")
    }
    return {"id": traced.poem.id, "years": traced.years, "more_further": traced.more_further, **pairs}


@router.get("/borrowed")
def poems_used(by: ShortText, top: Top = 20, min_score: Score = browse.LIKELY) -> list[dict[str, Any]]:
    """The waka that a corpus or a poet uses, by the stored pairs, each with the texts that take from it."""
    return [source.as_dict() for source in borrowed(by, top=top, min_score=min_score, scan=False)]


@router.get("/heat-map")
def heat_map() -> list[Flow]:
    """How much each corpus borrows from each other."""
    return list(browse.heat_map().flows)


@router.get("/network.graphml", response_class=GraphML)
def network(min_score: Score = browse.LIKELY) -> Response:
    """The stored borrowings as GraphML, for Gephi."""
    stream = io.BytesIO()
    browse.export_network(stream, min_score=min_score)
    return GraphML(stream.getvalue(), headers={"Content-Disposition": 'attachment; filename="honka.graphml"'})
