"""The paper's five classifiers, with the settings of its appendix A. A fitted one is plain arrays."""

from collections import deque
from collections.abc import Callable
from functools import partial
from typing import NamedTuple

import numpy as np
from scipy.spatial.distance import cdist
from scipy.special import expit

from honka.engine.baselines import mlp
from honka.engine.index.window import Column
from honka.errors import requires_extra
from honka.model_files import Arrays

_FIRST_LAYER = ("logistic", "svm", "lightgbm", "mlp")
_FIRST_LAYER_SHARE = 0.6


class Settings(NamedTuple):
    """Of the MLP, alone or in the blend."""

    learning_rate: float = mlp.LEARNING_RATE
    epochs: int = mlp.EPOCHS


Predict = Callable[[Column], Column]
"""Log odds, since probabilities near 1 would round to ties."""


class Classifier(NamedTuple):
    fit: Callable[[Column, Column, Settings], Arrays]
    load: Callable[[Arrays], Predict]


def _fit_logistic(features: Column, labels: Column, settings: Settings) -> Arrays:
    with requires_extra("train"):
        from sklearn.linear_model import LogisticRegression

    model = LogisticRegression(max_iter=1000, tol=1e-4).fit(features, labels)
    return {"weights": model.coef_[0], "bias": model.intercept_}


def _load_logistic(model: Arrays) -> Predict:
    return lambda features: features @ model["weights"] + model["bias"]


def _fit_svm(features: Column, labels: Column, settings: Settings) -> Arrays:
    with requires_extra("train"):
        from sklearn.calibration import CalibratedClassifierCV
        from sklearn.svm import SVC

    gamma = 1 / (features.shape[1] * float(features.var()))  # scikit-learn's "scale"
    [fitted] = (
        CalibratedClassifierCV(SVC(C=1.0, gamma=gamma), ensemble=False)
        .fit(features, labels)
        .calibrated_classifiers_
    )
    machine, [platt] = fitted.estimator, fitted.calibrators
    return {
        "support": machine.support_vectors_,
        "gamma": np.array([gamma]),
        "weights": -platt.a_ * machine.dual_coef_[0],
        "bias": -platt.a_ * machine.intercept_ - platt.b_,
    }


def _load_svm(model: Arrays) -> Predict:
    linear = _load_logistic(model)
    return lambda features: linear(np.exp(-model["gamma"] * cdist(features, model["support"], "sqeuclidean")))


def _fit_lightgbm(features: Column, labels: Column, settings: Settings) -> Arrays:
    with requires_extra("train"):
        import lightgbm

    parameters = {"objective": "binary", "metric": "binary_error", "verbose": -1, "num_threads": 1}
    booster = lightgbm.train(parameters, lightgbm.Dataset(features, labels), num_boost_round=100)
    return {"trees": np.frombuffer(booster.model_to_string().encode(), np.uint8)}


def _load_lightgbm(model: Arrays) -> Predict:
    with requires_extra("train"):
        import lightgbm

    return partial(lightgbm.Booster(model_str=model["trees"].tobytes().decode()).predict, raw_score=True)


def _fit_mlp(features: Column, labels: Column, settings: Settings) -> Arrays:
    return deque(mlp.train(features, labels, *settings), maxlen=1)[0]


def _load_mlp(model: Arrays) -> Predict:
    return partial(mlp.log_odds, model)


def _fit_blend(features: Column, labels: Column, settings: Settings) -> Arrays:
    with requires_extra("train"):
        from sklearn.model_selection import train_test_split

    first, rest, first_labels, rest_labels = train_test_split(
        features, labels, train_size=_FIRST_LAYER_SHARE, stratify=labels, random_state=0
    )
    model = {
        f"{name}.{part}": array
        for name in _FIRST_LAYER
        for part, array in CLASSIFIERS[name].fit(first, first_labels, settings).items()
    }
    return model | _fit_logistic(_first_layer(model)(rest), rest_labels, settings)


def _first_layer(model: Arrays) -> Predict:
    members = [
        CLASSIFIERS[name].load(
            {
                key.removeprefix(f"{name}."): array
                for key, array in model.items()
                if key.startswith(f"{name}.")
            }
        )
        for name in _FIRST_LAYER
    ]
    return lambda features: np.transpose([expit(member(features)) for member in members])


def _load_blend(model: Arrays) -> Predict:
    first, second = _first_layer(model), _load_logistic(model)
    return lambda features: second(first(features))


CLASSIFIERS = {
    "logistic": Classifier(_fit_logistic, _load_logistic),
    "svm": Classifier(_fit_svm, _load_svm),
    "lightgbm": Classifier(_fit_lightgbm, _load_lightgbm),
    "mlp": Classifier(_fit_mlp, _load_mlp),
    "blend": Classifier(_fit_blend, _load_blend),
}
