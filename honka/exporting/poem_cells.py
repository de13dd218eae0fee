"""What every table says of a poem, and the notes that credit its corpus."""

from collections.abc import Iterable, Sequence

from honka.browsing.texts import corpora_by_name
from honka.exporting.words import Words
from honka.ingest.catalogue.credits import in_language
from honka.schema.poem import Poem
from honka.schema.statements import Connection
from honka.tables.writing.sheet import Cell, Marked
from honka.text.citations.writing import cited_book, short_title
from honka.text.reading import Span

DETAILS = {"citation": 36, "poet": 14, "book": 10}
"""The columns that follow a text, with their widths."""
_CONTEXT = 40


def details(poem: Poem) -> list[Cell]:
    return [poem.citation, poem.poet, cited_book(poem.anthology, poem.book, poem.section) or poem.book]


def excerpt(text: str, spans: Sequence[Span]) -> Marked:
    """Of prose, the marked words and a little on either side."""
    start = max(0, min((span[0] for span in spans), default=0) - _CONTEXT)
    end = max((span[1] for span in spans), default=len(text)) + _CONTEXT
    shift = start - bool(start)
    cut = "…" * bool(start) + text[start:end] + "…" * (end < len(text))
    return Marked(cut, [(first - shift, last - shift) for first, last in spans])


def cited(text: Marked, source: Poem | str | None, say: Words) -> Marked:
    """For Word: the text, with its citation on a line below."""
    if isinstance(source, Poem):
        extra = [say("remark.poet_of_copy", poet=source.poet)] * (source.person > 0 and not source.names_poet)
        extra += [say(f"remark.{source.text_status}")] if source.text_status else []
        source = " / ".join([source.citation, *extra])
    lines = [text.text, source and say("remark.cited", citation=source)]
    return text._replace(text="\n".join(filter(None, lines)))


def remarks(poem: Poem | None, say: Words) -> list[str]:
    """Why its text or poet should be checked before it is quoted."""
    if poem is None:
        return []
    return [
        *[say("remark.inferred")] * (poem.voicing_inferred and poem.voiced != poem.text),
        *([say(f"remark.{poem.text_status}")] if poem.text_status else []),
        *[say("remark.poet_of_copy", poet=poem.poet)] * bool(poem.poet and not poem.names_poet),
    ]


def copies_cited(db: Connection, poems: Iterable[Poem]) -> dict[int, str]:
    """By pk, the citations of a poem's copies."""
    copies = {poem.pk: poem.also_in for poem in poems if poem.also_in}
    ids = list({id for each in copies.values() for id in each})
    citation: dict[str, str] = dict(db.execute("SELECT id, citation FROM poems WHERE id = ANY(%s)", [ids]))
    return {pk: "\n".join(citation.get(id, id) for id in each) for pk, each in copies.items()}


def notes_on_texts(db: Connection, poems: Sequence[Poem], say: Words) -> list[str]:
    inferred = {poem.anthology: None for poem in poems if poem.voicing_inferred and poem.voiced != poem.text}
    warning = [say("note.inferred", titles="・".join(map(short_title, inferred)))] if inferred else []
    return warning + credits(db, {poem.corpus for poem in poems}, say)


def credits(db: Connection, corpora: set[str], say: Words) -> list[str]:
    """A line for each corpus, or for those that share an edition and its terms."""
    by_terms: dict[str, list[str]] = {}
    for corpus in corpora_by_name(db).values():
        facts = [
            in_language(each, say.language)
            for each in (corpus.edition, corpus.credit, corpus.licence)
            if each
        ]
        if corpus.name in corpora and facts:
            joined = ("。" if say.language == "ja" else ". ").join(facts)
            by_terms.setdefault(joined, []).append(corpus.title)
    return [say("note.credit", titles="・".join(titles), facts=facts) for facts, titles in by_terms.items()]
