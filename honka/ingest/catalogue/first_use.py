"""What an empty database is given on first use."""

from honka.errors import UnreachableError
from honka.ingest.catalogue.fetching import load_offers
from honka.ingest.catalogue.offers import DEFAULT, choose, download
from honka.ingest.catalogue.starter import load_starter
from honka.message import Message
from honka.progress import note
from honka.schema.statements import Connection


def load_first_corpus(db: Connection) -> None:
    """The Hachidaishū, or the starter set if that cannot be reached."""
    offers = choose([DEFAULT])
    note(Message("catalogue.first_use"))
    try:
        download(offers)
    except UnreachableError as error:
        note(Message("catalogue.starter_instead", fault=error))
        load_starter(db)
    else:
        load_offers(db, offers)
