"""The `honka` command: its list of subcommands, and how a failure ends."""

import atexit
import gc
import io
import sys
from pkgutil import resolve_name
from typing import Any, cast

import click

from honka import __version__
from honka.errors import HonkaError
from honka.memory import collect_garbage_seldom
from honka.progress import for_terminal

COMMANDS = {
    "borrowed": "honka.cli.borrowed:borrowed",
    "borrowers": "honka.cli.search:borrowers",
    "compare": "honka.cli.compare:compare",
    "corpora": "honka.cli.corpora:corpora",
    "db": "honka.cli.database:db",
    "encoder": "honka.cli.encoders:encoder",
    "evaluate": "honka.cli.evaluate:evaluate",
    "export": "honka.cli.export:export",
    "fetch": "honka.cli.corpora:fetch",
    "grep": "honka.cli.concordance:grep",
    "haiku": "honka.cli.haiku:haiku",
    "ingest": "honka.cli.ingest:ingest",
    "map": "honka.cli.heat_map:heat_map",
    "network": "honka.cli.export:network",
    "outside": "honka.cli.outside:outside",
    "pairs": "honka.cli.pairs:pairs",
    "poets": "honka.cli.poets:poets",
    "quotes": "honka.cli.quotes:quotes",
    "read": "honka.cli.reading:read",
    "remove": "honka.cli.corpora:remove",
    "review": "honka.cli.review:review",
    "scan": "honka.cli.scan:scan",
    "search": "honka.cli.search:search",
    "serve": "honka.cli.serve:serve",
    "show": "honka.cli.show:show",
    "similar": "honka.cli.similar:similar",
    "sql": "honka.cli.sql:sql",
    "train": "honka.cli.train:train",
    "words": "honka.cli.words:words",
    "worker": "honka.cli.scan:worker",
}


class Commands(click.Group):
    """Imports only the subcommand that runs, and turns a failure into one message."""

    def list_commands(self, ctx: click.Context) -> list[str]:
        return sorted(COMMANDS)

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        return cast(click.Command, resolve_name(COMMANDS[cmd_name])) if cmd_name in COMMANDS else None

    def invoke(self, ctx: click.Context) -> Any:
        try:
            return super().invoke(ctx)
        except BrokenPipeError:
            raise  # click ends quietly on a closed pipe
        except HonkaError as error:
            raise click.ClickException(for_terminal(error)) from error
        except OSError as error:
            place = f": {error.filename}" if error.filename else ""
            failure = HonkaError("general.system", reason=f"{error.strerror or error}{place}")
            raise click.ClickException(for_terminal(failure)) from error


@click.group(
    cls=Commands,
    context_settings={"help_option_names": ["-h", "--help"], "max_content_width": 110},
    epilog="""\b
Examples:
  honka search "九重のにほひなりせばさくらばな春知りそむるかひやあらまし"
  honka borrowers 古今49
  honka ingest poems.xlsx --corpus mine --year 1250""",
)
@click.version_option(__version__)
def honka() -> None:
    """Find the older poem that a waka borrows from, and much else."""


def main() -> None:
    collect_garbage_seldom()
    atexit.register(gc.freeze)  # A last collection would only delay the exit.
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            # Cron and Windows pipes default to encodings that hold no Japanese.
            stream.reconfigure(encoding="utf-8", errors="replace")
    # On Windows click expands *, ~ and %% in every argument, which would change a pattern or a query.
    honka(prog_name="honka", windows_expand_args=sys.argv[1:2] == ["ingest"])
