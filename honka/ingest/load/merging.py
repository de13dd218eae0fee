"""What a stored text becomes when a record for it arrives. What a user filled in wins over any source."""

from collections import defaultdict
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, replace
from typing import Any

from honka.ingest.load.entries import Entry, Filled, Incoming, VariantRow, details_of
from honka.ingest.record import DETAILS, Record

_OF_WORDING = ("kana", "variants")
_DATE = {"year", "date"}
"""One cell gives both, so they change together."""


@dataclass(frozen=True, slots=True)
class Merger:
    from_user: bool
    columns: Mapping[str, set[str]]
    """For each file, the fields that it gives for any text. It says nothing of the others."""
    filled: Mapping[int, dict[str, Filled]]
    """By pk, the details that users filled into removed texts."""

    @classmethod
    def of(
        cls, records: Iterable[Incoming], from_user: bool, filled: Mapping[int, dict[str, Filled]]
    ) -> "Merger":
        columns: defaultdict[str, set[str]] = defaultdict(set)
        for each in records:
            given = (name for name in _OF_WORDING if getattr(each.record, name))
            columns[each.file].update(
                (*details_of(each.record), *given) if from_user else (*DETAILS, *_OF_WORDING)
            )
        return cls(from_user, columns, filled)

    def must_read(self, incoming: Incoming) -> bool:
        """A text that has not changed keeps its reading, whatever the reader has learnt since."""
        if not incoming.stored or not self.from_user:
            return True
        known = incoming.stored.provenance
        gives_kana = incoming.kana_digest or "kana" in self.columns[incoming.file]
        return incoming.text_digest != known.text_digest or bool(
            gives_kana and incoming.kana_digest != known.kana_digest
        )

    def new(self, incoming: Incoming, variants: tuple[VariantRow, ...], pk: int, position: int) -> Entry:
        entry = new_entry(incoming, variants, pk, position)
        return (
            self._with_details(replace(entry, filled=self.filled[pk]), incoming)
            if pk in self.filled
            else entry
        )

    def merged(self, incoming: Incoming, variants: tuple[VariantRow, ...], stored: Entry) -> Entry:
        assert incoming.number
        renumbered = incoming.number != stored.number
        provenance = (incoming.provenance if incoming.wording else stored.provenance)._replace(
            file=stored.provenance.file,
            numbered_here=not incoming.record.number if renumbered else stored.provenance.numbered_here,
        )
        return replace(
            self._with_details(stored, incoming),
            number=incoming.number,
            wording=incoming.wording or stored.wording,
            variants=variants if "variants" in self.columns[incoming.file] else stored.variants,
            provenance=provenance,
        )

    def _with_details(self, entry: Entry, incoming: Incoming) -> Entry:
        details, filled = dict(entry.details), dict(entry.filled)
        given = details_of(incoming.record)
        for name in self.columns[incoming.file].difference(_OF_WORDING):
            value = given.get(name)
            if name in filled:
                filled[name] = self._beside_source(filled[name], value)
            else:
                details[name] = value
        if "date" in filled and filled["date"].value != entry.filled["date"].value:
            # A new span may end in a year that was overruled.
            filled["year"] = filled["year"]._replace(value=given["year"])
        return replace(
            entry, details=details | {name: each.value for name, each in filled.items()}, filled=filled
        )

    def _beside_source(self, filled: Filled, value: Any) -> Filled:
        """An overruled value never returns. One that the user types afresh is their latest word."""
        if not self.from_user:
            return filled._replace(in_source=value, overruled=_with(filled.overruled, value))
        if value is None or value == filled.value:
            return filled
        if filled.overruled is None:
            return filled._replace(in_source=value, overruled=[value])
        if value in filled.overruled:
            return filled
        return filled._replace(value=value, overruled=_with(filled.overruled, filled.value))


def new_entry(incoming: Incoming, variants: tuple[VariantRow, ...], pk: int, position: int) -> Entry:
    assert incoming.number
    details = dict.fromkeys(DETAILS) | details_of(incoming.record)
    return Entry(pk, incoming.number, position, 0, incoming.read, details, variants, incoming.provenance, {})


def filled_in(stored: Entry, record: Record) -> Entry:
    """The text with the details of a row in a user's table."""
    filled = dict(stored.filled)
    given = _edited(stored, record) if record.text else details_of(record)
    for name, value in given.items():
        if name not in filled:
            filled[name] = Filled(
                value, stored.details.get(name), _with([], stored.details.get(name)), stored.number
            )
        elif (old := filled[name]).value != value:
            overruled = None if old.overruled is None else _with(old.overruled, old.value)
            filled[name] = Filled(value, old.in_source, overruled, stored.number)
    return replace(stored, details=stored.details | given, filled=filled)


def _edited(stored: Entry, record: Record) -> dict[str, Any]:
    """What a user has changed in an export of a catalogue corpus. The rest is the source's, or outdated."""

    def is_new(name: str, value: Any) -> bool:
        overruled = stored.filled[name].overruled if name in stored.filled else None
        return value not in (stored.from_source(name), *(overruled or ()))

    given = details_of(record)
    names = {name for name, value in given.items() if is_new(name, value)}
    return {name: given[name] for name in given if name in names or (name in _DATE and names & _DATE)}


def taken_back(stored: Entry, record: Record) -> Entry:
    """The text without the details that this row filled in, so that its source's show again."""
    names = {
        name
        for name, value in details_of(record).items()
        if name in stored.filled and stored.filled[name].value == value
    }
    if not names >= _DATE.intersection(stored.filled):
        names -= _DATE
    return replace(
        stored,
        details=stored.details | {name: stored.filled[name].in_source for name in names},
        filled={name: each for name, each in stored.filled.items() if name not in names},
    )


def _with(values: list[Any] | None, value: Any) -> list[Any]:
    values = values or []
    return values if value is None or value in values else [*values, value]
