"""One way to read a few characters."""

from dataclasses import dataclass

from honka.text.lexicon.grammar import Context
from honka.text.lexicon.spelling import SAME, Difference


@dataclass(slots=True, eq=False)
class LexiconEntry:
    kana: str
    pos: str
    lemma: str
    word: str
    word_class: str
    context: Context
    """What is likely to follow it."""
    rarity: float
    """The cost of this word among its class."""
    opening: float
    """The cost of this word at the head of a line."""
    cost: float
    """The cost of this spelling of the word."""
    morae: int
    vowels: int
    """1 if it opens with a bare vowel, 2 if it holds one further in. These excuse a long line."""
    difference: Difference = SAME
    """How the kana as typed differ from its usual spelling."""
    modern: str = ""
    known: bool = True
    chinese: bool = False
    learnt: bool = False
    """Its spelling was counted in a corpus."""
    from_ruby: bool = False
    """Its reading was given as ruby, and not guessed."""
