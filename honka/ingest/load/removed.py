"""Removed texts. What users said of one is kept, and is its own again if the text returns."""

from collections.abc import Collection, Sequence
from typing import NamedTuple

from honka.ingest.load.entries import Entry, KnownText, letters_digest
from honka.ingest.load.replies import REMOVED
from honka.schema.bulk import copy_rows
from honka.schema.statements import Connection, statements_beside

_SQL = statements_beside(__file__)


class UsersWork(NamedTuple):
    """What users have said of some texts."""

    verdicts: int
    details: int
    texts: list[int]
    """The pks of those that have either, or a verdict that was taken back."""


def users_work(db: Connection, pks: Collection[int]) -> UsersWork:
    [row] = db.execute(_SQL["users_work"], {"pks": list(pks)}, prepare=False)
    return UsersWork(*row)


def remember(db: Connection, corpus: str, entries: Sequence[Entry]) -> None:
    """Only a text that users have spoken of is kept whole. Of the others, a digest will do."""
    spoken_of = set(users_work(db, [entry.pk for entry in entries]).texts)
    rows = (
        (entry.pk, corpus, entry.number, letters_digest(entry.wording.text))
        + ((entry.wording.text, entry.wording.key) if entry.pk in spoken_of else ("", ""))
        for entry in entries
    )
    copy_rows(db, "removed_text", ("pk", "corpus", "number", "digest", "text", "key"), rows)
    db.execute(_SQL["pin_replies"], [REMOVED, corpus, list(spoken_of)], prepare=False)


def removed_texts(db: Connection, corpus: str) -> list[KnownText]:
    rows = db.execute(_SQL["removed"], [corpus], binary=True)
    return [
        KnownText(pk, number, text, key, [len(key)], None, digest) for pk, number, text, key, digest in rows
    ]


def forget_returned(db: Connection, corpus: str) -> None:
    db.execute(_SQL["forget_returned"], [corpus], prepare=False)


def free_numbers(db: Connection, corpus: str) -> None:
    """Let a new corpus of this name count from 1, unless users have spoken of the old one's texts."""
    db.execute(_SQL["free_numbers"], {"corpus": corpus})
