"""The names of the relations, and which relation each verdict states."""

import unicodedata

from honka.engine.results import RELATIONS
from honka.errors import HonkaError
from honka.reviewing.verdicts import VERDICT_NAMES

RELATION_OF = {
    "honka": "honka",
    "related": "similar",
    "rejected": "none",
    "variant": "variant",
    "exchange": "exchange",
}
"""The same as relation_of in SQL. The verdict unsure states none."""
ALL = "all"
APART = ("variant", "exchange", "reversed")
"""Relations that never count as a borrowing, whatever the score."""

_NAMES = {
    **{name: RELATION_OF[verdict] for name, verdict in VERDICT_NAMES.items() if verdict in RELATION_OF},
    **{name: name for name in (*RELATIONS, ALL)},
    **{"逆": "reversed", "逆方向": "reversed", "無関係": "none", "なし": "none"},
    **{"すべて": ALL, "全て": ALL},
}


def relation_named(typed: str) -> str:
    """One of RELATIONS, or ALL."""
    name = unicodedata.normalize("NFKC", typed).strip().lower()
    if name not in _NAMES:
        raise HonkaError("pairs.unknown_relation", typed=typed[:40], choices=(*RELATIONS, ALL))
    return _NAMES[name]
