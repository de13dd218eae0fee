"""One line of plain text: the poem on it, and the number, poet or kana beside that."""

import csv
import re
from collections.abc import Iterator
from dataclasses import dataclass

from honka.errors import HonkaError
from honka.ingest.formats.document import Document
from honka.ingest.formats.length import TYPICAL, guess_morae, is_short_for
from honka.ingest.formats.values import KANJI_DIGITS, parse_number
from honka.message import Message
from honka.text.reading import Form
from honka.text.script.kana import KANJI

_NUMBER = re.compile(
    r"(?:no\.?\s*|[#第])?[(（\[【]?(\d{1,7}(?:[-.]\d{1,5})*[a-z]?)(?:[)）\]】.．:：、,，番]+\s*|\s+|$)",
    re.IGNORECASE,
)
_LOOSE_NUMBER = re.compile(rf"(\d{{1,7}})|([{KANJI_DIGITS}]{{1,7}})番?(?:\s+|$)|([①-⑳㉑-㉟㊱-㊿])\s*")
NAME = rf"[{KANJI}々のヶ]{{2,14}}|[よ読詠]み?人[し知]ら[ずす]"
_SIGNED = re.compile(rf"(.*?\S)(?:(\s++|\s*+[―—]+\s*+)({NAME})|\s*+[(（]({NAME})[)）])")
LINES: dict[Form, tuple[int, ...]] = {"waka": (5, 2, 3), "haiku": (3, 2)}
_COMMENT = ("# ", "//")
_LONGEST_ROW = 5000


@dataclass(slots=True)
class PlainLine:
    text: str
    """Empty for a blank line."""
    place: str
    number: str | None = None
    poet: str | None = None
    kana: str | None = None
    morae: float = 0


def split_off_numbers(lines: list[PlainLine], document: Document) -> Iterator[PlainLine]:
    """Take off each line's number. One that stands alone goes to the next line."""
    filled = [line for line in lines if line.text and not line.text.startswith(_COMMENT)]
    # 100年の and 一　 may begin a poem, so such a number counts only where nearly every line has one.
    numbered = sum(bool(_LOOSE_NUMBER.match(line.text)) for line in filled)
    loose = len(filled) > 1 and numbered > 0.8 * len(filled)
    waiting = None
    for line in lines:
        if line.text.startswith(_COMMENT) or (line.text and not any(map(str.isalnum, line.text[:200]))):
            line.text = ""
        if match := _NUMBER.match(line.text) or (_LOOSE_NUMBER.match(line.text) if loose else None):
            try:
                waiting = parse_number(match[match.lastindex or 1])
            except HonkaError as error:
                document.faults.append(Message("general.at", place=line.place, fault=error))
                continue
            line.text = line.text[match.end() :]
        if line.text:
            line.number, waiting = waiting, None
        yield line


def split_off_poet_and_kana(line: PlainLine, form: Form) -> PlainLine:
    """Find the poet and the kana that share the line with the poem."""
    if "\t" in line.text:
        _take_cells(line, [cell.strip() for cell in line.text.split("\t") if cell.strip()], form)
    elif len(line.text) < 200 and (signed := _SIGNED.fullmatch(line.text)):
        poem, gap = signed[1], signed[2] or ""
        # The last line of a poem may be all kanji too.
        is_whole = guess_morae(poem) >= TYPICAL[form] - 3 and len(poem.split()) in (1, *LINES[form][:2])
        if is_whole or (len(gap) != 1 and not is_short_for(form, guess_morae(poem)) and gap not in poem):
            line.text, line.poet = poem, signed[3] or signed[4]
    line.morae = guess_morae(line.text)
    return line


def with_tabs(lines: list[PlainLine]) -> list[PlainLine]:
    """Rewrite columns that were saved with quotes, commas or semicolons as plain tabs."""
    filled = [line for line in lines if line.text]
    for separator in "\t;,":
        if filled and all(separator in line.text and len(line.text) < _LONGEST_ROW for line in filled):
            rows = [
                next(csv.reader([line.text], delimiter=separator, skipinitialspace=True)) for line in filled
            ]
            # Commas may also part the lines of a poem, or punctuate its romanisation.
            if separator == "\t" or all(len(row) <= 3 and not "".join(row).isascii() for row in rows):
                for line, row in zip(filled, rows, strict=True):
                    line.text = "\t".join(row).strip()
                break
    return lines


def _take_cells(line: PlainLine, cells: list[str], form: Form) -> None:
    """Leaves the tabs in the text if the cells cannot be told apart."""
    count = LINES[form][0]
    poems = [cell for cell in cells if not is_short_for(form, guess_morae(cell))]
    others = [cell for cell in cells if cell not in poems]
    if not poems:
        signed = len(cells) == count + 1 or (len(cells) == 2 and re.fullmatch(NAME, cells[1]))
        parts, others = (cells[:-1], cells[-1:]) if signed else (cells, [])
        poems = [" ".join(parts)] if len(parts) in (1, *LINES[form]) else []
    if len(poems) == 2 and re.fullmatch(r"[ぁ-ヾ\s/／]+", poems[1]):
        line.kana = poems.pop()
    if len(poems) == 1 and len(others) <= 1 and not re.search(r"\d", "".join(others)):
        line.text, line.poet = poems[0], others[0] if others else None
        if not line.number and (match := _NUMBER.match(line.text)) and match[1].isdecimal():
            line.text, line.number = line.text[match.end() :], parse_number(match[1])
