"""A reply stores the number of the poem that it answers, so it has to follow that poem's number."""

from collections.abc import Mapping, Sequence
from dataclasses import replace

from honka.ingest.load.entries import Entry, Filled

REMOVED = "#"
"""With a pk after it, it stands in for the number of a removed poem, which may return."""


def new_numbers(stored: Sequence[Entry], numbers: Mapping[int, str]) -> dict[str, str]:
    """What each stored reference becomes. `numbers` has, by pk, the known texts that the corpus will hold."""
    return {f"{REMOVED}{pk}": number for pk, number in numbers.items()} | {
        entry.number: numbers.get(entry.pk, f"{REMOVED}{entry.pk}") for entry in stored
    }


def following(entry: Entry, new: Mapping[str, str]) -> Entry:
    number = entry.details["reply_to"]
    if number is None:
        return entry
    details = entry.details | {"reply_to": new.get(number, number)}
    return replace(entry, details=details, filled=filled_following(entry.filled, new))


def filled_following(filled: dict[str, Filled], new: Mapping[str, str]) -> dict[str, Filled]:
    if not (reply := filled.get("reply_to")):
        return filled
    value, in_source, *overruled = (
        new.get(each, each) for each in (reply.value, reply.in_source, *(reply.overruled or ()))
    )
    return filled | {"reply_to": Filled(value, in_source, overruled, reply.number)}
