"""The numbers and the order of a corpus's texts."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from itertools import count

from honka.ingest.load.entries import Entry, Incoming, KnownText

_REWRITTEN = 2


def clashes(records: Sequence[Incoming], stored: Sequence[Entry]) -> list[tuple[Incoming, Entry]]:
    """Records whose numbers belong to other stored poems, which the records do not hold."""
    matched = {each.known.pk for each in records if each.known}
    absent = {KnownText.of(entry).number_key: entry for entry in stored if entry.pk not in matched}
    return [(each, absent[each.number_key]) for each in records if each.number_key in absent]


def edited_files(records: Sequence[Incoming], stored: Sequence[Entry]) -> set[str]:
    """The very files that are stored, which still hold most of their poems, or all but one or two."""
    sizes = Counter(entry.provenance.file for entry in stored)
    kept = Counter(each.file for each in records if each.stored and each.stored.provenance.file == each.file)
    return {
        file for file, size in sizes.items() if file and size - kept[file] <= max(_REWRITTEN, (size - 1) // 2)
    }


def give_numbers(records: Sequence[Incoming], kept: Sequence[Entry], known: Sequence[KnownText]) -> None:
    """A text without a number takes the one that it had before, or else one above all that were ever used."""
    used = {each.number_key for each in records if each.number_key}
    used.update(KnownText.of(entry).number_key or "" for entry in kept)
    for each in records:
        unchanged = each.known and each.known.number_key == each.number_key
        each.number = each.known.number if each.known and unchanged else each.record.number
    for each in sorted(records, key=lambda each: not each.stored):
        if not each.number and each.known and each.known.number_key and each.known.number_key not in used:
            each.number = each.known.number
            used.add(each.known.number_key)
    fresh = numbers_above(used.union(text.number_key or "" for text in known))
    for each in records:
        each.number = each.number or next(fresh)


def numbers_above(used: Iterable[str]) -> Iterator[str]:
    return map(str, count(max((int(number) for number in used if number.isdecimal()), default=0) + 1))


def in_order(records: Sequence[Incoming], kept: Sequence[Entry]) -> list[Incoming | Entry]:
    """The whole corpus: a new text stands after the one before it in its file, or else at the end."""
    if not kept:
        return list(records)
    anchor = next((each.stored.position for each in records if each.stored), kept[-1].position + 1)
    places: list[tuple[float, Incoming | Entry]] = [(entry.position, entry) for entry in kept]
    place = anchor - 0.5
    for each in records:
        place = each.stored.position if each.stored else place
        places.append((place, each))
    return [item for _, item in sorted(places, key=lambda pair: pair[0])]
