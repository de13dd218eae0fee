"""Rebuilding the models that ship inside the package."""

from pathlib import Path

from honka.api.corpora import fetch
from honka.api.session import searching
from honka.encoders import default
from honka.engine.index.vectors import ENCODER_FILE, window_encoder, word_numbering
from honka.engine.index.vocabulary import shipped_vocabulary
from honka.engine.methods import DEFAULT
from honka.engine.model import SHIPPED
from honka.engine.rank.network import RELATIONS_FILE, shipped_relations
from honka.engine.rank.ranker import RANKER_FILE, shipped_ranker
from honka.message import Message
from honka.model_files import save_weights
from honka.progress import note
from honka.training.encoders.borrowings import train_window_encoder
from honka.training.encoders.canon import read_canon
from honka.training.encoders.default import write_weights
from honka.training.gold import read_gold
from honka.training.labels.pairs import shipped_labels
from honka.training.rankers.methods import FitOptions, fit
from honka.training.rankers.prose_rebuilding import rebuild_phrases, rebuild_prose_ranker
from honka.training.reference.rebuilding import rebuild_reference
from honka.training.relations.rebuilding import CORPORA, fit_relations
from honka.training.verses.counts import HAIKU, rebuild_counts
from honka.training.verses.rebuilding import rebuild_verse_ranker


def rebuild_shipped(gold: Path, keep_encoder: bool = False) -> Path:
    """Each model is made from those before it. Returns the package's folder."""
    if not keep_encoder:
        note(Message("training.step_encoder"))
        write_weights(default.SHIPPED, 0)
        default.default_encoder.cache_clear()
    note(Message("training.step_counts"))
    rebuild_reference()
    if not keep_encoder or window_encoder().facts["words"] != word_numbering(shipped_vocabulary()):
        note(Message("training.step_window_encoder"))
        train_window_encoder(read_canon(), shipped_labels(), ENCODER_FILE)
        window_encoder.cache_clear()
    fetch(*CORPORA)
    note(Message("training.step_rankers"))
    with searching() as snapshot:
        fitted = fit(snapshot, DEFAULT, read_gold(gold), FitOptions(from_scratch=True))
    save_weights(RANKER_FILE, fitted.arrays, fitted.facts)
    shipped_ranker.cache_clear()
    note(Message("training.step_relations"))
    with searching() as snapshot:
        relations = fit_relations(snapshot, shipped_ranker())
    save_weights(RELATIONS_FILE, relations.arrays, relations.facts)
    shipped_relations.cache_clear()
    note(Message("training.step_quotations"))
    with searching() as snapshot:
        rebuild_phrases(snapshot)
        rebuild_prose_ranker(snapshot, read_gold(gold, prose=True))
    note(Message("training.step_verses"))
    fetch(*HAIKU)
    with searching() as snapshot:
        rebuild_counts(snapshot)
        rebuild_verse_ranker(snapshot)
    return SHIPPED.parents[1]
