"""Fetching corpora from the catalogue, listing those that are loaded, and removing one."""

from dataclasses import dataclass

from honka.api.session import loading, session
from honka.errors import HonkaError
from honka.ingest.catalogue.fetching import load_offers
from honka.ingest.catalogue.offers import DEFAULT, choose, download, offers
from honka.ingest.load.corpora import Corpus, loaded_corpora, remove_corpus
from honka.ingest.load.loader import LoadReport
from honka.ingest.record import CorpusInfo
from honka.schema.poem import resolve_corpora, resolve_corpus


@dataclass(frozen=True, slots=True)
class Available:
    """A corpus that `fetch` can load."""

    source: str
    """The name that fetches it together with others of its kind."""
    info: CorpusInfo


def fetch(*names: str) -> list[LoadReport]:
    """Download and load catalogue corpora, by default the Hachidaishū. Either all are loaded or none is."""
    chosen = choose(names or [DEFAULT])
    download(chosen)
    with loading() as db:
        return load_offers(db, chosen)


def corpora() -> list[Corpus]:
    """What is loaded, oldest first."""
    with session() as db:
        return loaded_corpora(db)


def corpus_named(name: str) -> Corpus:
    """One loaded corpus, by any of its names."""
    with session() as db:
        named = resolve_corpus(db, name)
        return next(corpus for corpus in loaded_corpora(db) if corpus.name == named)


def available() -> list[Available]:
    """What the catalogue offers. It needs neither the network nor a database."""
    return [Available(offer.source_name, offer.info) for offer in offers()]


def remove(*names: str, despite_verdicts: bool = False) -> dict[str, int]:
    """Remove corpora, and return how many texts each had.

    One that has verdicts or filled-in details is removed only with `despite_verdicts`. Both are kept.
    """
    if not names:
        raise HonkaError("corpus.none_named")
    with loading() as db:
        return {
            name: remove_corpus(db, name, despite_verdicts=despite_verdicts)
            for name in resolve_corpora(db, names)
        }
