"""What a stored text becomes when a record for it arrives."""

from collections.abc import Iterable
from dataclasses import dataclass, replace

from honka.ingest.load.entries import DETAILS, Entry, Incoming, VariantRow
from honka.ingest.record import CorpusInfo, Record

_FIELDS = (*DETAILS, "kana", "variants")


@dataclass(frozen=True, slots=True)
class Merger:
    from_user: bool
    spoken_for: frozenset[str]
    """Fields in which an empty value clears what is stored. A file that lacks a column says nothing of it."""

    @classmethod
    def of(cls, info: CorpusInfo, records: Iterable[Record]) -> "Merger":
        if info.origin != "user":
            return cls(False, frozenset(_FIELDS))
        return cls(True, frozenset(name for record in records for name in _FIELDS if getattr(record, name)))

    def must_read(self, draft: Incoming) -> bool:
        """A text that has not changed keeps its reading, whatever the reader has learnt since."""
        if not draft.stored or not self.from_user:
            return True
        known = draft.stored.provenance
        new_kana = draft.kana_digest != known.kana_digest and (draft.kana_digest or "kana" in self.spoken_for)
        return draft.text_digest != known.text_digest or bool(new_kana)

    def new(self, draft: Incoming, variants: tuple[VariantRow, ...], pk: int, position: int) -> Entry:
        assert draft.wording and draft.number
        details = {name: getattr(draft.record, name) or None for name in DETAILS}
        return Entry(pk, draft.number, position, 0, draft.wording, details, variants, draft.provenance)

    def merged(self, draft: Incoming, variants: tuple[VariantRow, ...], stored: Entry) -> Entry:
        details, filled = dict(stored.details), list(stored.provenance.filled)
        for name in DETAILS:
            given = getattr(draft.record, name) or None
            if name not in filled and name in self.spoken_for:
                details[name] = given
            elif self.from_user and given and given != details[name]:
                details[name] = given
                filled.remove(name)
        provenance = (draft.provenance if draft.wording else stored.provenance)._replace(
            file=stored.provenance.file, numbered_here=stored.provenance.numbered_here, filled=filled
        )
        return replace(
            stored,
            wording=draft.wording or stored.wording,
            details=details,
            variants=variants if "variants" in self.spoken_for else stored.variants,
            provenance=provenance,
        )


def filled_in(stored: Entry, record: Record) -> Entry:
    """The text with a user's details, marked so that loading the texts again leaves them."""
    given = {name: value for name in DETAILS if (value := getattr(record, name))}
    provenance = stored.provenance._replace(filled=sorted({*stored.provenance.filled, *given}))
    return replace(stored, details=stored.details | given, provenance=provenance)
