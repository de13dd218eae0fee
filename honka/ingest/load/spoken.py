"""Writing the words of haiku as they are pronounced, so that counting them needs no second reading."""

from collections.abc import Mapping

from honka.schema.bulk import copy_rows
from honka.schema.statements import Connection
from honka.text.reader.haiku.version import reader_version


def store_spoken(db: Connection, texts: Mapping[int, str | None]) -> None:
    """By pk, the packed words of each text that has been read, or None if it is no haiku."""
    db.execute(
        "DELETE FROM haiku_reading USING unnest(%b::integer[]) AS pk WHERE entry = pk",
        [list(texts)],
        prepare=False,
    )
    rows = ((pk, reader_version(), words) for pk, words in texts.items() if words is not None)
    copy_rows(db, "haiku_reading", ("entry", "version", "words"), rows)
