"""Saying how many poems a filter by poet cannot see."""

from collections.abc import Sequence

from honka.message import Message
from honka.schema.statements import Connection

_COUNT = """
    SELECT count(*) FILTER (WHERE a.poet IS NULL), count(*)
    FROM entry e JOIN attribution a ON a.entry = e.pk
    WHERE e.form = ANY(%(forms)s) AND (%(corpora)s::text[] = '{}' OR e.corpus = ANY(%(corpora)s))
"""


def unrecorded_note(db: Connection, corpora: Sequence[str], forms: Sequence[str]) -> Message | None:
    """For these corpora, or for all if none is given. None if every poem has a poet or is anonymous."""
    [(count, total)] = db.execute(_COUNT, {"corpora": list(corpora), "forms": list(forms)})
    return Message("poets.unrecorded", count=count, total=total) if count else None
