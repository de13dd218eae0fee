"""The loaded corpora, and reading through one in its own order."""

from dataclasses import dataclass

from honka.errors import HonkaError
from honka.ingest.load.corpora import Corpus, loaded_corpora
from honka.schema.poem import Poem, get_poem, get_poems, resolve_corpus
from honka.schema.statements import Connection, statements_beside

_SQL = statements_beside(__file__)
_MOST_CHARACTERS = 6000

_counted: dict[str, dict[str, Corpus]] = {}


@dataclass(frozen=True, slots=True)
class Chapter:
    title: str
    first: str
    """The id of its first text."""


@dataclass(frozen=True, slots=True)
class CorpusPage:
    """A run of one corpus's texts, in order."""

    corpus: str
    texts: tuple[Poem, ...]
    chapters: tuple[Chapter, ...]
    """Of the whole corpus."""
    previous: str | None
    """The id at which the page before starts."""
    next: str | None


def corpora_by_name(db: Connection) -> dict[str, Corpus]:
    """Counting reads every text, so it is done again only when a corpus has changed."""
    [(stamp,)] = db.execute(_SQL["stamp"])
    corpora = _counted.get(stamp)
    if corpora is None:
        corpora = {corpus.name: corpus for corpus in loaded_corpora(db)}
        _counted.clear()
        _counted[stamp] = corpora
    return corpora


def corpus_page(db: Connection, name: str, start: str | None, size: int) -> CorpusPage:
    """Up to `size` texts from the one numbered `start`, and fewer if they are long."""
    if size < 1:
        raise HonkaError("browse.bad_size")
    corpus = resolve_corpus(db, name)
    place = {"corpus": corpus, "pk": get_poem(db, f"{corpus}:{start}").pk if start else None, "size": size}
    onward = db.execute(_SQL["onward"], place).fetchall()
    before = db.execute(_SQL["before"], place).fetchall()
    shown, back = (_fitting([length for _, _, length in rows[:size]]) for rows in (onward, before))
    poems = get_poems(db, [pk for pk, _, _ in onward[:shown]])
    return CorpusPage(
        corpus=corpus,
        texts=tuple(poems[pk] for pk, _, _ in onward[:shown] if pk in poems),
        chapters=tuple(Chapter(*row) for row in db.execute(_SQL["chapters"], place)),
        previous=before[back - 1][1] if before else None,
        next=onward[shown][1] if len(onward) > shown else None,
    )


def _fitting(lengths: list[int]) -> int:
    total = 0
    for count, length in enumerate(lengths):
        total += length
        if count and total > _MOST_CHARACTERS:
            return count
    return len(lengths)
