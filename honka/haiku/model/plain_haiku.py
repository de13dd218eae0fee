"""Model-written haiku in a plain style, which the shipped models learn from beside the corpus."""

from functools import cache

from honka.haiku.check import Checker
from honka.haiku.model.examples import TrainingPoem, example_of
from honka.haiku.model.kinds import DATA
from honka.text.word_lists import rows_of


@cache
def plain_haiku() -> list[str]:
    return [text for [text] in rows_of(DATA / "plain_haiku.tsv")]


def plain_examples(checker: Checker) -> list[TrainingPoem]:
    return list(filter(None, (example_of(checker.read(text), checker.saijiki) for text in plain_haiku())))
