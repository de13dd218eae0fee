"""Add the tables of poets, each text's inferred poet and years, and dates that are spans."""

import sqlalchemy as sa
from alembic import op

revision = "0005"
down_revision = "0004"


def _person() -> list[sa.Column]:  # type: ignore[type-arg]
    return [
        sa.Column("name", sa.Text, primary_key=True, comment="The standard name."),
        sa.Column("reading", sa.Text, comment="Its reading."),
        sa.Column("born", sa.Integer, comment="Year of birth."),
        sa.Column("died", sa.Integer, comment="Year of death."),
        sa.Column(
            "born_estimated", sa.Boolean, nullable=False, comment="Whether the year of birth is a guess."
        ),
        sa.Column(
            "died_estimated", sa.Boolean, nullable=False, comment="Whether the year of death is a guess."
        ),
        sa.Column(
            "other_names",
            sa.ARRAY(sa.Text),
            nullable=False,
            comment="Other names. NAME@corpus holds in that corpus only.",
        ),
    ]


def upgrade() -> None:
    op.create_table(
        "own_poet", *_person(), comment="A poet as a user's table gives it. Only the user removes it."
    )
    op.create_table(
        "poet",
        *_person(),
        sa.Column(
            "kind",
            sa.Text,
            nullable=False,
            comment="person, collection, anonymous, or unnamed for a word such as 娘子.",
        ),
        sa.Column("origin", sa.Text, nullable=False, comment="model-written or user."),
        sa.CheckConstraint(
            "kind IN ('person', 'collection', 'anonymous', 'unnamed')", name=op.f("poet_kind_check")
        ),
        comment="The shipped poets, overlaid with users' own. Read the view poets instead.",
    )
    op.create_table(
        "poet_name",
        sa.Column("key", sa.Text, primary_key=True, comment="The name, as name_key folds it."),
        sa.Column(
            "corpus",
            sa.Text,
            primary_key=True,
            comment="The only corpus in which it is this poet's. Empty for all.",
        ),
        sa.Column(
            "poet",
            sa.Text,
            sa.ForeignKey("poet.name", ondelete="CASCADE"),
            primary_key=True,
            comment="The poet.",
        ),
        comment="Each name by which a poet is found.",
    )
    op.create_table(
        "attribution",
        sa.Column(
            "entry",
            sa.Integer,
            sa.ForeignKey("entry.pk", ondelete="CASCADE"),
            primary_key=True,
            comment="The text.",
        ),
        sa.Column("poet", sa.Text, comment="The standard name, or else the name as given."),
        sa.Column(
            "given",
            sa.Text,
            comment="The name that its corpus gives, or else its earliest copy that has one.",
        ),
        sa.Column(
            "person",
            sa.Integer,
            nullable=False,
            comment="A number for the poet, shared by copies. -1 if anonymous, 0 if unknown.",
        ),
        sa.Column(
            "earliest", sa.Integer, comment="The first year in which it can have been made, if there is one."
        ),
        sa.Column("latest", sa.Integer, comment="The last such year."),
        sa.Column("dated_by", sa.Text, comment="What those rest on: date, poet, anthology or corpus."),
        sa.CheckConstraint(
            "dated_by IN ('date', 'poet', 'anthology', 'corpus')", name=op.f("attribution_dated_by_check")
        ),
        comment="Who made a text and when, as inferred from its copies and the poets. It can be rebuilt.",
    )
    op.execute("""
        ALTER TABLE entry ADD date text;
        COMMENT ON COLUMN entry.date IS 'Its own date in full: the year, or a span as the source words it.';
        UPDATE entry SET date = year WHERE year IS NOT NULL;
        ALTER TABLE pair ADD source_older double precision;
        COMMENT ON COLUMN pair.source_older IS 'The probability, by dates, that the source is the older.';
        UPDATE state SET value = 'upgraded' WHERE name = 'set_up';
    """)


def downgrade() -> None:
    op.execute("""
        DO $$ BEGIN
            IF EXISTS (SELECT FROM own_poet) THEN
                RAISE 'A downgrade would lose the users'' table of poets. Restore a dump instead.';
            END IF;
        END $$;
        DROP TABLE attribution, poet_name, poet, own_poet CASCADE;
        ALTER TABLE entry DROP date CASCADE;
        ALTER TABLE pair DROP source_older CASCADE;
    """)
