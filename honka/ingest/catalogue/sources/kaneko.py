"""Kaneko Motoomi's translations of the Kokinshū (1927): `$A|` gives a number, `$D|` its translation."""

import re

_RECORD = re.compile(r"^\$A\|(\d{6})\n(?:\$[^AD].*\n)*\$D\|(.*\S)", re.MULTILINE)


def translations(source: str) -> dict[int, str]:
    return {int(number): text for number, text in _RECORD.findall(source)}
