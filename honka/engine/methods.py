"""The ways to rank that `--method` can name."""

from functools import partial

from honka.encoders.store import recorded_encoder
from honka.engine.own_models import RANKER
from honka.engine.rank.ranker import shipped_ranker
from honka.engine.search import Method
from honka.errors import HonkaError
from honka.schema.statements import Connection

DEFAULT = RANKER
METHODS = (DEFAULT, "tfidf", "bm25", "nearest", "logistic", "svm", "lightgbm", "mlp", "blend")


def method_name(typed: str) -> str:
    name = typed.lower().replace("-", "")
    if name not in METHODS:
        raise HonkaError("search.unknown_method", method=typed, choices=METHODS)
    return name


def fitted_for(db: Connection, method: str) -> str:
    """The version of what a user's model for this method depends on.

    The shipped ranker is rebuilt whenever the features or the index change, so its version covers them too.
    """
    return shipped_ranker().version if method == DEFAULT else recorded_encoder(db)[1] or ""


def load_method(typed: str) -> Method | None:
    """None for the default, which needs no SciPy."""
    name = method_name(typed)
    if name == DEFAULT:
        return None

    from honka.engine.baselines.exhaustive import rank_all

    return partial(rank_all, name)
