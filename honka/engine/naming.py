"""The poets and the anthologies that a passage names, as in 貫之が歌 or 新古今には."""

import re
from collections.abc import Sequence
from dataclasses import replace

from honka.engine.index.passage import Passage
from honka.ingest.poets.poet import person_number
from honka.schema.statements import Connection, statements_beside
from honka.text.script.kana import KANJI
from honka.text.script.normalise import fold

_SQL = statements_beside(__file__)
_KANJI_RUN = re.compile(f"[{KANJI}]{{2,}}")
_LONGEST_NAME = 8


def with_names(db: Connection, passages: Sequence[Passage]) -> list[Passage]:
    runs = [["".join(map(fold, run)) for run in _KANJI_RUN.findall(each.reading.text)] for each in passages]
    wanted = {name for own in runs for run in set(own) for name in _stretches(run)}
    known = {
        name: (poet, corpus) for name, poet, corpus in db.execute(_SQL["named"], {"names": list(wanted)})
    }
    # Longest first, so that 新古今 does not name the 古今 too.
    pattern = re.compile("|".join(sorted(known, key=len, reverse=True)) or "(?!)")
    named = [[known[name] for name in pattern.findall(" ".join(own))] for own in runs]
    return [
        replace(
            passage,
            poets=frozenset(person_number(poet) for poet, _ in found if poet),
            corpora=frozenset(corpus for _, corpus in found if corpus),
        )
        for passage, found in zip(passages, named, strict=True)
    ]


def _stretches(run: str) -> set[str]:
    return {run[at : at + size] for size in range(2, _LONGEST_NAME + 1) for at in range(len(run) - size + 1)}
