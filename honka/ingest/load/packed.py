"""Many records in a quarter of their usual memory."""

import pickle
from collections.abc import Iterator, Sequence
from dataclasses import fields
from operator import attrgetter

from honka.ingest.record import Record

_IN_A_PACK = 250
_VALUES = attrgetter(*(field.name for field in fields(Record)))


class PackedRecords:
    """A forked process can read these without copying them. It copies any object that it so much as reads."""

    def __init__(self, records: Sequence[Record]) -> None:
        self._count = len(records)
        self._packs = [
            pickle.dumps(list(map(_VALUES, records[start : start + _IN_A_PACK])))
            for start in range(0, len(records), _IN_A_PACK)
        ]

    def __len__(self) -> int:
        return self._count

    def __iter__(self) -> Iterator[Record]:
        return _unpacked(self._packs)

    def __getitem__(self, places: slice) -> list[Record]:
        start, stop, _ = places.indices(self._count)
        first, skipped = divmod(start, _IN_A_PACK)
        packs = self._packs[first : (stop - 1) // _IN_A_PACK + 1]
        return list(_unpacked(packs))[skipped : skipped + stop - start]


def _unpacked(packs: list[bytes]) -> Iterator[Record]:
    return (Record(*values) for pack in packs for values in pickle.loads(pack))
