"""Reading a corpus through, and finding the poems that prose quotes."""

from fastapi import APIRouter, Request
from starlette.responses import Response

from honka.api.browse import mark_quotations, read_corpus
from honka.api.export import corpus_texts
from honka.api.outside import outside_sources
from honka.api.quotes import quotes
from honka.browsing.marking import paragraphs
from honka.engine.quotes import LIKELY, MAX_CHARACTERS
from honka.tables.writing.formats import check_length
from honka.web.inputs import Id, PassageText, ShortText
from honka.web.pages.downloads import MOST_ROWS, Export, download_list
from honka.web.pages.rendering import form_page, page

router = APIRouter()


@router.get("/prose")
def prose_page(request: Request, q: PassageText = "", export: Export = None) -> Response:
    return form_page(
        request,
        "prose.html",
        lambda: quotes(q),
        asked=q,
        export=export,
        save=lambda file_format: download_list(request, quotes(q).in_text_order(), file_format),
        q=q,
        likely=LIKELY,
        paragraphs=paragraphs,
        most=MAX_CHARACTERS,
    )


@router.get("/texts/{corpus}")
def reader_page(
    request: Request, corpus: Id, start: ShortText = "", translation: bool = False, export: Export = None
) -> Response:
    if export:
        texts = corpus_texts(corpus)
        check_length(len(texts), export, MOST_ROWS)
        return download_list(request, texts, export, title=texts[0].anthology if texts else corpus)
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
