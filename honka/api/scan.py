"""Scanning whole corpora for pairs."""

import os
from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path

from honka import settings
from honka.api.refitting import refit_outdated
from honka.api.session import session
from honka.arguments import as_list, check_min_score
from honka.engine.index.snapshot import open_snapshot
from honka.engine.methods import DEFAULT
from honka.engine.rank.ranker import current_ranker
from honka.engine.search import searchable
from honka.errors import HonkaError, NotFoundError
from honka.message import Message
from honka.processes import cores
from honka.progress import note
from honka.scanning.comparison import MAX_TOP, Comparison, read_comparisons
from honka.scanning.planning import BATCH_SIZE, ScanRequest, plan
from honka.scanning.report import Scan, ScanReport, all_scans, report_of, write_html
from honka.scanning.running import run_batches
from honka.schema.poem import resolve_corpora
from honka.schema.statements import Connection

MAX_JOBS = 256
MAX_BATCH_SIZE = 2000


def scan(
    borrowers: str | Sequence[str] = (),
    *,
    within: str | Sequence[str] = (),
    top: int | None = None,
    min_score: float | None = None,
    jobs: int | None = None,
    report: str | Path | None = None,
    batch_size: int = BATCH_SIZE,
) -> ScanReport:
    """Find and store the sources, `within` some corpora, of the texts in the `borrowers`. By default, all.

    Only what is new is done. `top` and `min_score` stay as they were last given for the same corpora, and
    begin as 5 and 0.01. `jobs` is the number of processes: by default one a core, and 0 leaves the work to
    `honka worker`. The HTML report goes to `report`, or else to HONKA_HOME/reports.
    """
    _check_range(Message("scan.top"), "--top", top, 1, MAX_TOP)
    check_min_score(min_score)
    _check_range(Message("scan.jobs"), "--jobs", jobs, 0, MAX_JOBS)
    _check_range(Message("scan.batch_size"), "--batch-size", batch_size, 1, MAX_BATCH_SIZE)
    path = _report_path(report)
    with session() as db:
        refit_outdated(db, DEFAULT)
        for message in current_ranker(db).notes:
            note(message)
        planned = plan(db, ScanRequest(*_corpora(db, borrowers, within), top, min_score, batch_size))
        if planned.scan is None:
            return write_html(ScanReport(), path) if path else ScanReport()
        run_batches(db, [each.pk for each in planned.comparisons], cores() if jobs is None else jobs)
        found = replace(
            report_of(db, planned.scan), comparison=planned.comparisons[0], resumed=planned.resumed
        )
        if path is None:
            path = settings.home() / "reports" / f"scan-{planned.scan:04}.html"
            path.parent.mkdir(parents=True, exist_ok=True)
        # The scan stays open until its report is safe, so that a crash cannot lose the news.
        found = write_html(found, path)
        db.execute("UPDATE scan SET finished_at = now() WHERE number = %s", [planned.scan])
        return replace(found, scan=all_scans(db)[planned.scan - 1])


def scans() -> list[Scan]:
    """Every scan that had work to do, oldest first."""
    with session() as db:
        return all_scans(db)


def scan_report(number: int, report: str | Path | None = None) -> ScanReport:
    """What an earlier scan was the first to find, as it stands now. `report` names an HTML file to write."""
    path = _report_path(report)
    with session() as db:
        found = report_of(db, number)
    return write_html(found, path) if path else found


def comparisons() -> list[Comparison]:
    """The choices of corpora that have been scanned, and that a scan of everything keeps up to date."""
    with session() as db:
        return read_comparisons(db)


def forget_comparison(borrowers: str | Sequence[str] = (), *, within: str | Sequence[str] = ()) -> None:
    """Drop the pairs that scans of this choice of corpora keep. Verdicts stay."""
    with session() as db:
        chosen = [_even_if_removed(db, names) for names in (borrowers, within)]
        if not db.execute("DELETE FROM comparison WHERE borrowers = %s AND sources = %s", chosen).rowcount:
            raise NotFoundError("scan.not_scanned")


def worker(jobs: int | None = None) -> None:
    """Do the batches of any scan on this database, in `jobs` processes, until interrupted."""
    from honka.scanning.workers import keep_workers

    _check_range(Message("scan.jobs"), "--jobs", jobs, 1, MAX_JOBS)
    keep_workers(jobs or cores())


def _corpora(
    db: Connection, borrowers: str | Sequence[str], within: str | Sequence[str]
) -> tuple[list[str], list[str]]:
    with open_snapshot(db) as snapshot:
        sources = searchable(snapshot, as_list(within)) or []
    later = resolve_corpora(db, borrowers)
    return sorted(later), sorted(sources)


def _even_if_removed(db: Connection, names: str | Sequence[str]) -> list[str]:
    corpora = set()
    for name in as_list(names):
        try:
            corpora.update(resolve_corpora(db, [name]))
        except NotFoundError:
            corpora.add(name)
    return sorted(corpora)


def _check_range(name: Message, option: str, value: int | None, least: int, most: int) -> None:
    if value is not None and not least <= value <= most:
        raise HonkaError(
            "general.out_of_range", name=name, option=option, least=least, most=most, value=value
        )


def _report_path(report: str | Path | None) -> Path | None:
    """Checked before the work, and never a file that is not a page, since it is overwritten each night."""
    if report is None:
        return None
    path = Path(report).expanduser()
    if path.is_dir() or path.suffix.lower() not in (".html", ".htm"):
        raise HonkaError("scan.report_not_html", path=path)
    if not (path.parent.is_dir() and os.access(path.parent, os.W_OK)):
        raise HonkaError("scan.report_folder", folder=path.parent)
    return path
