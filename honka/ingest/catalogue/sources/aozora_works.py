"""Several Aozora Bunko works as one corpus."""

from collections.abc import Iterator, Mapping
from dataclasses import replace

from honka.ingest.catalogue import pinned
from honka.ingest.record import Record
from honka.text.reading import Form


def works(group: str, form: Form, years: Mapping[str, int]) -> Iterator[Record]:
    """Each text's book begins with the title of its work. `years` are by Aozora's work number."""
    from honka.ingest.formats.aozora import read_aozora
    from honka.tables.decoding import decode

    long_poems = []
    for path in pinned.files(group):
        work = read_aozora(decode(path.read_bytes(), "cp932"), form, path.name)
        year = years.get(path.name.partition("_")[0])
        for record in work.records:
            record = replace(record, book=" ".join(filter(None, (work.title, record.book))), year=year)
            if record.place in work.long_poems:
                long_poems.append(record)
            else:
                yield record
    # Ids go by position, and were released without these.
    yield from long_poems
