"""Tables of pairs, as verdicts, known pairs and training labels come in."""

import re
from collections.abc import Mapping, Sequence
from pathlib import Path

from honka.errors import HonkaError
from honka.tables.header import HeaderNames
from honka.tables.input_file import InputFile
from honka.tables.table import Row, Table, read_table
from honka.text.citations.parsing import may_be_citation, parse_citation

PAIR_COLUMNS = {
    "borrower": ("query", "本歌取り", "本歌取", "本歌取り歌", "派生歌"),
    "source": ("sources", "honka", "本歌", "引歌"),
}
# A comma parts ids, but may stand inside a poem's text.
_BETWEEN_IDS = re.compile(r"(?<=[\da-z])\s*[,;、，；]\s*|(?<=\d)\s+(?=\S+:)")
_BETWEEN_CITATIONS = re.compile(r"\s*[,;、，；\n]\s*")


def read_pairs(
    path: Path | InputFile,
    columns: Mapping[str, Sequence[str]] = {},
    *,
    required: Sequence[str] = (),
    sheet: str | None = None,
) -> Table:
    """A table with a borrower and a source in each row, and these columns besides."""
    return read_table(path, {**PAIR_COLUMNS, **columns}, required=(*PAIR_COLUMNS, *required), sheet=sheet)


def pair_in(row: Row) -> tuple[str, tuple[str, ...]]:
    """The borrower and its sources, each an id or a text."""
    borrower, sources = row.get("borrower"), row.get("source")
    if not borrower or not sources:
        raise HonkaError("review.row_incomplete")
    cited = [each for each in _BETWEEN_CITATIONS.split(sources) if each]
    if cited and all(map(_is_one_citation, cited)):
        return borrower, tuple(cited)
    return borrower, tuple(filter(None, _BETWEEN_IDS.split(sources)))


def _is_one_citation(text: str) -> bool:
    cited = parse_citation(text, ()) if may_be_citation(text) else None
    return cited is not None and len(cited.numbers) < 2 and not (cited.volume and not cited.volume_named)


def pairs_in_lines(lines: Sequence[str]) -> list[tuple[str, str]]:
    """A borrower and a source from each line: its first two cells, or those that a header line names."""
    rows = [line.split("\t") for line in lines]
    named = HeaderNames(PAIR_COLUMNS, {}).match(rows[0])
    columns = [0, 1]
    if len(named) == len(PAIR_COLUMNS):
        rows, columns = rows[1:], [named[side][0] for side in PAIR_COLUMNS]
    cells = ([row[column].strip() if column < len(row) else "" for column in columns] for row in rows)
    return [(borrower, source) for borrower, source in cells]
