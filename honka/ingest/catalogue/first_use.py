"""What an empty database is given on first use."""

from honka.ingest.catalogue.fetching import load_offers
from honka.ingest.catalogue.offers import DEFAULT, choose, download
from honka.ingest.catalogue.pinned import UnreachableError
from honka.ingest.catalogue.starter import load_starter
from honka.progress import note
from honka.schema.statements import Connection


def load_first_corpus(db: Connection) -> None:
    """The Hachidaishū, or the starter set if that cannot be reached."""
    offers = choose([DEFAULT])
    note("First use: loading the Hachidaishū. `honka fetch nijuichidaishu` loads all 21 anthologies.")
    try:
        download(offers)
    except UnreachableError as error:
        note(
            f"{error}\nUsing the starter set instead: a few hundred famous poems that a model transcribed. "
            "`honka fetch` replaces it with the real text."
        )
        load_starter(db)
    else:
        load_offers(db, offers)
