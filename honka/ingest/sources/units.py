"""The JSON in which the Tales of Ise and the Tosa Diary come: sentences and poems, with translations."""

import re
from collections.abc import Mapping
from typing import Any

from honka.ingest.record import Record

_EDITORS_NOTE = re.compile(r"[（(][^）)]*[）)]")
_FEWEST_LINES = 2


def unit_record(unit: Mapping[str, Any], number: str, book: str | None, place: str) -> Record:
    text = _EDITORS_NOTE.sub("", unit.get("poem") or unit["text"])
    # The Tosa Diary gives its boatmen's songs one line to a unit.
    is_waka = "poem" in unit and len(text.split("/")) >= _FEWEST_LINES
    kana = _EDITORS_NOTE.sub("", unit.get("kana", ""))
    return Record(
        text=text.replace("/", "").strip().rstrip("。" * is_waka),
        number=number,
        form="waka" if is_waka else "prose",
        kana=kana.replace("/", " ") if is_waka and kana.count("/") == text.count("/") else None,
        book=book,
        translation=unit.get("translation-ja-natural") or unit.get("translation-ja") or None,
        place=place,
    )
