"""How a text is written: with or without voicing marks, in historical or modern kana."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, replace

from honka.text.lexicon.entry import LexiconEntry
from honka.text.lexicon.grammar import NOUN
from honka.text.lexicon.spelling import Difference
from honka.text.metre import NEVER
from honka.text.script.kana import unvoiced
from honka.text.script.normalise import Script

_VOICEABLE = re.compile("[か-ぢつ-どは-ぽ]")
_UNMARKED_IN_MARKED_TEXT = 4.0


@dataclass(frozen=True, slots=True)
class Orthography:
    """What each kind of `Difference` costs in this text."""

    unmarked: float
    modern: float = 2.5
    merged: float = 1.0
    historical: float = 0.0

    @classmethod
    def of(cls, script: Script) -> "Orthography":
        if script.romanised:
            orthography = cls(unmarked=7.0, modern=0.5, merged=0.0)
        else:
            voiceable = "".join(_VOICEABLE.findall(script.chars))
            marks = sum(map(str.__ne__, voiceable, unvoiced(voiceable)))
            # The more kana there are without a mark, the likelier it is that the writer uses none.
            unmarked = 1.5 if marks else max(0.2, 3.0 - 0.3 * len(voiceable))
            orthography = cls(_UNMARKED_IN_MARKED_TEXT if marks * 15 > len(voiceable) else unmarked)
        return (
            replace(orthography, modern=NEVER)
            if "ゐ" in script.chars or "ゑ" in script.chars
            else orthography
        )

    def revised_for(self, words: Sequence[LexiconEntry]) -> "Orthography":
        """Settle on modern or historical kana, if a first reading took any word for modern."""
        modern = sum(word.difference.modern for word in words)
        # A noun such as あさひ is spelt alike in both, so it is weaker evidence.
        historical = sum(0.6 if word.pos == NOUN else 1 for word in words if word.difference.historical)
        if not modern:
            merged = (
                not historical and not self.restores_marks and any(word.difference.merged for word in words)
            )
            return replace(self, merged=0.0) if merged else self
        if modern <= historical:
            return replace(self, modern=NEVER)
        return replace(self, modern=0.0, merged=0.0, historical=1.0)

    def cost(self, differs: Difference) -> float:
        cost = differs.unmarked * self.unmarked + differs.merged * self.merged
        if differs.irregular:
            return self.unmarked + 1.0 if self.restores_marks else NEVER
        return cost + differs.modern * self.modern + differs.historical * self.historical

    @property
    def restores_marks(self) -> bool:
        return self.unmarked < _UNMARKED_IN_MARKED_TEXT

    @property
    def by_sound(self) -> bool:
        """Whether the text is modern or romanised, so that い, え and お may stand for ゐ, ゑ and を."""
        return not self.merged
