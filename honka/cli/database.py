"""`honka db`."""

from dataclasses import asdict
from pathlib import Path

import click

import honka
from honka.cli.output import format_option, print_rows
from honka.message import Message
from honka.progress import note


@click.group(
    epilog="""\b
Examples:
  honka db status
  psql "$(honka db url --read-only)"
  honka db dump lab.dump"""
)
def db() -> None:
    """Look after the database.

    It is the one that HONKA_DATABASE_URL names, or else the embedded one under HONKA_HOME.
    """


@db.command(epilog="\b\nExamples:\n  honka db start")
def start() -> None:
    """Install, start and migrate the database. Any other command does so too."""
    note(Message("cli_notes.running", url=honka.start_database().url))


@db.command(epilog="\b\nExamples:\n  honka db stop")
def stop() -> None:
    """Stop the embedded server. The next command starts it again."""
    note(Message("cli_notes.stopped" if honka.stop_database() else "cli_notes.not_running"))


@db.command(epilog="\b\nExamples:\n  honka db status\n  honka db status --format jsonl")
@format_option
def status(output_format: str) -> None:
    """Say where the database is and whether it is running, without starting it."""
    facts = asdict(honka.database_status())
    if output_format != "table":
        print_rows([facts], output_format)
        return
    facts = {"server": "embedded" if facts.pop("embedded") else "outside", **facts}
    facts = {"state": "running" if facts.pop("running") else "stopped", **facts}
    for name, value in facts.items():
        if value is not None:
            shown = ("yes" if value else "no") if isinstance(value, bool) else value
            click.echo(f"{name.replace('_', ' '):<12}{shown}")


@db.command(epilog='\b\nExamples:\n  honka db url\n  psql "$(honka db url --read-only)"')
@click.option("--read-only", is_flag=True, help="Log in to the embedded server as the staff role.")
@click.option("--with-password", is_flag=True, help="Keep the password of HONKA_DATABASE_URL in it.")
def url(read_only: bool, with_password: bool) -> None:
    """Print the address for psql, R or pandas."""
    click.echo(honka.database_url(read_only=read_only, with_password=with_password))


@db.command(epilog="\b\nExamples:\n  honka db upgrade")
def upgrade() -> None:
    """Bring the tables, views and functions up to this release."""
    honka.upgrade_database()
    note(Message("cli_notes.up_to_date"))


@db.command(epilog="\b\nExamples:\n  honka db dump lab.dump\n  honka db dump nightly.dump --overwrite")
@click.argument("file", type=click.Path(path_type=Path))
@click.option("--overwrite", is_flag=True, help="Replace FILE if it exists, once the new dump is whole.")
def dump(file: Path, overwrite: bool) -> None:
    """Write everything in the database, verdicts included, to FILE."""
    honka.dump_database(file, overwrite=overwrite)
    note(Message("cli_notes.dumped", path=file))


@db.command(
    epilog="""\b
Examples:
  HONKA_DATABASE_URL=postgresql://honka@localhost/honka honka db restore lab.dump
  honka db restore nightly.dump --replace"""
)
@click.argument("file", type=click.Path(path_type=Path))
@click.option("--replace", is_flag=True, help="Discard the poems, pairs and verdicts that it holds now.")
def restore(file: Path, replace: bool) -> None:
    """Load a dump into an empty database.

    A dump is a program of SQL, so restore only those that you trust.
    """
    honka.restore_database(file, replace=replace)
    note(Message("cli_notes.restored", path=file))
