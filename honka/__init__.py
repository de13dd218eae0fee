"""A search engine for allusion in classical Japanese poetry.

Each name is imported on first use, so that a search never pays for training or the web server.
"""

from importlib import import_module
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from honka.api.browse import compare as compare
    from honka.api.browse import export_network as export_network
    from honka.api.browse import heat_map as heat_map
    from honka.api.browse import lineage as lineage
    from honka.api.browse import mark_quotations as mark_quotations
    from honka.api.browse import most_borrowed as most_borrowed
    from honka.api.browse import poem_details as poem_details
    from honka.api.browse import quoted_in as quoted_in
    from honka.api.browse import read_corpus as read_corpus
    from honka.api.concordance import Concordance as Concordance
    from honka.api.concordance import Occurrence as Occurrence
    from honka.api.concordance import grep as grep
    from honka.api.corpora import available as available
    from honka.api.corpora import corpora as corpora
    from honka.api.corpora import fetch as fetch
    from honka.api.corpora import remove as remove
    from honka.api.database import DatabaseStatus as DatabaseStatus
    from honka.api.database import database_status as database_status
    from honka.api.database import database_url as database_url
    from honka.api.database import dump_database as dump_database
    from honka.api.database import restore_database as restore_database
    from honka.api.database import start_database as start_database
    from honka.api.database import stop_database as stop_database
    from honka.api.database import upgrade_database as upgrade_database
    from honka.api.encoders import SimCSE as SimCSE
    from honka.api.encoders import evaluate_encoder as evaluate_encoder
    from honka.api.encoders import list_encoders as list_encoders
    from honka.api.encoders import train_encoder as train_encoder
    from honka.api.encoders import train_simcse as train_simcse
    from honka.api.encoders import use_encoder as use_encoder
    from honka.api.evaluation import evaluate as evaluate
    from honka.api.evaluation import evaluate_tale as evaluate_tale
    from honka.api.files import export_corpus as export_corpus
    from honka.api.files import ingest_files as ingest_files
    from honka.api.haiku import check_haiku as check_haiku
    from honka.api.haiku import check_haiku_entries as check_haiku_entries
    from honka.api.haiku import list_kigo as list_kigo
    from honka.api.haiku import load_saijiki as load_saijiki
    from honka.api.haiku import remove_saijiki as remove_saijiki
    from honka.api.haiku import similar_haiku as similar_haiku
    from honka.api.haiku import similar_haiku_entries as similar_haiku_entries
    from honka.api.haiku_models import generate_haiku as generate_haiku
    from honka.api.haiku_models import haiku_report as haiku_report
    from honka.api.haiku_models import train_haiku_model as train_haiku_model
    from honka.api.quotes import quotes as quotes
    from honka.api.quotes import quotes_in as quotes_in
    from honka.api.quotes import quotes_many as quotes_many
    from honka.api.reading import read as read
    from honka.api.review import count_pairs as count_pairs
    from honka.api.review import import_verdicts as import_verdicts
    from honka.api.review import iter_pairs as iter_pairs
    from honka.api.review import pair as pair
    from honka.api.review import pairs as pairs
    from honka.api.review import quotations as quotations
    from honka.api.review import review as review
    from honka.api.review import review_queue as review_queue
    from honka.api.review import undo_review as undo_review
    from honka.api.review import verdicts as verdicts
    from honka.api.scan import comparisons as comparisons
    from honka.api.scan import forget_comparison as forget_comparison
    from honka.api.scan import scan as scan
    from honka.api.scan import scan_report as scan_report
    from honka.api.scan import scans as scans
    from honka.api.scan import worker as worker
    from honka.api.search import borrowers as borrowers
    from honka.api.search import poem as poem
    from honka.api.search import search as search
    from honka.api.search import search_many as search_many
    from honka.api.similar import Neighbour as Neighbour
    from honka.api.similar import similar as similar
    from honka.api.sql import open_psql as open_psql
    from honka.api.sql import sql as sql
    from honka.api.training import reset_ranker as reset_ranker
    from honka.api.training import train_ranker as train_ranker
    from honka.engine.results import Borrowing as Borrowing
    from honka.engine.results import SearchResult as SearchResult
    from honka.errors import HonkaError as HonkaError
    from honka.haiku.check import HaikuCheck as HaikuCheck
    from honka.reviewing.listing import Selection as Selection
    from honka.reviewing.pair import Pair as Pair
    from honka.reviewing.verdicts import Verdict as Verdict
    from honka.scanning.report import ScanReport as ScanReport
    from honka.schema.poem import Poem as Poem
    from honka.text.reading import Reading as Reading

