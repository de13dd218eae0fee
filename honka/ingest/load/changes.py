"""The difference between a corpus as it is stored and as it will be."""

from collections.abc import Sequence
from dataclasses import dataclass

from honka.ingest.load.entries import Entry


@dataclass(frozen=True, slots=True)
class Changes:
    added: list[Entry]
    updated: list[tuple[Entry, Entry]]
    """Each as it was and as it will be."""
    moved: dict[int, int]
    """The new position of each text that is otherwise as it was, by pk."""
    removed: list[Entry]

    @classmethod
    def between(cls, stored: Sequence[Entry], entries: Sequence[Entry]) -> "Changes":
        before = {entry.pk: entry for entry in stored}
        added, updated, moved = [], [], {}
        for new in entries:
            old = before.pop(new.pk, None)
            if old is None:
                added.append(new)
            elif (old.shown, old.provenance, old.filled) != (new.shown, new.provenance, new.filled):
                updated.append((old, new))
            elif old.position != new.position:
                moved[new.pk] = new.position
        return cls(added, updated, moved, list(before.values()))

    def __bool__(self) -> bool:
        return bool(self.added or self.updated or self.moved or self.removed)

    @property
    def rescored(self) -> set[int]:
        """The texts that searches and scans must look at again."""
        return {new.pk for new in self.added} | {
            new.pk for old, new in self.updated if old.scored != new.scored
        }

    @property
    def alter_lexicon(self) -> bool:
        reworded = [
            entry
            for old, new in self.updated
            if (old.wording, old.provenance.kana_digest) != (new.wording, new.provenance.kana_digest)
            for entry in (old, new)
        ]
        return any(entry.teaches for entry in (*self.added, *reworded, *self.removed))
