"""Loading a corpus that has never held a text.

There is nothing to match its records with, so each batch is written as soon as it is read.
"""

from collections.abc import Generator
from contextlib import closing
from itertools import islice

from honka.ingest.copies import grouping
from honka.ingest.load import corpora, numbering, planning, readings, words, writing
from honka.ingest.load.entries import Incoming
from honka.ingest.load.merging import new_entry
from honka.ingest.load.names import number_key
from honka.ingest.load.packed import PackedRecords
from honka.ingest.load.problems import Problems
from honka.ingest.load.spoken import store_spoken
from honka.ingest.record import CorpusInfo, Record
from honka.memory import return_free_memory
from honka.schema.lexicon import store_counts
from honka.schema.statements import Connection
from honka.text.lexicon.learning import Seen
from honka.text.lexicon.lexicon import Lexicon

_WRITTEN_AT_ONCE = 1000


def fill_corpus(
    db: Connection,
    corpus: CorpusInfo,
    records: list[Record],
    lexicon: Lexicon,
    problems: Problems,
    *,
    skip_bad: bool,
) -> int:
    """Returns how many texts it added. It runs in the caller's transaction, which a refusal rolls back.

    Very many `records` are taken out of their list, to free their memory.
    """
    revision = writing.next_revision(db)
    corpora.save_info(db, corpus, revision)
    packed = PackedRecords(records) if len(records) >= readings.VERY_MANY else None
    if packed:
        records.clear()
        return_free_memory()
    pks: list[int] = []
    seen, word_writer = Seen(), words.WordWriter(db)
    # Closed here, or the traceback of a failed write would keep the children and the progress bar alive.
    with closing(_read(corpus, packed or records, lexicon, problems)) as texts:
        while batch := list(islice(texts, _WRITTEN_AT_ONCE)):
            if problems.messages and not skip_bad:
                continue  # The rest is read only to list every bad record.
            by_pk = dict(zip(writing.reserve_pks(db, len(batch)), batch, strict=True))
            entries = [
                new_entry(each, readings.read_variants(each.record, lexicon), pk, position)
                for position, (pk, each) in enumerate(by_pk.items(), len(pks) + 1)
            ]
            writing.add(db, corpus.name, entries, revision)
            word_writer.add([(pk, each.read.text, each.read.kana, each.tokens) for pk, each in by_pk.items()])
            store_spoken(db, {pk: each.spoken for pk, each in by_pk.items() if each.spoken is not None})
            seen.add(readings.taught_by((each.read, each.words) for each in batch))
            pks += by_pk
    problems.refuse_load(corpus.name, skip_bad=skip_bad, is_empty=not pks)
    writing.add_lines(db, pks)
    writing.analyse(db, len(pks))
    words.analyse(db, len(pks))
    words.count_words(db, [corpus.name])
    store_counts(db, corpus.name, seen.counts())
    grouping.regroup(db, pks, revision)
    if packed:
        return_free_memory()
    return len(pks)


def _read(
    corpus: CorpusInfo, records: list[Record] | PackedRecords, lexicon: Lexicon, problems: Problems
) -> Generator[Incoming, None, None]:
    """The records that can be read, each with its number."""
    from_user = corpus.origin == "user"
    fresh = numbering.numbers_above(number_key(record.number) for record in records if record.number)
    outcomes = readings.read_all(records, lexicon, f"Reading {corpus.name}", from_user=from_user)
    for each in planning.with_outcomes(planning.incoming(records, from_user), outcomes, problems):
        each.number = each.record.number or next(fresh)
        yield each
