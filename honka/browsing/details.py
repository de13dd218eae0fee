"""What the corpora hold about one poem, beyond its text."""

from dataclasses import dataclass

from honka.reviewing.listing import Selection
from honka.reviewing.outside import OutsideSource, list_sources
from honka.schema.lexicon import load_lexicon
from honka.schema.poem import Poem, get_poems
from honka.schema.statements import Connection, statements_beside
from honka.text.kanji_form import kanji_form

_SQL = statements_beside(__file__)


@dataclass(frozen=True, slots=True)
class Variant:
    line: int | None
    """The line that it replaces, from 1, or None for the whole poem."""
    text: str
    kana: str
    witness: str | None


@dataclass(frozen=True, slots=True)
class PoemDetails:
    poem: Poem
    variants: tuple[Variant, ...]
    copies: tuple[Poem, ...]
    """Earliest first."""
    translated: Poem | None
    """The poem itself if it has a translation, or else the earliest copy that has one."""
    previous: str | None
    """The id of the text before it in its corpus."""
    next: str | None
    replies: tuple[str, ...]
    """The ids of the poems that answer it."""
    generated_kanji: str | None
    """For a waka known only in kana, a form with the kanji of which honka is fairly sure."""
    outside_sources: tuple[OutsideSource, ...] = ()
    """The recorded sources that are not loaded."""


def details_of(db: Connection, poem: Poem) -> PoemDetails:
    copies = poems_by_id(db, list(poem.also_in)).values()
    [(previous, following)] = db.execute(_SQL["neighbours"], [poem.pk])
    return PoemDetails(
        poem=poem,
        variants=tuple(Variant(*row) for row in db.execute(_SQL["variants"], [poem.pk])),
        copies=tuple(copies),
        translated=next((each for each in (poem, *copies) if each.translation), None),
        previous=previous,
        next=following,
        replies=tuple(id for (id,) in db.execute(_SQL["replies"], [poem.pk])),
        generated_kanji=kanji_form(poem.reading, load_lexicon(db), poem.original)
        if poem.form == "waka"
        else None,
        outside_sources=tuple(list_sources(db, Selection(borrower=poem.id))),
    )


def poems_by_id(db: Connection, ids: list[str]) -> dict[str, Poem]:
    """Those that are loaded, in the order given."""
    poems = get_poems(db, [pk for (pk,) in db.execute(_SQL["pks"], [ids])])
    found = {poem.id: poem for poem in poems.values()}
    return {id: found[id] for id in ids if id in found}
