"""The character that a gaiji note describes: ※［＃「區＋鳥」、第3水準1-94-69］ is 鷗."""

import re
import unicodedata

from honka.text.script.kana import UNKNOWN

_DESCRIPTION = re.compile("「.*」")
_CODE_POINT = re.compile(r"U\+([0-9A-F]{4,5})(?![0-9A-Z])", re.IGNORECASE)
_JIS_CELL = re.compile(
    r"(?:水準|面区点(?:番号)?|JIS(?: ?X ?0213)?|[、,#(])\s*([12])-(\d\d?)-(\d\d?)(?![\d-])"
)
_NO_CHARACTER = ("Cc", "Cs")


def described_character(note: str) -> str:
    """By its Unicode or JIS X 0213 position. A few, such as か゚ at 1-4-87, take two code points."""
    # The description may hold a note of its own, for a part of the character.
    note = unicodedata.normalize("NFKC", _DESCRIPTION.sub("、", note[:500]))
    named = "".join(chr(int(code, 16)) for code in _CODE_POINT.findall(note)[:2])
    if named and not any(unicodedata.category(char) in _NO_CHARACTER for char in named):
        return named if named[1:] and unicodedata.category(named[1]) == "Mn" else named[0]
    if (cell := _JIS_CELL.search(note)) and all(0 < int(number) <= 94 for number in cell.groups()):
        plane = b"\x8f" if cell[1] == "2" else b""
        position = plane + bytes([0xA0 + int(cell[2]), 0xA0 + int(cell[3])])
        return position.decode("euc_jis_2004", "replace").replace("\ufffd", "") or UNKNOWN
    return UNKNOWN
