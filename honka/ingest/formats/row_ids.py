"""The poem that a cell names: by a number, an id such as kokin:49, or a citation."""

import re
import unicodedata

from honka.ingest.formats.values import parse_number
from honka.text.citations.parsing import Citation, may_be_citation, parse_citation

_ID = re.compile(r"([^\W\d][\w.-]*)\s*:\s*(\S+)|([^\x00-\x7f\d第]{2,20}?)[\s・]*(\d[a-z\d.-]*)番?")


def corpus_and_number(id_cell: str, number_cell: str = "") -> tuple[str | None, str | None]:
    """The corpus that a row names, if any, and its number."""
    for cell in (id_cell, number_cell):
        if cited := citation_in(cell):
            return cited.title, cited.numbers[0]
        if not cell.isdigit() and (match := _ID.fullmatch(unicodedata.normalize("NFKC", cell[:200]))):
            return (match[1] or match[3]).lower(), match[2] or match[4]
    cell = number_cell or id_cell
    return None, parse_number(cell) if cell else None


def citation_in(cell: str) -> Citation | None:
    """One that says more than 古今49 does, or says it in another way."""
    cited = parse_citation(cell, ()) if not cell.isascii() and may_be_citation(cell) else None
    if not cited or len(cited.numbers) != 1 or (cited.volume and not cited.volume_named):
        return None
    return cited if cited.before or cited.after or cited.volume or not _ID.fullmatch(cell) else None
