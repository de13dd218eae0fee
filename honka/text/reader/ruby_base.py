"""Where a ruby starts. Markup gives it the last run of kanji, but 天の川（あまのがは） reads more."""

from honka.text.lexicon.align import loose_key
from honka.text.lexicon.dictionary import readings_of
from honka.text.script.kana import is_kana
from honka.text.script.markup import Ruby
from honka.text.script.normalise import Script


def widened(script: Script) -> list[Ruby]:
    """Each ruby, over as much of the text before it as its first kana read."""
    found: list[Ruby] = []
    for start, end, kana in script.ruby:
        sounds, earliest = loose_key(kana), max(found[-1].end if found else 0, start - len(kana) + 1)
        if start > earliest and is_kana(script.chars[start - 1]) and not _opens(script.chars[start], sounds):
            heads = (at for at in range(earliest, start - 1) if not is_kana(script.chars[at]))
            start = next((at for at in heads if _opens(script.chars[at : start + 1], sounds)), start)
        found.append(Ruby(start, end, kana))
    return found


def _opens(chars: str, sounds: str) -> bool:
    """Whether the sounds begin with a reading of these characters."""
    if not chars:
        return True
    readings = (chars[0],) if is_kana(chars[0]) else readings_of(chars[0])
    return any(
        sounds.startswith(reading) and _opens(chars[1:], sounds[len(reading) :])
        for reading in set(map(loose_key, readings))
    )
