"""Reminding a search's reader of the recorded sources that are not loaded."""

from dataclasses import replace

from honka.engine.results import SearchResult
from honka.message import Message
from honka.schema.statements import Connection


def with_outside_sources(db: Connection, found: SearchResult) -> SearchResult:
    """With a note on the query's recorded sources, which no search can find."""
    if not found.poem or not db.execute("SELECT FROM outside_verdict LIMIT 1").rowcount:
        return found
    # Most databases have none, and their searches start sooner without these.
    from honka.reviewing.listing import Selection
    from honka.reviewing.outside import list_sources

    sources = [
        Message(
            "outside.held_by",
            source=" ".join(filter(None, [each.source, each.text])),
            authors=[opinion.author for opinion in each.opinions if opinion.verdict != "rejected"],
        )
        for each in list_sources(db, Selection(borrower=found.poem.id))
        if not each.is_rejected
    ]
    if not sources:
        return found
    return replace(
        found, notes=(*found.notes, Message("outside.recorded", id=found.poem.id, sources=sources))
    )
