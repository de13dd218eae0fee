"""The weights that training starts from and is drawn back to, in negative log probability."""

import tomllib
from pathlib import Path

from honka.text.reader.haiku.entry import CLASSES

_MAY_PRECEDE_VOICING = (
    "和語",
    "漢語",
    "漢字",
    "外来語",
    "混種語",
    "地名",
    "連濁",
    "動詞連用",
    "接頭和",
    "形容詞語幹",
)
_NOUNS = ("和語", "漢字", "連濁", "接頭和", "接頭漢", "接尾和", "接尾漢", "数詞")
_AFTER_EUPHONY = ("助詞て", "助詞で", "助詞", "助動詞た", "助動詞たり", "助動詞だ", "助動詞")
_ENDS_A_PHRASE = ("助詞", "動詞終止", "動詞連体", "形容詞終止", "形容詞連体", "連体詞", "端")


def priors() -> dict[str, float]:
    weights = {
        f"> {name}": 9.0 if name == "助詞" else 12.0
        for name in CLASSES
        if name.startswith(("助詞", "助動詞"))
    }
    weights |= {f"{name} > 連濁": 25.0 for name in CLASSES if name not in _MAY_PRECEDE_VOICING}
    weights |= {f"{name} > 連濁": 0.0 for name in _MAY_PRECEDE_VOICING}
    for suffix in ("接尾和", "接尾漢"):
        weights |= {f"{name} > {suffix}": 4.0 for name in CLASSES if name.startswith(_ENDS_A_PHRASE)}
    # Two nouns in one line are a compound, which is better read as the dictionary has it, if it does.
    weights |= {f"{first} + {second}": 2.5 for first in _NOUNS for second in _NOUNS}
    weights |= {f"動詞音便 > {name}": 6.0 for name in CLASSES if name not in _AFTER_EUPHONY}
    weights |= {f"{name} > 端": 6.0 for name in ("接頭和", "接頭漢", "動詞未然", "動詞音便")}
    groups = tomllib.loads(Path(__file__).with_suffix(".toml").read_text(encoding="utf-8"))
    return weights | {name: weight for group in groups.values() for name, weight in group.items()}
