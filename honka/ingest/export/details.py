"""A text's details as an export gives them."""

from typing import Any

from honka.ingest.formats.values import DETAIL_FIELDS
from honka.ingest.formats.years import stored_date
from honka.ingest.load.entries import Entry
from honka.ingest.load.replies import REMOVED


def exported_details(entry: Entry) -> dict[str, Any]:
    """A span of years stands in the place of the year, which is where a load reads it."""
    details = {name: entry.details[name] for name in DETAIL_FIELDS}
    if (details["reply_to"] or "").startswith(REMOVED):
        details["reply_to"] = None
    date = stored_date(entry.details["year"], entry.details["date"])
    return details | {"year": entry.details["date"]} if date and date.earliest != date.latest else details
