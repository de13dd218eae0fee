"""A stored text's lines, as the writers set them out."""

from itertools import pairwise

from honka.ingest.load.entries import Wording


def text_in_lines(wording: Wording) -> list[str]:
    """Pieces that add up to the text."""
    starts = sorted({0, *(wording.starts[end] for end in wording.line_ends[:-1])})
    return [wording.text[start:end] for start, end in pairwise([*starts, len(wording.text)])]
