"""Rebuilds the shipped files that need no labels: the vocabulary, the counts and fame."""

from collections.abc import Sequence
from dataclasses import replace

from honka.engine.explain.counts import COUNTS_FILE
from honka.engine.index.fame import FAME_FILE, shipped_fame
from honka.engine.index.missed_words import MISSED_WORDS_FILE, missed_words
from honka.engine.index.vocabulary import PROSE_FILE, VOCABULARY_FILE, prose_vocabulary, shipped_vocabulary
from honka.ingest.catalogue.offers import DEFAULT, read_source, records_of
from honka.ingest.record import Record
from honka.text.lexicon.lexicon import Lexicon
from honka.text.reader.reader import from_words, read
from honka.text.reading import Reading
from honka.training.reference.counts import build_prose_counts, build_vocabulary
from honka.training.reference.evidence_counts import build_evidence_counts
from honka.training.reference.fame import build_fame
from honka.training.reference.tagged_words import build_missed_words


def reference_readings(
    selections: Sequence[str],
) -> tuple[dict[str, dict[str, Reading]], dict[str, list[Reading]]]:
    """The tagged poems by anthology and id, and the poems of these other sources."""
    anthologies = {
        info.name: {f"{info.name}:{record.number}": _reading(record) for record in records}
        for info, records in read_source(DEFAULT)
    }
    return anthologies, {
        name: [_reading(record) for record in records_of(name, "waka")] for name in selections
    }


def rebuild_reference() -> None:
    anthologies, selections = reference_readings(("hyakunin", "ise", "manyo"))
    tagged = [poem for poems in anthologies.values() for poem in poems.values()]
    # Without the Man'yōshū, its commonest formulas would pass for rare.
    build_vocabulary(tagged, selections["manyo"], VOCABULARY_FILE)
    shipped_vocabulary.cache_clear()
    build_missed_words(tagged, shipped_vocabulary(), MISSED_WORDS_FILE)
    missed_words.cache_clear()
    manyo = [replace(_reading(record), words=record.tags) for record in records_of("manyo")]
    build_evidence_counts([*tagged, *manyo], COUNTS_FILE)

    tale = [_reading(record) for record in records_of("genji", "prose")]
    build_prose_counts(tale, shipped_vocabulary(), PROSE_FILE)
    prose_vocabulary.cache_clear()
    build_fame(anthologies, selections, [passage.key for passage in tale], shipped_vocabulary(), FAME_FILE)
    shipped_fame.cache_clear()


def _reading(record: Record) -> Reading:
    return (
        from_words(record.words)
        if record.words
        else read(record.text or "", Lexicon(), record.form, record.kana)
    )
