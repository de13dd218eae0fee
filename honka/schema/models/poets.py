"""Poets, and what honka infers about who made each text and when."""

from sqlalchemy import ARRAY, CheckConstraint, Text
from sqlalchemy.orm import Mapped

from honka.schema.models.base import Base, column, owner


class _Person:
    name: Mapped[str] = column("The standard name.", primary_key=True)
    reading: Mapped[str | None] = column("Its reading.")
    born: Mapped[int | None] = column("Year of birth.")
    died: Mapped[int | None] = column("Year of death.")
    born_estimated: Mapped[bool] = column("Whether the year of birth is a guess.")
    died_estimated: Mapped[bool] = column("Whether the year of death is a guess.")
    other_names: Mapped[list[str]] = column(
        "Other names. NAME@corpus holds in that corpus only.", ARRAY(Text)
    )


class OwnPoet(_Person, Base):
    """A poet as a user's table gives it. Only the user removes it."""

    __tablename__ = "own_poet"


class Poet(_Person, Base):
    """The shipped poets, overlaid with users' own. Read the view poets instead."""

    __tablename__ = "poet"
    __table_args__ = (
        CheckConstraint("kind IN ('person', 'collection', 'anonymous', 'unnamed')", name="kind"),
    )

    kind: Mapped[str] = column("person, collection, anonymous, or unnamed for a word such as 娘子.")
    origin: Mapped[str] = column("model-written or user.")


class PoetName(Base):
    """Each name by which a poet is found."""

    __tablename__ = "poet_name"

    key: Mapped[str] = column("The name, as name_key folds it.", primary_key=True)
    corpus: Mapped[str] = column(
        "The only corpus in which it is this poet's. Empty for all.", primary_key=True
    )
    poet: Mapped[str] = owner("The poet.", "poet.name", primary_key=True)


class Attribution(Base):
    """Who made a text and when, as inferred from its copies and the poets. It can be rebuilt."""

    __tablename__ = "attribution"
    __table_args__ = (
        CheckConstraint("dated_by IN ('date', 'poet', 'ascription', 'anthology', 'corpus')", name="dated_by"),
    )

    entry: Mapped[int] = owner("The text.", "entry.pk", primary_key=True)
    poet: Mapped[str | None] = column("The standard name, or else the name as given.")
    given: Mapped[str | None] = column(
        "The name that its corpus gives, or else its earliest copy that has one."
    )
    person: Mapped[int] = column("A number for the poet, shared by copies. -1 if anonymous, 0 if unknown.")
    earliest: Mapped[int | None] = column("The first year in which it can have been made, if there is one.")
    latest: Mapped[int | None] = column("The last such year.")
    dated_by: Mapped[str | None] = column("What those rest on: date, poet, ascription, anthology or corpus.")
