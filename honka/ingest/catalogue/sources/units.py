"""The JSON in which the Tales of Ise and the Tosa Diary come: sentences and poems, with translations.

Its kana mix in modern spellings and misreadings, so honka reads the text itself.
"""

import re
from collections.abc import Mapping
from typing import Any

from honka.ingest.record import Record

_EDITORS_NOTE = re.compile(r"[（(][^）)]*[）)]")
_UNDIVIDED_TANKA = re.compile(r"[^、。]{20,36}")


def unit_record(unit: Mapping[str, Any], number: str, book: str | None, place: str) -> Record:
    text = _EDITORS_NOTE.sub("", unit.get("poem") or unit["text"]).strip()
    # The source files some poems under "text", and under "poem" some prose and single lines of songs.
    is_waka = "/" in text or ("poem" in unit and bool(_UNDIVIDED_TANKA.fullmatch(text)))
    return Record(
        text=text.replace("/", "").rstrip("。") if is_waka else text,
        number=number,
        form="waka" if is_waka else "prose",
        book=book,
        translation=unit.get("translation-ja-natural") or unit.get("translation-ja") or None,
        place=place,
    )
