"""Rebuilds the shipped files for verses. The catalogue's waka and haiku must be loaded."""

from honka.engine.index.snapshot import IndexSnapshot
from honka.engine.rank.verse_ranker import RANKER_FILE, verse_ranker
from honka.model_files import save_weights
from honka.training.verses.examples import halves, labelled_haiku, labelled_tanka
from honka.training.verses.fitting import fit_verse_ranker


def rebuild_verse_ranker(snapshot: IndexSnapshot) -> None:
    ranker, _ = fit_verse_ranker(halves(snapshot, labelled_tanka(snapshot), None), labelled_haiku(snapshot))
    save_weights(RANKER_FILE, ranker.arrays, ranker.facts)
    verse_ranker.cache_clear()
