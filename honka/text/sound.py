"""Keys under which two spellings of one haiku come out the same. `60_haiku.sql` computes them too."""

import re

from honka.text.script.kana import key_of

_MERGED = str.maketrans("ぢづ", "じず")
_MEDIAL = str.maketrans("はひふへほ", "わいうえお")
_LONG = (
    {a + "う": o + "う" for a, o in zip("あかさたなまやらわ", "おこそとのもよろお", strict=True)}
    | {e + "う": i + "よう" for e, i in zip("けせてねめれ", "きしちにみり", strict=True)}
    | {i + "う": i + "ゆう" for i in "きしちにみり"}
    | {"えう": "よう"}
)
_LONG_VOWEL = re.compile("|".join(_LONG))


def sound_key(kana: str) -> str:
    """The kana key with the modern sound changes made, so that けふ is きょう and かはづ is かわず.

    It ignores where words end, and so treats historical and modern spelling alike.
    """
    key = key_of(kana.translate(_MERGED)).translate(_MEDIAL).replace("くわ", "か")
    return _LONG_VOWEL.sub(lambda long: _LONG[long[0]], key)