_MODULE_OF = {
    "compare": "honka.api.browse",
    "export_network": "honka.api.browse",
    "heat_map": "honka.api.browse",
    "lineage": "honka.api.browse",
    "mark_quotations": "honka.api.browse",
    "most_borrowed": "honka.api.browse",
    "poem_details": "honka.api.browse",
    "quoted_in": "honka.api.browse",
    "read_corpus": "honka.api.browse",
    "Concordance": "honka.api.concordance",
    "Occurrence": "honka.api.concordance",
    "grep": "honka.api.concordance",
    "available": "honka.api.corpora",
    "corpora": "honka.api.corpora",
    "fetch": "honka.api.corpora",
    "remove": "honka.api.corpora",
    "DatabaseStatus": "honka.api.database",
    "database_status": "honka.api.database",
    "database_url": "honka.api.database",
    "dump_database": "honka.api.database",
    "restore_database": "honka.api.database",
    "start_database": "honka.api.database",
    "stop_database": "honka.api.database",
    "upgrade_database": "honka.api.database",
    "SimCSE": "honka.api.encoders",
    "evaluate_encoder": "honka.api.encoders",
    "list_encoders": "honka.api.encoders",
    "train_encoder": "honka.api.encoders",
    "train_simcse": "honka.api.encoders",
    "use_encoder": "honka.api.encoders",
    "evaluate": "honka.api.evaluation",
    "evaluate_tale": "honka.api.evaluation",
    "export_corpus": "honka.api.files",
    "ingest_files": "honka.api.files",
    "check_haiku": "honka.api.haiku",
    "check_haiku_entries": "honka.api.haiku",
    "list_kigo": "honka.api.haiku",
    "load_saijiki": "honka.api.haiku",
    "remove_saijiki": "honka.api.haiku",
    "similar_haiku": "honka.api.haiku",
    "similar_haiku_entries": "honka.api.haiku",
    "generate_haiku": "honka.api.haiku_models",
    "haiku_report": "honka.api.haiku_models",
    "train_haiku_model": "honka.api.haiku_models",
    "quotes": "honka.api.quotes",
    "quotes_in": "honka.api.quotes",
    "quotes_many": "honka.api.quotes",
    "read": "honka.api.reading",
    "count_pairs": "honka.api.review",
    "import_verdicts": "honka.api.review",
    "iter_pairs": "honka.api.review",
    "pair": "honka.api.review",
    "pairs": "honka.api.review",
    "quotations": "honka.api.review",
    "review": "honka.api.review",
    "review_queue": "honka.api.review",
    "undo_review": "honka.api.review",
    "verdicts": "honka.api.review",
    "comparisons": "honka.api.scan",
    "forget_comparison": "honka.api.scan",
    "scan": "honka.api.scan",
    "scan_report": "honka.api.scan",
    "scans": "honka.api.scan",
    "worker": "honka.api.scan",
    "borrowers": "honka.api.search",
    "poem": "honka.api.search",
    "search": "honka.api.search",
    "search_many": "honka.api.search",
    "Neighbour": "honka.api.similar",
    "similar": "honka.api.similar",
    "open_psql": "honka.api.sql",
    "sql": "honka.api.sql",
    "reset_ranker": "honka.api.training",
    "train_ranker": "honka.api.training",
    "Borrowing": "honka.engine.results",
    "SearchResult": "honka.engine.results",
    "Selection": "honka.reviewing.listing",
    "Pair": "honka.reviewing.pair",
    "Verdict": "honka.reviewing.verdicts",
    "ScanReport": "honka.scanning.report",
    "HonkaError": "honka.errors",
    "HaikuCheck": "honka.haiku.check",
    "Poem": "honka.schema.poem",
    "Reading": "honka.text.reading",
}
__all__ = sorted(_MODULE_OF)


def __getattr__(name: str) -> Any:
    if name not in _MODULE_OF:
        raise AttributeError(f"module 'honka' has no attribute {name!r}")
    return getattr(import_module(_MODULE_OF[name]), name)


def __dir__() -> list[str]:
    return __all__
