"""The window of a verse. Verses only borrow, so theirs are made when needed and never stored."""

from collections.abc import Sequence

import numpy as np

from honka.engine.index.dates import DATE_NAMES, dates_of_poems
from honka.engine.index.vocabulary import shipped_vocabulary
from honka.engine.index.window import KeyedText, Windows, make_windows
from honka.schema.poem import Poem


def verse_windows(verses: Sequence[KeyedText]) -> Windows:
    """One window for each text, none of which may be empty."""
    windows, owners = make_windows(verses, shipped_vocabulary())
    first: Windows = windows[np.unique(owners, return_index=True)[1]]
    return first


def stored_verse_windows(verses: Sequence[Poem]) -> Windows:
    return dated_as(verse_windows([KeyedText(v.reading.key, v.reading.line_ends) for v in verses]), verses)


def dated_as(windows: Windows, verses: Sequence[Poem]) -> Windows:
    """Give each window the identity and the dates of a stored verse."""
    windows["entry"], windows["work"] = [verse.pk for verse in verses], [verse.work for verse in verses]
    windows[DATE_NAMES] = dates_of_poems(verses)
    windows["year"] = windows["latest"]
    return windows
