"""The ways to rank that `--method` can name."""

from functools import partial
from importlib.util import find_spec

from honka.encoders.store import recorded_encoder
from honka.engine.own_models import RANKER, trained
from honka.engine.rank.ranker import shipped_ranker
from honka.engine.search import Method
from honka.errors import HonkaError
from honka.schema.statements import Connection

DEFAULT = RANKER
_NEEDING_NO_TRAINING = (DEFAULT, "tfidf", "bm25", "nearest")
METHODS = (*_NEEDING_NO_TRAINING, "logistic", "svm", "lightgbm", "mlp", "blend")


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


def usable_methods(db: Connection) -> list[str]:
    """Those that answer now. A classifier must have been trained, and two of them need LightGBM."""
    own = trained(db, METHODS[len(_NEEDING_NO_TRAINING) :], partial(fitted_for, db))
    return [
        name
        for name in METHODS
        if name in _NEEDING_NO_TRAINING
        or (name in own and (name not in ("lightgbm", "blend") or find_spec("lightgbm")))
    ]


def load_method(typed: str) -> Method | None:
    """None for the default, which needs no SciPy."""
    name = method_name(typed)
    if name == DEFAULT:
        return None

    from honka.engine.baselines.exhaustive import rank_all

    return partial(rank_all, name)
