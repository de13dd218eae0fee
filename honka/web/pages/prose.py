"""Reading a corpus through, and finding the poems that prose quotes."""

from fastapi import APIRouter, Request
from starlette.responses import Response

from honka.api.browse import mark_quotations, read_corpus
from honka.api.outside import outside_sources
from honka.api.quotes import quotes
from honka.engine.quotes import LIKELY
from honka.web.inputs import Id, ProseText, ShortText
from honka.web.pages.rendering import form_page, page

router = APIRouter()


@router.get("/prose")
def prose_page(request: Request, q: ProseText = "") -> Response:
    return form_page(request, "prose.html", lambda: quotes(q, top=10), asked=q, q=q, likely=LIKELY)


@router.get("/texts/{corpus}")
def reader_page(request: Request, corpus: Id, start: ShortText = "", translation: bool = False) -> Response:
    leaf = read_corpus(corpus, start)
    recorded = outside_sources([text.id for text in leaf.texts])
    return page(
        request,
        "reader.html",
        leaf=leaf,
        texts=mark_quotations(leaf.texts),
        translation=translation,
        outside=recorded,
    )
