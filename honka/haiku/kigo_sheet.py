"""A list of kigo as a table, with headings that `honka haiku saijiki` reads back."""

from collections.abc import Sequence

from honka.haiku.kigo import Kigo
from honka.message import Message
from honka.tables.writing.sheet import Column, Sheet


def kigo_sheet(kigo: Sequence[Kigo]) -> Sheet:
    columns = [
        Column(Message("kigo_list.word"), 16),
        Column(Message("kigo_list.reading"), 22),
        Column(Message("kigo_list.season"), 6),
        Column(Message("kigo_list.category"), 8),
        Column(Message("kigo_list.variants"), 40),
        Column(Message("kigo_list.inflects"), 10, "data"),
        Column(Message("kigo_list.source"), 14),
    ]
    rows = [
        [
            each.word,
            each.reading,
            each.season,
            each.category,
            " ".join(each.variants),
            each.inflects,
            each.source,
        ]
        for each in kigo
    ]
    return Sheet(Message("kigo_list.title"), columns, rows)
