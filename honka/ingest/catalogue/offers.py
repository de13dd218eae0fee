"""The corpora that `honka fetch` knows. A new source is one module and one line in `SOURCES`."""

import hashlib
import unicodedata
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from importlib import import_module
from typing import Protocol, cast

from honka import __version__
from honka.errors import NotFoundError
from honka.ingest.catalogue import pinned
from honka.ingest.catalogue.sources.described import tables_digest
from honka.ingest.record import CorpusInfo, Record
from honka.text.reading import Form

DEFAULT = "hachidaishu"
EVERYTHING = "all"

# In the order of loading: corpora that give readings come first, and teach the reader for the rest.
SOURCES = {
    "hachidaishu": "honka.ingest.catalogue.sources.hachidaishu",
    "hyakunin": "honka.ingest.catalogue.sources.hyakunin",
    "jusandaishu": "honka.ingest.catalogue.sources.jusandaishu",
    "manyo": "honka.ingest.catalogue.sources.manyo",
    "genji": "honka.ingest.catalogue.sources.genji",
    "ise": "honka.ingest.catalogue.sources.ise",
    "tosa": "honka.ingest.catalogue.sources.tosa",
    "modern-tanka": "honka.ingest.catalogue.sources.modern_tanka",
    "old-prose": "honka.ingest.catalogue.sources.old_prose",
    "haiku": "honka.ingest.catalogue.sources.haiku",
    "free-verse": "honka.ingest.catalogue.sources.haiku_free_verse",
}


class SourceModule(Protocol):
    """What a module in `SOURCES` defines."""

    CORPORA: tuple[CorpusInfo, ...]
    FILES: tuple[str, ...]
    """The groups of `pinned.tsv` that it reads."""

    def records(self, corpus: str) -> list[Record]: ...


@dataclass(frozen=True, slots=True)
class Offer:
    """A corpus in the catalogue."""

    source_name: str
    source: SourceModule
    info: CorpusInfo

    @property
    def names(self) -> set[str]:
        return {self.source_name, self.info.name, self.info.title, *self.info.aliases}

    @property
    def fingerprint(self) -> str:
        """Changes with the pinned files, with the tables that honka ships, and with the release."""
        checksums = [pin.sha256 for group in self.source.FILES for pin in pinned.pins(group)]
        return hashlib.sha256(repr((checksums, tables_digest(), __version__)).encode()).hexdigest()

    def records(self) -> list[Record]:
        return self.source.records(self.info.name)


def offers() -> list[Offer]:
    sources = {name: cast(SourceModule, import_module(module)) for name, module in SOURCES.items()}
    return [Offer(name, source, info) for name, source in sources.items() for info in source.CORPORA]


def choose(names: Iterable[str]) -> list[Offer]:
    """The corpora that these names, titles or aliases stand for, in the order of loading."""
    catalogue = offers()
    known = {EVERYTHING}.union(*(offer.names for offer in catalogue))
    wanted = set()
    for name in names:
        typed = unicodedata.normalize("NFKC", name).strip().lower()
        if typed not in known:
            raise NotFoundError("catalogue.not_found", name=name[:60], choices=SOURCES)
        wanted.add(typed)
    return [offer for offer in catalogue if EVERYTHING in wanted or offer.names & wanted]


def download(chosen: Iterable[Offer]) -> None:
    """Have every file at hand and checked, so that a load does not wait on the network."""
    for group in dict.fromkeys(group for offer in chosen for group in offer.source.FILES):
        pinned.files(group)


def read_source(name: str) -> Iterator[tuple[CorpusInfo, list[Record]]]:
    """A source's or a corpus's records, with no database."""
    for offer in choose([name]):
        yield offer.info, offer.records()


def records_of(name: str, form: Form | None = None) -> list[Record]:
    """The same in one list, and only those of this form if one is given."""
    return [record for _, records in read_source(name) for record in records if form in (None, record.form)]
