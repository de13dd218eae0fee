"""Records that cannot be loaded, and how they are reported."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field, replace
from typing import get_args

from honka.errors import HonkaError
from honka.ingest.load.entries import details_of
from honka.ingest.load.names import number_key, tidy_number
from honka.ingest.record import Record
from honka.message import Message, Place
from honka.text.reading import Form

LONGEST_NUMBER = 64
YEARS = range(1, 3000)
_SHOWN = 10
_UNSTORABLE = re.compile("[\0\ud800-\udfff]")


@dataclass
class Problems:
    messages: list[str] = field(default_factory=list)

    def add(self, record: Record, problem: Message) -> None:
        self.messages.append(Message("general.at", place=record.place, fault=problem))

    def refuse(self) -> None:
        """Raise one error that lists the first few, if there are any."""
        if self.messages:
            more = len(self.messages) - _SHOWN
            rest = [Message("loading.more_rows", count=more)] * (more > 0)
            raise HonkaError("loading.nothing_loaded", problems=self.messages[:_SHOWN] + rest)

    def refuse_load(self, corpus: str, *, skip_bad: bool, is_empty: bool) -> None:
        """Raise unless the bad records may be left out, and some are left to load."""
        if not skip_bad or is_empty:
            self.refuse()
        if is_empty:
            raise HonkaError("loading.no_texts", corpus=corpus)


def sound_records(records: Iterable[Record], problems: Problems) -> Iterator[Record]:
    """The records that can be stored, each with a place and a tidy number."""
    places: dict[str, str] = {}
    for count, record in enumerate(records, 1):
        number = tidy_number(record.number)
        if number != record.number or not record.place:
            record = replace(record, number=number, place=record.place or Place("", count, "record"))
        if problem := _problem(record):
            problems.add(record, problem)
        elif number and number_key(number) in places:
            problems.add(
                record, Message("row.repeated_number", number=number, other=places[number_key(number)])
            )
        else:
            if number:
                places[number_key(number)] = record.place
            yield record


def _problem(record: Record) -> Message | None:
    values = [record.text, record.kana, *(part for detail in details_of(record).items() for part in detail)]
    values += [part for variant in record.variants for part in (variant.text, variant.kana, variant.witness)]
    if _UNSTORABLE.search("".join(value for value in values if isinstance(value, str))):
        return Message("row.unstorable")
    if record.text is None and record.number is None:
        return Message("loading.no_text_or_number")
    if record.text is not None and not record.text.strip():
        return Message("loading.empty_text")
    if record.number and (len(record.number) > LONGEST_NUMBER or not record.number.isprintable()):
        return Message("row.number_too_long", limit=LONGEST_NUMBER)
    if record.year is not None and record.year not in YEARS:
        return Message("loading.bad_year", year=record.year)
    if record.form not in get_args(Form):
        return Message("loading.bad_form", form=record.form)
    return None
