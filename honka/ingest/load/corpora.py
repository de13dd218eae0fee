"""The rows of `corpus`: describing a corpus, and removing one."""

from collections.abc import Sequence
from dataclasses import asdict, dataclass, replace

from honka.errors import HonkaError
from honka.ingest.copies import grouping
from honka.ingest.load import removed, writing
from honka.ingest.load.entries import Entry, stored_entries
from honka.ingest.record import CorpusInfo
from honka.schema.statements import Connection, statements_beside

_SQL = statements_beside(__file__)
_IDS_SHOWN = 5


@dataclass(frozen=True, slots=True)
class Corpus:
    """A loaded corpus."""

    name: str
    title: str
    year: int | None
    poems: int
    """Waka. Haiku and prose passages are counted apart."""
    haiku: int
    passages: int
    origin: str
    edition: str | None
    licence: str | None
    credit: str | None
    aliases: list[str]


def loaded_corpora(db: Connection) -> list[Corpus]:
    return [Corpus(*row) for row in db.execute(_SQL["loaded"])]


def stored_info(db: Connection, name: str) -> CorpusInfo | None:
    for title, origin, aliases, *rest in db.execute(_SQL["info"], [name]):
        return CorpusInfo(name, title, origin, tuple(aliases), *rest)
    return None


def described_anew(stored: CorpusInfo | None, given: CorpusInfo) -> CorpusInfo:
    """A user's description keeps whatever it leaves unsaid, and never changes the catalogue's."""
    if stored is None:
        return given
    if given.origin != "user":
        if stored.origin == "user":
            raise HonkaError("loading.would_overwrite_own", corpus=given.name)
        return given
    if stored.origin != "user":
        return stored
    return replace(
        stored, **{key: value for key, value in asdict(given).items() if value and value != given.name}
    )


def save_info(db: Connection, info: CorpusInfo, revision: int) -> None:
    db.execute(_SQL["save"], asdict(info) | {"aliases": list(info.aliases), "revision": revision})


def redate(db: Connection, corpus: str, revision: int) -> list[int]:
    """Mark every text as changed, and return them. Scans weigh the corpus's date beside a poem's own."""
    return [pk for (pk,) in db.execute(_SQL["redate"], {"corpus": corpus, "revision": revision})]


def remove_corpus(db: Connection, name: str, *, despite_verdicts: bool = False) -> int:
    """Remove a corpus and all that derives from it, and return how many texts it had. Users' work stays."""
    with db.transaction():
        entries = stored_entries(db, name)
        if not despite_verdicts:
            check_unspoken_of(db, name, entries)
        pks = {entry.pk for entry in entries}
        copies = grouping.with_copies(db, pks) - pks
        revision = writing.next_revision(db)
        removed.remember(db, name, entries)
        removed.free_numbers(db, name)
        writing.delete(db, pks)
        db.execute(_SQL["remove"], [name])
        grouping.regroup(db, copies, revision)
    return len(entries)


def check_unspoken_of(db: Connection, corpus: str, entries: Sequence[Entry]) -> None:
    """Refuse to remove texts that have verdicts, or details that a user filled in."""
    work = removed.users_work(db, [entry.pk for entry in entries])
    if work.verdicts or work.details:
        pks = set(work.texts)
        ids = [f"{corpus}:{entry.number}" for entry in entries if entry.pk in pks]
        raise HonkaError(
            "loading.would_remove_work",
            corpus=corpus,
            verdicts=work.verdicts,
            details=work.details,
            poems=", ".join(ids[:_IDS_SHOWN]) + ", …" * (len(ids) > _IDS_SHOWN),
        )
