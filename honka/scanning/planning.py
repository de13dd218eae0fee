"""Working out what a scan has to do, and writing it down as batches."""

from dataclasses import dataclass, replace

from honka.engine.index.snapshot import open_snapshot
from honka.engine.rank.ranker import current_ranker
from honka.engine.rank.verse_ranker import verse_ranker
from honka.scanning import prose
from honka.scanning.changes import affected
from honka.scanning.comparison import MIN_SCORE, TOP, Comparison, current_revision, read_comparisons
from honka.schema.connection import connect
from honka.schema.locks import Lock, hold_off_loads, take
from honka.schema.statements import Connection, statements_beside

_SQL = statements_beside(__file__)
BATCH_SIZE = 600
_LAST_BATCH = 100
_KANA_PER_TEXT = 50


@dataclass(frozen=True, slots=True)
class ScanRequest:
    borrowers: list[str]
    """Empty for all corpora."""
    sources: list[str]
    top: int | None = None
    """None keeps the setting that these corpora were last scanned with."""
    min_score: float | None = None
    batch_size: int = BATCH_SIZE


@dataclass(frozen=True, slots=True)
class Plan:
    comparisons: list[Comparison]
    """The one asked for comes first."""
    scan: int | None
    """None if there is nothing to do."""
    resumed: bool = False


def plan(db: Connection, request: ScanRequest) -> Plan:
    """A request for all corpora also brings every narrower comparison up to date."""
    with open_snapshot(db):
        pass  # It may rebuild the index, which cannot be done while loads are held off.
    with db.transaction():
        take(db, Lock.SCAN)
        hold_off_loads(db)
        chosen = {"borrowers": request.borrowers, "sources": request.sources}
        db.execute(_SQL["add_comparison"], chosen | {"top": TOP, "min_score": MIN_SCORE})
        stored = read_comparisons(db, lock="FOR NO KEY UPDATE")
        [asked] = [c for c in stored if (c.borrowers, c.sources) == (request.borrowers, request.sources)]
        min_score = asked.min_score if request.min_score is None else request.min_score
        wanted = [(asked, replace(asked, top=request.top or asked.top, min_score=min_score))]
        if not request.borrowers and not request.sources:
            wanted += [(other, other) for other in stored if other is not asked]

        revision = current_revision(db)
        comparisons, due = [], {"waka": 0, "haiku": 0, "prose": 0}
        for old, new in wanted:
            comparisons.append(
                replace(new, model=current_ranker(db).version, prose_model=prose.version(db, new))
            )
            for form, entries in _due(db, old, comparisons[-1], revision).items():
                _add_batches(db, old.pk, form, entries, request.batch_size)
                due[form] += len(entries)
        return _numbered(db, comparisons, revision, due)


def _due(db: Connection, old: Comparison, new: Comparison, revision: int) -> dict[str, list[int]]:
    """The texts to scan, by form, leaving out those that already wait in a batch."""
    [(since,)] = db.execute("SELECT revision FROM comparison WHERE pk = %s", [old.pk])
    values = {name: getattr(new, name) for name in Comparison.__slots__}
    values |= {"revision": revision, "verse_model": verse_ranker().version}
    if old == new and since == revision and not db.execute(_SQL["verse_due"], values, prepare=False).rowcount:
        return {}
    db.execute(_SQL["update_comparison"], values)
    db.execute(_SQL["drop_former_borrowers"].format(scope=_SQL["scope"]), values, prepare=False)

    new_settings = (old.top, old.min_score) != (new.top, new.min_score)
    touched: set[int] = set()
    if (
        not new_settings
        and since != revision
        and (old.model == new.model or old.prose_model == new.prose_model != "")
    ):
        with connect() as reader, open_snapshot(reader) as snapshot:
            touched = affected(snapshot, new, since)
    values |= {
        "all_poems": new_settings or old.model != new.model,
        "all_prose": new_settings or old.prose_model != new.prose_model,
        "touched": list(touched),
    }
    return dict(db.execute(_SQL["due"].format(scope=_SQL["scope"]), values, prepare=False).fetchall())


def _add_batches(db: Connection, comparison: int, form: str, entries: list[int], size: int) -> None:
    """Long texts make a batch smaller, which bounds its time and memory.

    The last batches are smaller too, so that the processes finish together.
    """
    batches: list[list[int]] = []
    room = 0
    for done, (entry, kana) in enumerate(db.execute(_SQL["lengths"], [entries], prepare=False)):
        if room <= 0:
            batches.append([])
            room = min(size, max((len(entries) - done) // 4, _LAST_BATCH)) * _KANA_PER_TEXT
        batches[-1].append(entry)
        room -= max(kana, _KANA_PER_TEXT)
    rows = [(comparison, form, batch) for batch in batches]
    db.cursor().executemany("INSERT INTO scan_batch (comparison, form, entries) VALUES (%s, %s, %s)", rows)


def _numbered(db: Connection, comparisons: list[Comparison], revision: int, due: dict[str, int]) -> Plan:
    """Work joins the latest scan if that has not finished, and otherwise opens a new one."""
    pks = [comparison.pk for comparison in comparisons]
    [(last, unfinished, waiting)] = db.execute(_SQL["standing"], [pks])
    if not unfinished and not waiting:
        return Plan(comparisons, None)
    number = last if unfinished else last + 1
    db.execute(_SQL["open_scan"], {"number": number, "revision": revision, **due})
    return Plan(comparisons, number, unfinished)
