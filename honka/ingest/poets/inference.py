"""Who made a poem and when, from what each of its copies says."""

from collections.abc import Sequence
from typing import NamedTuple

from honka.ingest.formats.years import Date
from honka.ingest.poets.poet import USER, Poet, person_number

ANONYMOUS, UNKNOWN = -1, 0
_HEIAN = 794
_MODERN = 1600
"""The shipped poets all died before 1500. From here on, one of their names is more likely a namesake's."""


class Copy(NamedTuple):
    """One text of a poem."""

    pk: int
    given: str | None
    """The poet as its corpus or a user gives it."""
    candidates: Sequence[tuple[int, Poet]]
    """Those whom that name can mean there, each after its precedence."""
    date: Date | None
    corpus_year: int | None
    is_haiku: bool
    in_anthology: bool
    in_selection: bool
    """Whether its corpus is mostly by the shipped poets, whatever its year."""

    @property
    def latest(self) -> int | None:
        return self.date.latest if self.date else self.corpus_year


class Attribution(NamedTuple):
    """A row of the table `attribution`."""

    entry: int
    poet: str | None
    given: str | None
    person: int
    earliest: int | None
    latest: int | None
    dated_by: str | None


def attribute(copies: Sequence[Copy]) -> list[Attribution]:
    """The copies share their years. Each keeps its own poet, or takes that of the earliest that has one."""
    copies = sorted(copies, key=lambda copy: (copy.latest or 9999, copy.pk))
    first = copies[0]
    poets = {copy.pk: _identified(copy, first.latest) for copy in copies if copy.given}
    dating = next((poet for poet in poets.values() if poet and poet.working_life(first.latest)), None)
    years = _years(copies, dating.working_life(first.latest) if dating else None)

    first_named = next((copy for copy in copies if copy.given), first)
    person = _person(first_named, dating or poets.get(first_named.pk))
    rows = []
    for copy in copies:
        named = copy if copy.given else first_named
        poet = poets.get(named.pk)
        rows.append(Attribution(copy.pk, poet.name if poet else named.given, named.given, person, *years))
    return rows


def _identified(copy: Copy, first_found: int | None) -> Poet | None:
    """The one poet whom the name can mean. Two who are equally likely leave it open."""
    modern = (first_found or 0) >= _MODERN and (copy.date is not None or not copy.in_selection)
    possible = [
        (precedence, poet)
        for precedence, poet in copy.candidates
        if poet.could_write_by(copy.latest)
        and not ((modern or copy.is_haiku) and poet.origin != USER and poet.kind == "person")
    ]
    # A user's table is believed even against the corpus's year.
    possible = possible or [(precedence, poet) for precedence, poet in copy.candidates if poet.origin == USER]
    best = [poet for precedence, poet in possible if precedence == min(each for each, _ in possible)]
    return best[0] if len(best) == 1 else None


def _years(copies: Sequence[Copy], life: tuple[int, int] | None) -> tuple[int | None, int | None, str | None]:
    """A copy's own date, else the poet's working life, else all time before the poem is first found."""
    first = copies[0]
    for copy in copies:
        if copy.date and copy.date.earliest and first.latest and copy.date.earliest <= first.latest:
            earliest, latest = copy.date.earliest, first.latest
            if life and life[0] <= latest and earliest <= life[1]:
                earliest, latest = max(earliest, life[0]), min(latest, life[1])
            return earliest, latest, "date"
    if life:
        ascribed = first.in_anthology and life[1] < _HEIAN <= (first.latest or 0)
        return *life, "ascription" if ascribed else "poet"
    if first.latest is None:
        return None, None, None
    return None, first.latest, "date" if first.date else "anthology" if first.in_anthology else "corpus"


def _person(copy: Copy, poet: Poet | None) -> int:
    """A number that depends on the name alone, so that no load changes another poet's."""
    if poet and poet.kind == "anonymous":
        return ANONYMOUS
    if not copy.given or (poet.kind == "unnamed" if poet else len(copy.candidates) > 1):
        return UNKNOWN
    # The mark keeps a namesake apart from the poet in the table.
    return person_number(poet.name if poet else f"?{copy.given}")
