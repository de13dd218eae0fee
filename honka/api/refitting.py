"""Fitting a user's model again once an upgrade or another encoder has outdated it."""

import threading

from honka.engine.methods import DEFAULT, fitted_for
from honka.errors import HonkaError
from honka.message import Message
from honka.progress import note
from honka.schema.statements import Connection, statements_beside

_SQL = statements_beside(__file__)
# So that a server's threads do not all fit it. Processes may, and each stores the same weights.
_refitting = threading.Lock()


def may_store_models(db: Connection) -> bool:
    return bool(db.execute(_SQL["may_write"]).rowcount)


def refit_outdated(db: Connection, method: str) -> None:
    """For this method, and for the ranker that stands in for it. A failure leaves searches working."""
    if _due(db, method):
        with _refitting:
            for name, attempt in _due(db, method).items():
                _refit(db, name, attempt)


def _due(db: Connection, method: str) -> dict[str, str]:
    """The methods to refit, each with a name for the attempt. One that failed waits for the next load."""
    due = {}
    for name, was_for, failed_for, revision in db.execute(_SQL["stored"], [method, DEFAULT]).fetchall():
        wanted = fitted_for(db, name)
        attempt = f"{wanted} at load {revision}"
        if was_for != wanted and failed_for != attempt and may_store_models(db):
            due[name] = attempt
    return due


def _refit(db: Connection, method: str, attempt: str) -> None:
    from honka.training.rankers.stored import refit

    note(Message("models.refitting", method=method))
    try:
        fitted = refit(db, method)
    except Exception as error:  # Whatever a later release makes of old labels, the search must go on.
        db.execute(_SQL["failed"], [attempt, method])
        note(Message("models.refit_failed", fault=error if isinstance(error, HonkaError) else repr(error)))
    else:
        note(Message("models.refitted", used=fitted.used, queries=fitted.queries))
