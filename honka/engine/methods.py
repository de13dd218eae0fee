"""The ways to rank that `--method` can name."""

from functools import partial

from honka.engine.search import Method
from honka.errors import HonkaError

DEFAULT = "honka"
METHODS = (DEFAULT, "tfidf", "bm25", "nearest", "logistic", "svm", "lightgbm", "mlp", "blend")


def method_name(typed: str) -> str:
    name = typed.lower().replace("-", "")
    if name not in METHODS:
        raise HonkaError("search.unknown_method", method=typed, choices=METHODS)
    return name


def load_method(typed: str) -> Method | None:
    """None for the default, which needs no SciPy."""
    name = method_name(typed)
    if name == DEFAULT:
        return None

    from honka.engine.baselines.exhaustive import rank_all

    return partial(rank_all, name)
