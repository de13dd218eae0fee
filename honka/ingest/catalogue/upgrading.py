"""What corpora that an earlier release fetched can gain from the shipped tables, with no download."""

from string import ascii_lowercase

from honka.ingest.catalogue.sources.facts import facts
from honka.schema.statements import Connection

_WITHOUT_POET = """
    SELECT e.pk, e.corpus, e.number
    FROM entry e JOIN corpus c ON c.name = e.corpus
    WHERE c.origin = 'catalogue' AND e.form = 'waka'
      AND (e.poet IS NULL OR EXISTS (SELECT FROM filled_detail WHERE (entry, field) = (e.pk, 'poet')))
"""
_FILL = """
    WITH shipped AS (SELECT * FROM unnest(%b::integer[], %b::text[]) AS shipped (pk, poet)),
         beneath AS (
             UPDATE filled_detail f SET in_source = to_jsonb(shipped.poet) FROM shipped
             WHERE (f.entry, f.field) = (shipped.pk, 'poet') AND f.in_source IS NULL
         )
    UPDATE entry e SET poet = shipped.poet FROM shipped WHERE e.pk = shipped.pk AND e.poet IS NULL
"""


def fill_in_poets(db: Connection) -> None:
    """A poet that a user filled in stays, and the shipped one shows only if they take theirs back."""
    poets = {
        pk: known.poet
        for pk, corpus, number in db.execute(_WITHOUT_POET)
        if (known := facts(corpus).get(number.rstrip(ascii_lowercase))) and known.poet
    }
    db.execute(_FILL, [list(poets), list(poets.values())])
