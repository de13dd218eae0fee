"""Which known text each record is. A poem is its text: a number only settles what the texts leave open."""

from collections import Counter, defaultdict
from collections.abc import Callable, Hashable, Iterable, Sequence
from pathlib import PurePath

from rapidfuzz import fuzz
from rapidfuzz.distance import Levenshtein

from honka.ingest.copies.candidate_pairs import near_pairs
from honka.ingest.load.entries import Entry, Incoming, KnownText, letters_digest

_MOST_CORRECTED_KANA = 2
_KANA_PER_CORRECTION = 20
"""A longer text may have one corrected in so many."""
_ONE_LINE_REWRITTEN = 72
"""Likeness out of 100. Under its own number, a poem this alike is still the same poem."""
_MISREMEMBERED = 50
"""The same for the catalogue, whose numbers are fixed and whose starter set was written from memory."""


class Matcher:
    """Pairs records with the corpus's stored and removed texts, surest evidence first."""

    def __init__(
        self, records: Sequence[Incoming], stored: Sequence[Entry], *, replacing: bool, from_user: bool
    ) -> None:
        self._records = records
        self._stored = [KnownText.of(entry) for entry in stored]
        self._replacing = replacing
        self._least_likeness = _ONE_LINE_REWRITTEN if from_user else _MISREMEMBERED
        self._numbers_given = {each.number_key for each in records}
        self._repeated_files = _files_repeated(records, stored)

    def match_unchanged(self) -> None:
        """Pair the texts that are exactly as they were. It needs no reading."""
        # A poem may stand twice in a file, under two poets or headnotes.
        self._pair_equal(
            self._stored,
            lambda each: (each.text_digest, each.record.poet, each.record.headnote),
            lambda text: (
                text.entry
                and (text.entry.provenance.text_digest, *map(text.entry.from_source, ("poet", "headnote")))
            ),
        )
        self._pair_equal(
            self._stored,
            lambda each: each.text_digest,
            lambda text: text.entry and text.entry.provenance.text_digest,
        )

    def match_changed(self, removed: Sequence[KnownText]) -> None:
        """Pair what is left, once it has been read: respelt, returning and corrected texts."""
        for known in (self._stored, removed):
            self._pair_equal(known, lambda each: letters_digest(each.read.text), KnownText.digest)
        self._pair_lightly_corrected([*self._stored, *removed])
        self._pair_by_number([*removed, *self._stored])

    def _pair_equal(
        self,
        known: Sequence[KnownText],
        of_record: Callable[[Incoming], Hashable],
        of_known: Callable[[KnownText], Hashable],
    ) -> None:
        if not known or not (unmatched := self._unmatched()):
            return
        groups: defaultdict[Hashable, tuple[list[Incoming], list[KnownText]]] = defaultdict(lambda: ([], []))
        for each in unmatched:
            groups[of_record(each)][0].append(each)
        for text in self._unclaimed(known):
            if group := groups.get(of_known(text)):
                group[1].append(text)
        for records, texts in groups.values():
            self._pair_twins(records, texts)

    def _pair_twins(self, records: list[Incoming], texts: list[KnownText]) -> None:
        """Of texts that are all the same, each keeps its number, unless all of them have shifted together."""
        by_number = {text.number_key: text for text in texts if text.number}
        shifted = len(records) == len(texts) and by_number.keys() != {each.number_key for each in records}
        if not (shifted and all(map(self._may_be, records, texts))):
            for each in records:
                each.known = by_number.get(each.number_key)
        left = [each for each in records if not each.known]
        claimed = {each.known.pk for each in records if each.known}
        free = (text for text in texts if text.pk not in claimed and left and self._may_be(left[0], text))
        for each, text in zip(left, free, strict=False):
            each.known = text

    def _pair_lightly_corrected(self, known: Sequence[KnownText]) -> None:
        """Only where there is one way to do it. A like poem in some other file is a copy, and is added."""
        new, old = self._unmatched(), [text for text in self._unclaimed(known) if text.key]
        if not new or not old:
            return
        keys = [*((each.read.key, each.read.line_ends) for each in new), *((t.key, t.line_ends) for t in old)]
        pairs = [
            (new[a], old[b - len(new)]) for a, b in near_pairs(keys, range(len(new))) if a < len(new) <= b
        ]
        pairs = [
            (each, text) for each, text in pairs if self._may_correct(each, text) and _is_light(each, text)
        ]
        partners = Counter(id(side) for pair in pairs for side in pair)
        for each, text in pairs:
            if partners[id(each)] == partners[id(text)] == 1:
                each.known = text

    def _pair_by_number(self, known: Sequence[KnownText]) -> None:
        by_number = {text.number_key: text for text in self._unclaimed(known) if text.number and text.key}
        for each in self._unmatched():
            text = by_number.get(each.number_key)
            if text and _likeness(each, text) >= self._least_likeness:
                each.known = text

    def _may_be(self, record: Incoming, text: KnownText) -> bool:
        """A stored text under another number has been renumbered, or else now stands twice."""
        return (
            self._replacing
            or not text.entry
            or record.number_key in (None, text.number_key)
            or text.number_key in self._numbers_given
            or text.entry.provenance.file in self._repeated_files
        )

    def _may_correct(self, record: Incoming, text: KnownText) -> bool:
        if self._replacing or not text.entry or text.number_key in self._numbers_given:
            return True
        file = text.entry.provenance.file
        # 0.1.0 stored a file's name without its folder.
        same_file = file in (record.file, PurePath(record.file).name)
        return file in self._repeated_files or (same_file and record.number_key is None)

    def _unmatched(self) -> list[Incoming]:
        return [each for each in self._records if not each.known and not each.refused]

    def _unclaimed(self, known: Iterable[KnownText]) -> list[KnownText]:
        claimed = {each.known.pk for each in self._records if each.known}
        return [text for text in known if text.pk not in claimed]


def _files_repeated(records: Sequence[Incoming], stored: Sequence[Entry]) -> set[str]:
    """The stored files of which these records repeat at least half, and more than one poem."""
    digests = {each.text_digest for each in records}
    sizes = Counter(entry.provenance.file for entry in stored)
    repeated = Counter(entry.provenance.file for entry in stored if entry.provenance.text_digest in digests)
    return {file for file, count in repeated.items() if count > 1 and 2 * count >= sizes[file]}


def _is_light(record: Incoming, text: KnownText) -> bool:
    """A few kana, or one kanji however it is read. Another word makes what may be another poem."""
    most = max(_MOST_CORRECTED_KANA, len(text.key) // _KANA_PER_CORRECTION)
    return (
        Levenshtein.distance(record.read.key, text.key, score_cutoff=most) <= most
        or Levenshtein.distance(record.read.text, text.text, score_cutoff=1) <= 1
    )


def _likeness(record: Incoming, text: KnownText) -> float:
    return max(fuzz.ratio(record.read.key, text.key), fuzz.ratio(record.read.text, text.text))
