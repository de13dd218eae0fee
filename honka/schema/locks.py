"""The lock that lets one transaction at a time change corpora and their indexes."""

from honka.schema.statements import Connection


def lock_for_loading(db: Connection) -> None:
    """Wait for any other load, and keep others out until this transaction ends."""
    db.execute("SELECT pg_advisory_xact_lock(hashtext('honka.load'))")
