"""The model-labelled drafts that the judge learns from."""

from pathlib import Path
from typing import NamedTuple

from honka.haiku.check import Checker
from honka.haiku.model.examples import Token, example_of
from honka.progress import track
from honka.text.metre import HAIKU
from honka.text.word_lists import rows_of
from honka.training.labels.tsv import FOLDER

LABELS = FOLDER / "haiku_drafts.tsv"
_GRADES = {"+": (True, True), "-": (True, False), "x": (False, False)}


class LabelledDraft(NamedTuple):
    tokens: list[Token]
    grammatical: bool
    sound: bool
    """Grammatical and sensible."""


def labelled_drafts(checker: Checker, path: Path = LABELS) -> list[LabelledDraft]:
    """Each is read afresh. One that is then out of metre or has no kigo is left out."""
    drafts = []
    for grade, text in track(rows_of(path), "Reading drafts"):
        scansion = checker.read(text)
        poem = example_of(scansion, checker.saijiki)
        if poem and poem.topic and scansion.morae == HAIKU:
            drafts.append(LabelledDraft(poem.all_tokens, *_GRADES[grade]))
    return drafts
