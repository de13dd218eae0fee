"""Rebuilds the reader's shipped tables from the catalogue's files. It needs no database.

python -m honka.training.reader.rebuilding core prose-spellings homophones
"""

import gzip
from collections.abc import Iterable
from pathlib import Path

import click

from honka.ingest.catalogue.offers import records_of
from honka.ingest.load.readings import read_record
from honka.text.lexicon.learning import count_readings, count_spellings
from honka.text.lexicon.lexicon import Lexicon
from honka.text.lexicon.shipped import CORE, PROSE_SPELLINGS
from honka.text.reader.reader import from_words
from honka.text.words.homophones import MODEL
from honka.training.reader.homophones import fit_homophones
from honka.training.reader.prose_spellings import prose_spellings

_LEAST_IN_CORE = 4


def _core() -> None:
    tagged = [read_record(record, Lexicon()) for record in records_of("hachidaishu") if record.words]
    _write_pages(CORE, count_readings(tagged, _LEAST_IN_CORE).rows())


def _prose_spellings() -> None:
    _write_pages(PROSE_SPELLINGS, count_spellings(prose_spellings()).rows())


def _homophones() -> None:
    MODEL.write_bytes(fit_homophones(from_words(record.words) for record in records_of("hachidaishu")))


def _write_pages(path: Path, pages: Iterable[tuple[str, str]]) -> None:
    path.write_bytes(gzip.compress("".join(f"{name}\t{page}\n" for name, page in pages).encode(), mtime=0))


_TABLES = {"core": _core, "prose-spellings": _prose_spellings, "homophones": _homophones}


@click.command()
@click.argument("tables", nargs=-1, required=True, type=click.Choice(list(_TABLES)))
def main(tables: tuple[str, ...]) -> None:
    for table in tables:
        _TABLES[table]()


if __name__ == "__main__":
    main()
