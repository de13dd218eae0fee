"""Rebuilds what quotations need. The catalogue's waka and tales must be loaded."""

from collections.abc import Sequence

from honka.engine.index.fame import shipped_fame
from honka.engine.index.key_phrases import KEY_PHRASES_FILE, shipped_key_phrases
from honka.engine.index.missed_words import with_missed_words
from honka.engine.index.snapshot import IndexSnapshot
from honka.engine.index.tale_phrases import TALE_PHRASES_FILE, shipped_tale_phrases
from honka.engine.index.topics import TOPICS_FILE, shipped_topics
from honka.engine.index.vocabulary import shipped_vocabulary
from honka.engine.index.word_pairs import WORD_PAIRS_FILE, shipped_word_pairs
from honka.engine.rank.prose_ranker import RANKER_FILE, prose_ranker
from honka.engine.rank.ranker import shipped_ranker
from honka.model_files import save_weights
from honka.training.gold import Label
from honka.training.rankers.examples import corpora_for
from honka.training.rankers.prose import fit_prose_ranker, fit_without_labels
from honka.training.rankers.prose_passages import (
    labelled_passages,
    other_passages,
    prose_examples,
    synthetic_passages,
    training_examples,
)
from honka.training.reference.key_phrases import build_key_phrases, works_by_place
from honka.training.reference.tagged_words import build_topics
from honka.training.reference.tale_phrases import build_tale_phrases
from honka.training.reference.word_pairs import build_word_pairs


def rebuild_phrases(snapshot: IndexSnapshot) -> None:
    """The tables that need no labels: topics, and the phrases that poets and tales take."""
    work_of = works_by_place(snapshot)
    poems = snapshot.windows(snapshot.windows_in(sorted(set(work_of.values()))))
    poems = with_missed_words(poems[~poems["variant"]])
    build_word_pairs(poems, work_of, WORD_PAIRS_FILE)
    shipped_word_pairs.cache_clear()
    build_topics(poems, len(shipped_vocabulary().word_rarity), TOPICS_FILE)
    shipped_topics.cache_clear()
    build_key_phrases(snapshot, shipped_ranker(), KEY_PHRASES_FILE)
    shipped_key_phrases.cache_clear()

    plain, eight = other_passages(snapshot, ()), shipped_fame().anthologies
    examples = prose_examples(snapshot, [*plain, *synthetic_passages(snapshot, plain, eight)], eight)
    build_tale_phrases(snapshot, fit_without_labels(examples), [*eight, "manyo"], TALE_PHRASES_FILE)
    shipped_tale_phrases.cache_clear()


def rebuild_prose_ranker(snapshot: IndexSnapshot, labels: Sequence[Label]) -> None:
    passages = labelled_passages(snapshot, labels)
    corpora = corpora_for(snapshot, [passage.answers for passage in passages], ())
    fitted = fit_prose_ranker(
        training_examples(snapshot, passages, other_passages(snapshot, labels), corpora)
    )
    save_weights(RANKER_FILE, fitted.arrays, fitted.facts)
    prose_ranker.cache_clear()
