"""Stored poems, and the ids and corpus names by which users ask for them."""

import unicodedata
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field

from honka.arguments import as_list
from honka.errors import NotFoundError
from honka.schema.citations import cited_text
from honka.schema.statements import Connection, statements_beside
from honka.text.citations.writing import write_citation
from honka.text.reading import Form, Reading

_SQL = statements_beside(__file__)
MOST_COPIES = 50


@dataclass(frozen=True, slots=True)
class Poem:
    """A stored waka, haiku or prose passage."""

    pk: int
    id: str
    corpus: str
    anthology: str
    form: Form
    poet: str | None
    """The standard name if honka knows the poet, よみ人しらず if anonymous, and None if not recorded."""
    book: str | None
    headnote: str | None
    year: int | None
    """Its own date, or else its corpus's."""
    translation: str | None
    original: str | None
    poet_as_given: str | None
    """As this corpus or a copy gives it."""
    earliest: int | None
    """The first year in which it can have been made. None if it is only known to precede `latest`."""
    latest: int | None
    dated_by: str | None
    """What those two rest on: date, poet, ascription, anthology or corpus."""
    person: int
    """A number for the poet, shared by copies. -1 if anonymous, and 0 if unknown."""
    work: int
    """The same for a poem and its copies."""
    section: str | None
    """Its 部立 in one form for all anthologies: 春上 for 春歌上 too."""
    theme: str | None
    """spring, summer, autumn, winter, love, celebration, parting, travel, lament, religion or miscellany."""
    reply_to: str | None
    """The id of the poem that it answers."""
    voicing_inferred: bool
    """True if honka worked out its reading, and so the marks in `voiced`."""
    text_status: str | None
    """If its source lacks words, "mended" from another edition or "incomplete"."""
    names_poet: bool
    """False if only a copy in another corpus names its poet."""
    extra: dict[str, str] = field(hash=False)
    """The columns of a user's file that honka does not know."""
    also_in: tuple[str, ...]
    """The ids of its copies, earliest first, up to `MOST_COPIES`. Compare `work` to tell a copy."""
    reading: Reading

    @property
    def text(self) -> str:
        return self.reading.text

    @property
    def kana(self) -> str:
        return self.reading.kana

    @property
    def voiced(self) -> str:
        """The text with voicing marks, for reading and quoting."""
        return self.reading.voiced

    @property
    def number(self) -> str:
        return self.id.partition(":")[2]

    @property
    def citation(self) -> str:
        """As an article cites it: 古今集・恋四・六八九・よみ人しらず."""
        poet = self.poet if self.names_poet else None
        return write_citation(self.anthology, self.book, self.section, self.number, poet)


def get_poems(db: Connection, pks: Iterable[int]) -> dict[int, Poem]:
    poems = {}
    for *fields, also_in, text, kana, starts, ends, line_ends in db.execute(
        _SQL["poems"], {"pks": list(pks), "copies": MOST_COPIES}, binary=True
    ):
        reading = Reading(text, kana, tuple(starts), tuple(ends), tuple(line_ends))
        fields += [tuple(also_in), reading]
        poems[fields[0]] = Poem(*fields)
    return poems


def find_poem(db: Connection, typed: str) -> Poem | None:
    """The poem that `kokin:49`, `古今49` or `古今集・春上・四九` names, or None if this is no id at all."""
    pk = cited_text(db, typed)
    return None if pk is None else get_poems(db, [pk])[pk]


def get_poem(db: Connection, typed: str) -> Poem:
    poem = find_poem(db, typed)
    if poem is None:
        raise NotFoundError("poem.not_an_id", id=typed[:60])
    return poem


def resolve_corpora(db: Connection, names: str | Sequence[str]) -> list[str]:
    """The loaded corpora that these names, titles or aliases stand for."""
    corpora: dict[str, None] = {}
    for name in as_list(names):
        typed = unicodedata.normalize("NFKC", name).strip()
        found = [corpus for (corpus,) in db.execute(_SQL["corpora_named"], {"name": typed})]
        if not found:
            raise NotFoundError("corpus.not_loaded", name=name)
        corpora |= dict.fromkeys(found)
    return list(corpora)


def resolve_corpus(db: Connection, name: str) -> str:
    """The same for a name that must stand for one corpus."""
    first, *others = resolve_corpora(db, name)
    if others:
        raise NotFoundError("corpus.several", name=name, corpora=[first, *others])
    return first
