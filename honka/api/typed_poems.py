"""Poems that are typed into a form. A verdict is on a stored text, so one that is judged is loaded first."""

import hashlib
import json

from honka.api.files import ingest_files
from honka.api.session import searching, session
from honka.engine.query import parse_query
from honka.schema.poem import Poem, get_poem
from honka.tables.input_file import InputFile

CORPUS, TITLE = "typed", "入力歌"
_FROM_FILE = """
    SELECT id FROM entry JOIN provenance ON provenance.entry = pk
    WHERE corpus = %s AND strpos(file, %s) > 0 ORDER BY position DESC LIMIT 1
"""


def keep_typed(text: str, poet: str = "", year: str = "") -> Poem:
    """The stored poem that this is the text of. If there is none, it is added to the corpus `typed`."""
    with searching() as snapshot:
        if poem := parse_query(snapshot, text).poem:
            return poem
    row = {"text": text, "poet": poet, "year": year, "corpus_title": TITLE}
    # Each has a file name of its own, or the loader would take a like poem for a correction of another.
    name = f"{TITLE}-{hashlib.sha256(text.encode()).hexdigest()[:8]}.json"
    ingest_files(InputFile(name, json.dumps([row]).encode()), CORPUS, form="waka")
    with session() as db:
        [(poem_id,)] = db.execute(_FROM_FILE, [CORPUS, name])
        return get_poem(db, poem_id)
