"""A command that was called wrongly."""

import click

from honka.message import Message
from honka.progress import for_terminal


class CommandLineError(click.UsageError):
    """Takes a code, as `HonkaError` does. click prints it under the command's usage, with status 2."""

    def __init__(self, code: str, /, **params: object) -> None:
        super().__init__(for_terminal(Message(code, **params)))
