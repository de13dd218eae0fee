"""The ways to rank that `--method` can name."""

from honka.engine.search import Method
from honka.schema.statements import Connection

DEFAULT = "honka"


def load_method(db: Connection, name: str) -> Method | None:
    return None
