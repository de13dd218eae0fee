"""Warning of a borrowing that the dates speak against."""

from honka.engine.index.dates import dates_of_poems, order_of
from honka.message import Message
from honka.schema.poem import Poem


def against_dates(borrower: Poem, source: Poem) -> Message | None:
    """A warning, if the source is very probably the later of two different texts."""
    [(direction, _)] = order_of(dates_of_poems([borrower]), dates_of_poems([source]))
    if direction != "backward" or borrower.work == source.work:
        return None
    return Message(
        "review.against_dates",
        borrower=borrower.id,
        source=source.id,
        borrower_years=_years(borrower),
        source_years=_years(source),
    )


def _years(poem: Poem) -> Message:
    if poem.earliest is None:
        return Message("review.made_by", year=poem.latest)
    if poem.earliest == poem.latest:
        return Message("review.made_in", year=poem.latest)
    return Message("review.made_between", first=poem.earliest, last=poem.latest)
