"""`honka scan` and `honka worker`."""

import signal
import sys
from contextlib import suppress
from pathlib import Path
from typing import TYPE_CHECKING

import click

from honka.cli.output import format_option, print_rows, with_local_times
from honka.cli.usage import CommandLineError
from honka.message import Message
from honka.progress import for_terminal, note
from honka.text.cells import printable

if TYPE_CHECKING:
    from honka.scanning.report import ScanReport

_BEST = 10


@click.command(
    epilog="""\b
Examples:
  honka scan
  honka scan shinkokin --in kokin --in gosen --in shui
  honka scan --top 10 --min-score 0.05 --report tonight.html
  honka scan --jobs 0        # leave the work to `honka worker`"""
)
@click.argument("borrowers", nargs=-1, metavar="[CORPUS]...")
@click.option(
    "--in", "within", multiple=True, metavar="CORPUS", help="Seek sources only here. May be repeated."
)
@click.option("--top", type=int, help="Sources to keep for each poem.  [default: as last time, at first 5]")
@click.option(
    "--min-score", type=float, help="Least probability to keep.  [default: as last time, at first 0.01]"
)
@click.option("--jobs", "-j", type=int, help="Processes to use on this machine.  [default: one a core]")
@click.option("--batch-size", type=int, default=600, show_default=True, help="Texts stored at a time.")
@click.option(
    "--report",
    type=click.Path(path_type=Path),
    metavar="FILE.html",
    help="Where to write the report.  [default: in HONKA_HOME/reports]",
)
@click.option("--list", "listing", is_flag=True, help="Do not scan, but list the scans so far.")
@click.option("--show", type=int, metavar="N", help="Do not scan, but report on scan N again.")
@click.option("--forget", is_flag=True, help="Do not scan, but drop the pairs kept for these corpora.")
@format_option
def scan(
    borrowers: tuple[str, ...],
    within: tuple[str, ...],
    top: int | None,
    min_score: float | None,
    jobs: int | None,
    batch_size: int,
    report: Path | None,
    listing: bool,
    show: int | None,
    forget: bool,
    output_format: str,
) -> None:
    """Find and store borrowings and quotations, in each CORPUS or in all that is loaded.

    Only what is new since the last scan is done, and an interrupted scan resumes. Each choice of corpora
    keeps its own pairs and settings, and a scan of everything keeps them all up to date.
    """
    from honka.api import scan as api

    if listing + forget + (show is not None) > 1:
        raise CommandLineError("cli.one_scan_action")
    if listing:
        _list_scans(output_format)
    elif forget:
        api.forget_comparison(borrowers, within=within)
        note(Message("cli_notes.pairs_dropped"))
    elif show is not None:
        _print_report(api.scan_report(show, report), output_format)
    else:
        found = api.scan(
            borrowers,
            within=within,
            top=top,
            min_score=min_score,
            jobs=jobs,
            report=report,
            batch_size=batch_size,
        )
        _print_report(found, output_format)


@click.command(
    epilog="""\b
Examples:
  HONKA_DATABASE_URL=postgresql://honka@db.example.org/honka honka worker
  honka worker --jobs 4"""
)
@click.option("--jobs", "-j", type=int, help="Processes to use.  [default: one a core]")
def worker(jobs: int | None) -> None:
    """Lend this machine's cores to any `honka scan` on the same database, until stopped."""
    from honka.api import scan as api

    signal.signal(signal.SIGTERM, lambda *_: sys.exit(0))
    with suppress(KeyboardInterrupt):
        api.worker(jobs)


def _list_scans(output_format: str) -> None:
    from honka.api import scan as api

    rows = map(with_local_times, api.scans())
    print_rows(rows, output_format, ("number", "started_at", "finished_at", "poems", "passages"))
    for each in api.comparisons():
        words = ["honka scan", *each.borrowers, *(f"--in {corpus}" for corpus in each.sources)]
        words += [f"--top {each.top}", f"--min-score {each.min_score:g}"]
        note(Message("cli_notes.kept_up_to_date", command=" ".join(words)))


def _print_report(report: "ScanReport", output_format: str) -> None:
    from honka.cli.pair_output import show_pairs

    if output_format != "table":
        print_rows([report.as_dict()], output_format)
        return
    print("\n".join(map(for_terminal, report.summary())))
    for kind, heading in (
        ("borrowing", Message("cli_notes.best_borrowings")),
        ("quotation", Message("cli_notes.best_quotations")),
    ):
        if kind in report.best:
            print(f"\n{for_terminal(heading)}\n")
            show_pairs(report.best[kind][:_BEST])
    if report.new and report.scan:
        print(for_terminal(Message("cli_notes.more_of_scan", number=report.scan.number)))
        relations = ("variant", "exchange", "similar", "reversed")
        if options := [f"--relation {name}" for name in relations if name in report.new]:
            print(for_terminal(Message("cli_notes.add_relation", options=options)))
    if report.path:
        print(for_terminal(Message("cli_notes.report", path=printable(str(report.path)))))
