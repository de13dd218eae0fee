"""What the first haiku command loads."""

from honka.errors import UnreachableError
from honka.haiku.store import haiku_origins, is_set_up
from honka.ingest.catalogue.fetching import load_offers
from honka.ingest.catalogue.offers import choose, download
from honka.ingest.catalogue.sources.haiku_starter import starter_haiku
from honka.ingest.load.loader import load
from honka.message import Message
from honka.progress import note
from honka.schema.statements import Connection


def load_first_haiku(db: Connection) -> None:
    """The haiku corpus, or the starter set if that cannot be reached. What a user then removes stays out."""
    if is_set_up(db) or haiku_origins(db) - {"user"}:
        return
    offers = choose(["haiku"])
    try:
        download(offers)
    except UnreachableError as error:
        note(error)
        for info, records in starter_haiku():
            load(db, info, records, replace=True)
    else:
        note(Message("haiku.first_use"))
        load_offers(db, offers)
