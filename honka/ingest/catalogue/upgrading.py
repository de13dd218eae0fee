"""What corpora that an earlier release fetched can gain from the shipped tables, with no download."""

from string import ascii_lowercase

from honka.ingest.catalogue.offers import offers
from honka.ingest.catalogue.sources.books import divisions
from honka.ingest.catalogue.sources.facts import facts
from honka.message import Message
from honka.progress import note
from honka.schema.statements import Connection, statements_beside
from honka.text.script.kana import UNKNOWN

_SQL = statements_beside(__file__)
_REREAD = ("hachidaishu",)
"""The sources whose texts, readings or books this release corrects."""


def catch_up(db: Connection) -> None:
    """Add poets, 部立, replies and names, and say which corpora only a fetch can bring up to date."""
    _fill_in_details(db)
    catalogue = offers()
    db.cursor().executemany(
        _SQL["aliases"], [(list(each.info.aliases), each.info.name) for each in catalogue]
    )
    fetched: dict[str, str] = dict(db.execute(_SQL["fetched"]).fetchall())
    outdated = [
        each.info.name
        for each in catalogue
        if each.source_name in _REREAD and fetched.get(each.info.name, each.fingerprint) != each.fingerprint
    ]
    if outdated:
        note(Message("catalogue.fetch_after_upgrade", names=" ".join(outdated)))


def _fill_in_details(db: Connection) -> None:
    """A poet that a user filled in stays, and the shipped one shows only if they take theirs back."""
    rows = []
    for pk, corpus, version in db.execute(_SQL["poems"]):
        number = version.rstrip(ascii_lowercase)
        known = facts(corpus).get(number)
        rows.append((pk, known and known.poet, divisions(corpus).get(number), known and known.reply_to))
    if rows:
        db.execute(_SQL["fill"], [*map(list, zip(*rows, strict=True))])
        db.execute(_SQL["flag_gaps"], [UNKNOWN])
