"""Exporting a corpus."""

import os
from contextlib import ExitStack
from dataclasses import replace
from pathlib import Path
from typing import IO

from honka.api.session import session
from honka.files import whole_file
from honka.ingest.export.writers import writer_for
from honka.ingest.load.corpora import stored_info
from honka.ingest.load.entries import stored_entries
from honka.progress import track
from honka.schema.poem import Poem, get_poems, resolve_corpus


def export_corpus(
    corpus: str,
    output: str | os.PathLike[str] | IO[bytes],
    format: str | None = None,
    *,
    overwrite: bool = False,
) -> int:
    """Write a corpus as "csv" or "tei", by default as the suffix says, and return its number of texts.

    Either loads back unchanged. A .xlsx or .docx file gets a table for reading instead.
    """
    path = Path(output) if isinstance(output, str | os.PathLike) else None
    if path and not format and path.suffix.lower() in (".xlsx", ".docx"):
        from honka.api.tables import export_table

        texts = corpus_texts(corpus)
        return export_table(texts, path, title=texts[0].anthology if texts else corpus, overwrite=overwrite)
    write = writer_for(format, path)
    with ExitStack() as stack:
        if isinstance(output, str | os.PathLike):
            output = stack.enter_context(whole_file(Path(output), overwrite))
        with session() as db, db.transaction():
            db.execute("SET TRANSACTION ISOLATION LEVEL REPEATABLE READ READ ONLY")
            name = resolve_corpus(db, corpus)
            info, entries = stored_info(db, name), stored_entries(db, name)
        assert info
        if info.title == info.name:
            # It has no title. A copy that took this one would answer to the name once the corpus is removed.
            info = replace(info, title="")
        write(info, track(entries, f"Exporting {name}"), output)
    return len(entries)


def corpus_texts(corpus: str) -> list[Poem]:
    """All of one corpus, in its own order."""
    with session() as db:
        name = resolve_corpus(db, corpus)
        pks = [pk for (pk,) in db.execute("SELECT pk FROM entry WHERE corpus = %s ORDER BY position", [name])]
        poems = get_poems(db, pks)
    return [poems[pk] for pk in pks if pk in poems]
