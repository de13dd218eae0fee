"""Working out what a load will change, before anything is written."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass

from honka.ingest.load import numbering
from honka.ingest.load.entries import Entry, Incoming, letters
from honka.ingest.load.merging import Merger
from honka.ingest.load.names import number_key
from honka.ingest.load.problems import Problems
from honka.ingest.load.readings import read_all
from honka.ingest.record import CorpusInfo, Record
from honka.text.lexicon.lexicon import Lexicon
from honka.text.script.normalise import strip_markup


@dataclass(frozen=True, slots=True)
class Sorted:
    texts: list[Record]
    details: dict[int, Record]
    """Records that only fill details in, by the pk of their text."""


def sort_records(
    records: Iterable[Record], corpus: CorpusInfo, stored: Sequence[Entry], guarded: bool, problems: Problems
) -> Sorted:
    """In a `guarded` corpus the texts are the catalogue's, and a record may only repeat them."""
    by_number = {number_key(entry.number): entry for entry in stored}
    found = Sorted([], {})
    for record in records:
        entry = by_number.get(number_key(record.number)) if record.number else None
        if record.text is not None and not guarded:
            found.texts.append(record)
        elif record.text is not None and not (entry and _same_text(record.text, entry)):
            problems.add(
                record,
                f"{corpus.name} comes from the catalogue, and takes no other texts. Load yours into a corpus "
                "of another name. To add poets, books or dates to it, leave out the text column.",
            )
        elif entry is None:
            fix = "Run `honka fetch` first." if corpus.origin == "starter" else "Load its text first."
            problems.add(record, f"{corpus.name} has no number {record.number}. {fix}")
        elif record.kana and letters(record.kana) != letters(entry.wording.kana):
            problems.add(
                record, "a reading changes only with its text, in a corpus of your own. Leave it out."
            )
        else:
            found.details[entry.pk] = record
    return found


def identify(
    records: Iterable[Record],
    stored: Sequence[Entry],
    merger: Merger,
    lexicon: Lexicon,
    problems: Problems,
    *,
    corpus: str,
    replacing: bool,
) -> list[Incoming]:
    """Read what is new or changed, and pair each record with the stored text that it is."""
    drafts = [Incoming(record) for record in records]
    numbering.match_as_given(drafts, stored)
    unread = [draft for draft in drafts if merger.must_read(draft)]
    outcomes = read_all([draft.record for draft in unread], lexicon, f"Reading {corpus}")
    refused = set()
    for draft, outcome in zip(unread, outcomes, strict=True):
        if isinstance(outcome, str):
            problems.add(draft.record, outcome)
            refused.add(id(draft))
        else:
            draft.wording, draft.words = outcome
    drafts = [draft for draft in drafts if id(draft) not in refused]

    numbering.match_corrected(drafts, stored, replacing)
    for draft in [] if replacing else numbering.usurpers(drafts):
        assert draft.stored
        problems.add(
            draft.record,
            f"{corpus}:{draft.stored.number} is already another text ({draft.stored.wording.text[:12]}…). "
            "Renumber this one or load it into another corpus. --replace makes this file the whole corpus.",
        )
        refused.add(id(draft))
    return [draft for draft in drafts if id(draft) not in refused]


def _same_text(text: str, entry: Entry) -> bool:
    return letters(strip_markup(text).text) == letters(entry.wording.text)
