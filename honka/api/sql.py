"""SQL on honka's database."""

from honka.api.session import with_words
from honka.schema import console
from honka.schema.console import Parameters, Rows


def sql(statement: str, parameters: Parameters = None, *, write: bool = False) -> Rows:
    """Run a query and give its rows as dicts, which `pandas.DataFrame` takes as they are.

    `parameters` fill in `%s` or `%(name)s`. With `write`, any statement is allowed, and several
    run as one transaction.
    """
    with with_words():
        return console.run(statement, parameters, write=write)


def open_psql(*, write: bool = False) -> int:
    """Run psql on this terminal, and give its exit status."""
    with with_words():
        return console.open_psql(write=write)
