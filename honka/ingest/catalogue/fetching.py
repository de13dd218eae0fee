"""Loading corpora from the catalogue."""

from collections.abc import Sequence

from honka.ingest.catalogue.offers import Offer
from honka.ingest.catalogue.starter import superseded_starters
from honka.ingest.load.corpora import described_anew, remove_corpus, stored_info
from honka.ingest.load.loader import LoadReport, load
from honka.schema.statements import Connection, statements_beside

_SQL = statements_beside(__file__)


def load_offers(db: Connection, offers: Sequence[Offer]) -> list[LoadReport]:
    for offer in offers:
        described_anew(stored_info(db, offer.info.name), offer.info)  # refuse before any work is done
    for name in superseded_starters(db, [offer.info for offer in offers]):
        remove_corpus(db, name, despite_verdicts=True)
    return [_load_offer(db, offer) for offer in offers]


def _load_offer(db: Connection, offer: Offer) -> LoadReport:
    loaded = {"name": offer.info.name, "fingerprint": offer.fingerprint}
    for (texts,) in db.execute(_SQL["up_to_date"], loaded):
        return LoadReport(offer.info.name, unchanged=texts)
    report = load(db, offer.info, offer.records(), replace=True)
    db.execute(_SQL["mark_loaded"], loaded)
    return report
