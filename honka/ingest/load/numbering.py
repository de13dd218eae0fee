"""Which stored text each record is, and the numbers and places of those that are new.

An id must never pass to another poem, because verdicts and citations hold it.
"""

from collections import Counter, defaultdict, deque
from collections.abc import Callable, Hashable, Iterable, Mapping, Sequence
from itertools import count

from rapidfuzz import fuzz

from honka.ingest.copies.candidate_pairs import near_pairs
from honka.ingest.load.entries import Entry, Incoming, Wording, digest, letters
from honka.ingest.load.names import number_key

_CORRECTED = 80
"""A key this alike, out of 100, is a light correction."""
_UNRELATED = 50
_REWRITTEN_AT_WILL = 2


def match_as_given(drafts: Sequence[Incoming], stored: Sequence[Entry]) -> None:
    """Pair by number, and then by the very same text. Neither needs a reading."""
    by_number = {number_key(entry.number): entry for entry in stored}
    for draft in drafts:
        if draft.record.number:
            draft.stored = by_number.get(number_key(draft.record.number))
    # A poem may stand twice in a file, under two poets or headnotes.
    _pair_equal(
        drafts,
        stored,
        lambda draft: (draft.text_digest, draft.record.poet, draft.record.headnote),
        lambda entry: (entry.provenance.text_digest, entry.details["poet"], entry.details["headnote"]),
    )
    _pair_equal(drafts, stored, lambda draft: draft.text_digest, lambda entry: entry.provenance.text_digest)


def match_corrected(drafts: Sequence[Incoming], stored: Sequence[Entry], replace: bool) -> None:
    """Pair what is left of a file that is being loaded again, where there is only one way to do it.

    A like poem in some other file is a copy, and must not overwrite the one that is stored.
    """
    _pair_equal(drafts, stored, lambda draft: letters(_read(draft).text), _letters)
    files = _files_loaded_again(drafts, stored)
    old = [entry for entry in _unclaimed(drafts, stored) if replace or entry.provenance.file in files]
    new = _unmatched(drafts)
    if not old or not new:
        return
    wordings = [*map(_read, new), *(entry.wording for entry in old)]
    pairs = [
        (a, b)
        for a, b in near_pairs([(wording.key, wording.line_ends) for wording in wordings], range(len(new)))
        if a < len(new) <= b and _likeness(wordings[a], wordings[b]) >= _CORRECTED
    ]
    partners = Counter(side for pair in pairs for side in pair)
    for a, b in pairs:
        if partners[a] == partners[b] == 1:
            new[a].stored = old[b - len(new)]


def usurpers(drafts: Sequence[Incoming]) -> list[Incoming]:
    """Records whose numbers belong to quite other poems, as when a second file starts from 1 again.

    A few among many that agree are corrections, and so are one or two in the file that gave the number.
    """
    overlap = [(draft, draft.stored) for draft in drafts if draft.record.number and draft.stored]
    others = [
        (draft, entry)
        for draft, entry in overlap
        if draft.wording and _likeness(draft.wording, entry.wording) < _UNRELATED
    ]
    same_file = all(draft.file == entry.provenance.file for draft, entry in others)
    corrections = len(others) <= max(len(overlap) / 2, _REWRITTEN_AT_WILL * same_file)
    return [draft for draft, entry in others if entry.provenance.numbered_here or not corrections]


def give_numbers(drafts: Sequence[Incoming], stored: Sequence[Entry], retired: Mapping[str, bytes]) -> None:
    """A new text takes the number that it had before, or else one above all that were ever used."""
    for draft in drafts:
        draft.number = draft.stored.number if draft.stored else draft.record.number
    used = {entry.number for entry in stored} | {draft.number for draft in drafts if draft.number}
    used_keys = set(map(number_key, used))
    returning: defaultdict[bytes, deque[str]] = defaultdict(deque)
    for number, text_digest in retired.items():
        if number_key(number) not in used_keys:
            returning[text_digest].append(number)
    highest = max((int(number) for number in used | set(retired) if number.isdecimal()), default=0)
    fresh = count(highest + 1)
    for draft in drafts:
        if draft.number is None:
            former = returning.get(identity(_read(draft).text)) if returning else None
            draft.number = former.popleft() if former else str(next(fresh))


def identity(text: str) -> bytes:
    """What a retired number remembers of its text."""
    return digest(letters(text))


def in_order(drafts: Sequence[Incoming], kept: Sequence[Entry]) -> list[Incoming | Entry]:
    """The whole corpus: a new text stands after the one before it in its file, or else at the end."""
    if not kept:
        return list(drafts)
    anchor = next((draft.stored.position for draft in drafts if draft.stored), kept[-1].position + 1)
    places: list[tuple[float, Incoming | Entry]] = [(entry.position, entry) for entry in kept]
    place = anchor - 0.5
    for draft in drafts:
        place = draft.stored.position if draft.stored else place
        places.append((place, draft))
    return [item for _, item in sorted(places, key=lambda pair: pair[0])]


def _pair_equal(
    drafts: Sequence[Incoming],
    stored: Sequence[Entry],
    of_draft: Callable[[Incoming], Hashable],
    of_entry: Callable[[Entry], Hashable],
) -> None:
    if not stored or not (unmatched := _unmatched(drafts)):
        return
    waiting: defaultdict[Hashable, deque[Entry]] = defaultdict(deque)
    for entry in _unclaimed(drafts, stored):
        waiting[of_entry(entry)].append(entry)
    for draft in unmatched:
        if entries := waiting.get(of_draft(draft)):
            draft.stored = entries.popleft()


def _files_loaded_again(drafts: Sequence[Incoming], stored: Sequence[Entry]) -> set[str]:
    """Those of the same name, and those that these records repeat at least half of."""
    sizes = Counter(entry.provenance.file for entry in stored)
    repeated = Counter(draft.stored.provenance.file for draft in drafts if draft.stored)
    return {draft.file for draft in drafts} | {file for file in repeated if 2 * repeated[file] >= sizes[file]}


def _unmatched(drafts: Iterable[Incoming]) -> list[Incoming]:
    return [draft for draft in drafts if not draft.stored and not draft.record.number]


def _unclaimed(drafts: Iterable[Incoming], stored: Iterable[Entry]) -> list[Entry]:
    claimed = {draft.stored.pk for draft in drafts if draft.stored}
    return [entry for entry in stored if entry.pk not in claimed]


def _likeness(a: Wording, b: Wording) -> float:
    return max(fuzz.ratio(a.key, b.key), fuzz.ratio(a.text, b.text))


def _letters(entry: Entry) -> str:
    return letters(entry.wording.text)


def _read(draft: Incoming) -> Wording:
    assert draft.wording, "a record that matches no stored text is always read"
    return draft.wording
