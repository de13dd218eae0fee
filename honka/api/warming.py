"""Making a server ready for its first visitor."""

from contextlib import suppress

from honka.api.browse import corpora_by_name
from honka.api.quotes import quotes
from honka.api.search import search
from honka.api.session import searching
from honka.engine.methods import load_method
from honka.errors import NoCandidatesError
from honka.schema.lexicon import load_lexicon


def warm_up() -> None:
    """Set the database up, and load the models and the index, so that no visitor waits for that."""
    corpora_by_name()
    load_method("tfidf")  # for SciPy
    with searching() as snapshot:
        snapshot.preload()
        load_lexicon(snapshot.db).preload()
    with suppress(NoCandidatesError):
        search("春の夜の夢のうき橋とだえして峰にわかるる横雲の空", top=1)
        quotes("春の夜の闇はあやなしとて、梅の花を折りたまふ。", top=1)
