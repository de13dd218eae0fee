"""Create the tables."""
# ruff: noqa: E501

import pgvector.sqlalchemy
import sqlalchemy as sa
from alembic import op
from sqlalchemy.dialects import postgresql

revision = "0001"
down_revision = None


def upgrade() -> None:
    op.execute("CREATE EXTENSION IF NOT EXISTS vector")
    op.execute("CREATE EXTENSION IF NOT EXISTS pg_trgm")
    op.create_table(
        "comparison",
        sa.Column("pk", sa.Integer(), sa.Identity(always=False), nullable=False, comment="Internal key."),
        sa.Column(
            "borrowers",
            sa.ARRAY(sa.Text()),
            nullable=False,
            comment="The corpora whose texts may borrow. Empty for all.",
        ),
        sa.Column(
            "sources",
            sa.ARRAY(sa.Text()),
            nullable=False,
            comment="The corpora in which sources are sought. Empty for all.",
        ),
        sa.Column("top", sa.Integer(), nullable=False, comment="How many sources are kept for each poem."),
        sa.Column("min_score", sa.Double(), nullable=False, comment="The least probability that is kept."),
        sa.Column("model", sa.Text(), nullable=False, comment="Version of the model for poems."),
        sa.Column(
            "prose_model",
            sa.Text(),
            nullable=False,
            comment="Version of the model for prose. Empty if there was no prose.",
        ),
        sa.Column(
            "revision",
            sa.BigInteger(),
            nullable=False,
            comment="The last load whose work is done or waits in scan_batch.",
        ),
        sa.PrimaryKeyConstraint("pk", name=op.f("comparison_pkey")),
        sa.UniqueConstraint("borrowers", "sources", name=op.f("comparison_borrowers_sources_key")),
        comment="A choice of corpora to scan. Each keeps pairs of its own, so that none displaces another's.",
    )
    op.create_table(
        "composition",
        sa.Column("pk", sa.Integer(), sa.Identity(always=False), nullable=False, comment="Its number."),
        sa.Column("text", sa.Text(), nullable=False, comment="The haiku."),
        sa.Column("lines", sa.ARRAY(sa.Text()), nullable=False, comment="Each line in modern hiragana."),
        sa.Column("kigo", sa.Text(), nullable=False, comment="Its kigo, as it spells it."),
        sa.Column("season", sa.Text(), nullable=False, comment="That kigo's season."),
        sa.Column(
            "fluency",
            sa.Double(),
            nullable=False,
            comment="The score by which it was ranked. Higher is more fluent.",
        ),
        sa.Column("model", sa.Text(), nullable=False, comment="The model's name."),
        sa.Column("model_version", sa.Text(), nullable=False, comment="Digest of the model's weights."),
        sa.Column(
            "settings",
            postgresql.JSONB(astext_type=sa.Text()),
            nullable=False,
            comment="The seed, count and other options that repeat it.",
        ),
        sa.Column(
            "checks",
            postgresql.JSONB(astext_type=sa.Text()),
            nullable=False,
            comment="The six checks, as they came out then.",
        ),
        sa.Column(
            "nearest_id", sa.Text(), nullable=True, comment="The nearest haiku in the corpus at that time."
        ),
        sa.Column("nearest_text", sa.Text(), nullable=True, comment="Its text."),
        sa.Column("nearest_distance", sa.Integer(), nullable=True, comment="Its edit distance."),
        sa.Column(
            "created_at",
            sa.DateTime(timezone=True),
            server_default=sa.text("now()"),
            nullable=False,
            comment="When it was written.",
        ),
        sa.PrimaryKeyConstraint("pk", name=op.f("composition_pkey")),
        comment="A haiku that a model wrote. It is never part of the corpus.",
    )
    op.create_table(
        "corpus",
        sa.Column(
            "name", sa.Text(), nullable=False, comment="Short name, and the first half of its ids: kokin."
        ),
        sa.Column("title", sa.Text(), nullable=False, comment="Title as shown: 古今和歌集."),
        sa.Column(
            "aliases",
            sa.ARRAY(sa.Text()),
            server_default="{}",
            nullable=False,
            comment="Other names that users may type. One that several corpora share, such as hachidaishu, names them all.",
        ),
        sa.Column(
            "year",
            sa.Integer(),
            nullable=True,
            comment="Year of compilation. No text in the corpus is later.",
        ),
        sa.Column(
            "edition",
            sa.Text(),
            nullable=True,
            comment="The edition and its numbering, as far as the source says.",
        ),
        sa.Column("licence", sa.Text(), nullable=True, comment="Terms of use of the text."),
        sa.Column("credit", sa.Text(), nullable=True, comment="Whom to cite for the text."),
        sa.Column(
            "origin",
            sa.Text(),
            nullable=False,
            comment="catalogue (honka fetch), starter (shipped, model-transcribed) or user.",
        ),
        sa.Column(
            "fingerprint", sa.Text(), nullable=True, comment="Digest of the catalogue files last loaded."
        ),
        sa.Column(
            "revision",
            sa.BigInteger(),
            nullable=False,
            comment="The load that last added, changed or removed a text. Loads are numbered upwards.",
        ),
        sa.Column(
            "loaded_at",
            sa.DateTime(timezone=True),
            server_default=sa.text("now()"),
            nullable=False,
            comment="When that was.",
        ),
        sa.CheckConstraint("origin IN ('catalogue', 'starter', 'user')", name=op.f("corpus_origin_check")),
        sa.PrimaryKeyConstraint("name", name=op.f("corpus_pkey")),
        comment="An anthology, a tale or a user's own collection.",
    )
    op.create_table(
        "discovery",
        sa.Column("borrower", sa.Text(), nullable=False, comment="Id of the poem or passage that borrows."),
        sa.Column("source", sa.Text(), nullable=False, comment="Id of the source."),
        sa.Column("scan", sa.Integer(), nullable=False, comment="The scan that first found it."),
        sa.PrimaryKeyConstraint("borrower", "source", name=op.f("discovery_pkey")),
        comment="Every pair and quotation that a scan has ever kept, so that none is new twice.",
    )
    op.create_index(op.f("discovery_source_idx"), "discovery", ["source"], unique=False)
    op.create_table(
        "encoder",
        sa.Column("pk", sa.Integer(), sa.Identity(always=False), nullable=False, comment="Internal key."),
        sa.Column(
            "name",
            sa.Text(),
            nullable=False,
            comment="default, a trained model's name or a Hugging Face model.",
        ),
        sa.Column("version", sa.Text(), nullable=False, comment="Digest of its weights."),
        sa.Column("dimensions", sa.Integer(), nullable=False, comment="Length of its poem vectors."),
        sa.Column("line_dimensions", sa.Integer(), nullable=False, comment="Length of its line vectors."),
        sa.Column(
            "active",
            sa.Boolean(),
            server_default="false",
            nullable=False,
            comment="Whether searches use it. Only one is active.",
        ),
        sa.PrimaryKeyConstraint("pk", name=op.f("encoder_pkey")),
        comment="A model that has embedded the poems. Each has HNSW indexes of its own, so vectors never mix.",
    )
    op.create_index(
        op.f("encoder_active_idx"), "encoder", ["active"], unique=True, postgresql_where=sa.text("active")
    )
    op.create_table(
        "line",
        sa.Column("pk", sa.Integer(), sa.Identity(always=False), nullable=False, comment="Internal key."),
        sa.Column("key", sa.Text(), nullable=False, comment="Its kana key."),
        sa.Column("text", sa.Text(), nullable=False, comment="The first spelling of it that was loaded."),
        sa.PrimaryKeyConstraint("pk", name=op.f("line_pkey")),
        sa.UniqueConstraint("key", name=op.f("line_key_key")),
        comment="A distinct line (句) of waka. Poems that share a line share this row and its embedding.",
    )
    op.create_table(
        "retired_number",
        sa.Column(
            "corpus",
            sa.Text(),
            nullable=False,
            comment="Name of the corpus, which may itself have been removed.",
        ),
        sa.Column("number", sa.Text(), nullable=False, comment="The number."),
        sa.Column("digest", sa.LargeBinary(), nullable=False, comment="Digest of the text that had it."),
        sa.PrimaryKeyConstraint("corpus", "number", name=op.f("retired_number_pkey")),
        comment="The number of a text that was removed. honka gives it to that text again, and to no other.",
    )
    op.create_table(
        "scan",
        sa.Column("number", sa.Integer(), autoincrement=False, nullable=False, comment="Counted from 1."),
        sa.Column(
            "started_at",
            sa.DateTime(timezone=True),
            server_default=sa.text("now()"),
            nullable=False,
            comment="When it began.",
        ),
        sa.Column(
            "finished_at",
            sa.DateTime(timezone=True),
            nullable=True,
            comment="When it ended. Null until then.",
        ),
        sa.Column("revision", sa.BigInteger(), nullable=False, comment="The last load that it saw."),
        sa.Column(
            "poems",
            sa.Integer(),
            server_default="0",
            nullable=False,
            comment="How many poems it set out to find sources for.",
        ),
        sa.Column(
            "passages",
            sa.Integer(),
            server_default="0",
            nullable=False,
            comment="The same for passages of prose.",
        ),
        sa.PrimaryKeyConstraint("number", name=op.f("scan_pkey")),
        comment="A run of honka scan that had work to do. One that is interrupted keeps its number when resumed.",
    )
    op.create_table(
        "season_word",
        sa.Column(
            "source",
            sa.Text(),
            nullable=False,
            comment="shiki, model-written, or the name of a user's saijiki.",
        ),
        sa.Column("position", sa.Integer(), nullable=False, comment="Order within that saijiki."),
        sa.Column("word", sa.Text(), nullable=False, comment="The kigo."),
        sa.Column("reading", sa.Text(), nullable=False, comment="Its reading in modern hiragana."),
        sa.Column(
            "season",
            sa.Text(),
            nullable=False,
            comment="春, 夏, 秋, 冬 or 新年. 雑 says that the word is no kigo.",
        ),
        sa.Column("category", sa.Text(), nullable=True, comment="Its section of the saijiki, such as 天文."),
        sa.Column("variants", sa.ARRAY(sa.Text()), nullable=False, comment="Other spellings."),
        sa.Column(
            "inflects",
            sa.Text(),
            nullable=True,
            comment="verb or adjective, if its inflected forms count too.",
        ),
        sa.CheckConstraint(
            "season IN ('春', '夏', '秋', '冬', '新年', '雑')", name=op.f("season_word_season_check")
        ),
        sa.PrimaryKeyConstraint("source", "position", name=op.f("season_word_pkey")),
        comment="One entry of one saijiki. The view kigo shows those in force.",
    )
    op.create_table(
        "state",
        sa.Column("name", sa.Text(), nullable=False, comment="What the fact is about."),
        sa.Column("value", sa.Text(), nullable=False, comment="The fact."),
        sa.PrimaryKeyConstraint("name", name=op.f("state_pkey")),
        comment="Facts about this database as a whole, such as the version of its search index.",
    )
    op.create_table(
        "verdict",
        sa.Column(
            "number", sa.Integer(), sa.Identity(always=False), nullable=False, comment="Counts upwards."
        ),
        sa.Column("borrower", sa.Text(), nullable=False, comment="Id of the poem or passage that borrows."),
        sa.Column("source", sa.Text(), nullable=False, comment="Id of the source."),
        sa.Column(
            "verdict",
            sa.Text(),
            nullable=False,
            comment="honka (本歌), related (参考歌, 類歌), rejected or unsure.",
        ),
        sa.Column("reviewer", sa.Text(), nullable=False, comment="Who gave or imported it."),
        sa.Column("note", sa.Text(), nullable=True, comment="Their note."),
        sa.Column(
            "citation",
            sa.Text(),
            nullable=True,
            comment="Where a known pair is published. Null for a user's own verdict.",
        ),
        sa.Column(
            "given_at",
            sa.DateTime(timezone=True),
            server_default=sa.text("now()"),
            nullable=False,
            comment="When it was given.",
        ),
        sa.Column(
            "undone_at",
            sa.DateTime(timezone=True),
            nullable=True,
            comment="When it was taken back, if it was.",
        ),
        sa.Column("borrower_text", sa.Text(), nullable=False, comment="The borrower's text at the time."),
        sa.Column("source_text", sa.Text(), nullable=False, comment="The source's text at the time."),
        sa.Column(
            "borrower_key",
            sa.Text(),
            nullable=False,
            comment="The borrower's kana key, to tell if its id passes to another poem.",
        ),
        sa.Column("source_key", sa.Text(), nullable=False, comment="The same for the source."),
        sa.Column(
            "borrower_copies",
            sa.ARRAY(sa.Text()),
            nullable=False,
            comment="Ids of the borrower's copies at the time, which stand in for it if it is removed.",
        ),
        sa.Column("source_copies", sa.ARRAY(sa.Text()), nullable=False, comment="The same for the source."),
        sa.CheckConstraint(
            "verdict IN ('honka', 'related', 'rejected', 'unsure')", name=op.f("verdict_verdict_check")
        ),
        sa.PrimaryKeyConstraint("number", name=op.f("verdict_pkey")),
        comment="A user's judgement of a pair, or a pair known from scholarship. Rows are added and never deleted, and they refer to texts by id, so they outlive pairs and corpora.",
    )
    op.create_index(op.f("verdict_borrower_source_idx"), "verdict", ["borrower", "source"], unique=False)
    op.create_table(
        "entry",
        sa.Column(
            "pk",
            sa.Integer(),
            sa.Identity(always=False),
            nullable=False,
            comment="Internal key. Cite id instead.",
        ),
        sa.Column("id", sa.Text(), nullable=False, comment="corpus:number, such as kokin:49."),
        sa.Column("corpus", sa.Text(), nullable=False, comment="The corpus that holds it."),
        sa.Column(
            "number",
            sa.Text(),
            nullable=False,
            comment="The source's own number, or one given at the first load.",
        ),
        sa.Column("position", sa.Integer(), nullable=False, comment="Order within the corpus."),
        sa.Column("form", sa.Text(), nullable=False, comment="waka, haiku or prose."),
        sa.Column(
            "text",
            sa.Text(),
            nullable=False,
            comment="The text as its source spells it, without ruby or editorial marks.",
        ),
        sa.Column(
            "kana",
            sa.Text(),
            nullable=False,
            comment="Reading in historical hiragana. 〓 is a character that cannot be read.",
        ),
        sa.Column(
            "key", sa.Text(), nullable=False, comment="Kana key: the reading without voicing, kana for kana."
        ),
        sa.Column(
            "kana_given",
            sa.Boolean(),
            nullable=False,
            comment="True if the source gave the reading, false if honka worked it out.",
        ),
        sa.Column(
            "starts",
            sa.ARRAY(sa.Integer()),
            nullable=False,
            comment="For each kana, its first character in text, from 0.",
        ),
        sa.Column(
            "ends",
            sa.ARRAY(sa.Integer()),
            nullable=False,
            comment="For each kana, the offset after its last character.",
        ),
        sa.Column(
            "line_ends",
            sa.ARRAY(sa.Integer()),
            nullable=False,
            comment="Where each line, or clause of prose, ends in kana.",
        ),
        sa.Column("poet", sa.Text(), nullable=True, comment="The poet, as this corpus gives it."),
        sa.Column("headnote", sa.Text(), nullable=True, comment="The headnote (詞書)."),
        sa.Column("book", sa.Text(), nullable=True, comment="The book (部立) or chapter."),
        sa.Column(
            "year",
            sa.Integer(),
            nullable=True,
            comment="Year of composition, if known apart from the corpus's.",
        ),
        sa.Column(
            "original",
            sa.Text(),
            nullable=True,
            comment="The text in its original script, such as man'yōgana.",
        ),
        sa.Column("translation", sa.Text(), nullable=True, comment="A translation into modern Japanese."),
        sa.Column(
            "kigo", sa.Text(), nullable=True, comment="The season word under which the source files a haiku."
        ),
        sa.Column(
            "season", sa.Text(), nullable=True, comment="The season under which the source files a haiku."
        ),
        sa.Column(
            "copy_group",
            sa.Integer(),
            nullable=True,
            comment="Shared by all copies of one poem: the pk of the earliest. Null if it has none.",
        ),
        sa.Column(
            "revision",
            sa.BigInteger(),
            nullable=False,
            comment="The load that last changed its text, reading, poet, book, date or copies.",
        ),
        sa.CheckConstraint("form IN ('waka', 'haiku', 'prose')", name=op.f("entry_form_check")),
        sa.ForeignKeyConstraint(
            ["corpus"], ["corpus.name"], name=op.f("entry_corpus_fkey"), ondelete="CASCADE"
        ),
        sa.PrimaryKeyConstraint("pk", name=op.f("entry_pkey")),
        sa.UniqueConstraint("id", name=op.f("entry_id_key")),
        comment="One waka, haiku or prose passage. The views poems, haiku and passages show each kind.",
    )
    op.create_index(op.f("entry_copy_group_idx"), "entry", ["copy_group"], unique=False)
    op.create_index(op.f("entry_corpus_position_idx"), "entry", ["corpus", "position"], unique=False)
    op.create_index(op.f("entry_form_corpus_idx"), "entry", ["form", "corpus"], unique=False)
    op.create_index(
        "entry_kanji_idx",
        "entry",
        [
            sa.literal_column(
                "string_to_array(regexp_replace(text, '[ぁ-ヿ]'::text, ''::text, 'g'::text), NULL::text)"
            )
        ],
        unique=False,
        postgresql_using="gin",
    )
    op.create_index(
        "entry_key_trigram_idx",
        "entry",
        ["key"],
        unique=False,
        postgresql_using="gin",
        postgresql_ops={"key": "gin_trgm_ops"},
    )
    op.create_index(op.f("entry_revision_idx"), "entry", ["revision"], unique=False)
    op.create_table(
        "lexicon_page",
        sa.Column(
            "page",
            sa.Text(),
            nullable=False,
            comment="Format number, kind and first character, such as 1s春 for the spellings that begin with 春.",
        ),
        sa.Column("corpus", sa.Text(), nullable=False, comment="The corpus that taught it."),
        sa.Column(
            "counts",
            sa.JSON(),
            nullable=False,
            comment="How often each thing was seen, as {key: {item: count}}.",
        ),
        sa.ForeignKeyConstraint(
            ["corpus"], ["corpus.name"], name=op.f("lexicon_page_corpus_fkey"), ondelete="CASCADE"
        ),
        sa.PrimaryKeyConstraint("page", "corpus", name=op.f("lexicon_page_pkey")),
        comment="Spellings and word pairs counted in the readings that a corpus gives, never in honka's own guesses. They are cut into pages, so that reading one poem fetches little.",
    )
    op.create_index(op.f("lexicon_page_corpus_idx"), "lexicon_page", ["corpus"], unique=False)
    op.create_table(
        "line_embedding",
        sa.Column("line", sa.Integer(), nullable=False, comment="The line."),
        sa.Column("encoder", sa.Integer(), nullable=False, comment="The model that made it."),
        sa.Column(
            "embedding", pgvector.sqlalchemy.HALFVEC(), nullable=False, comment="A vector of length 1."
        ),
        sa.ForeignKeyConstraint(
            ["encoder"], ["encoder.pk"], name=op.f("line_embedding_encoder_fkey"), ondelete="CASCADE"
        ),
        sa.ForeignKeyConstraint(
            ["line"], ["line.pk"], name=op.f("line_embedding_line_fkey"), ondelete="CASCADE"
        ),
        sa.PrimaryKeyConstraint("line", "encoder", name=op.f("line_embedding_pkey")),
        comment="The vector of a distinct line.",
    )
    op.create_table(
        "posting",
        sa.Column("term", sa.Integer(), nullable=False, comment="Code of the word or the run of kana."),
        sa.Column("corpus", sa.Text(), nullable=False, comment="The corpus."),
        sa.Column(
            "weight",
            sa.REAL(),
            nullable=False,
            comment="What sharing the term counts for. Rare terms weigh more.",
        ),
        sa.Column("stanzas", sa.ARRAY(sa.Integer()), nullable=False, comment="The stanzas that hold it."),
        sa.ForeignKeyConstraint(
            ["corpus"], ["corpus.name"], name=op.f("posting_corpus_fkey"), ondelete="CASCADE"
        ),
        sa.PrimaryKeyConstraint("term", "corpus", name=op.f("posting_pkey")),
        comment="The n-gram index: which stanzas of a corpus hold a word or a run of kana.",
    )
    op.create_index(op.f("posting_corpus_idx"), "posting", ["corpus"], unique=False)
    op.create_table(
        "scan_batch",
        sa.Column("pk", sa.BigInteger(), sa.Identity(always=False), nullable=False, comment="Internal key."),
        sa.Column("comparison", sa.Integer(), nullable=False, comment="What they are scanned for."),
        sa.Column("form", sa.Text(), nullable=False, comment="waka or prose."),
        sa.Column("entries", sa.ARRAY(sa.Integer()), nullable=False, comment="The texts."),
        sa.ForeignKeyConstraint(
            ["comparison"], ["comparison.pk"], name=op.f("scan_batch_comparison_fkey"), ondelete="CASCADE"
        ),
        sa.PrimaryKeyConstraint("pk", name=op.f("scan_batch_pkey")),
        comment="Texts that wait to be scanned. The transaction that stores their pairs deletes the row.",
    )
    op.create_table(
        "entry_line",
        sa.Column("entry", sa.Integer(), nullable=False, comment="The poem."),
        sa.Column("position", sa.Integer(), nullable=False, comment="Place in the poem, from 1."),
        sa.Column("line", sa.Integer(), nullable=False, comment="The line."),
        sa.ForeignKeyConstraint(
            ["entry"], ["entry.pk"], name=op.f("entry_line_entry_fkey"), ondelete="CASCADE"
        ),
        sa.ForeignKeyConstraint(["line"], ["line.pk"], name=op.f("entry_line_line_fkey"), ondelete="CASCADE"),
        sa.PrimaryKeyConstraint("entry", "position", name=op.f("entry_line_pkey")),
        comment="Which line stands where in which waka.",
    )
    op.create_index(op.f("entry_line_line_entry_idx"), "entry_line", ["line", "entry"], unique=False)
    op.create_table(
        "haiku_scansion",
        sa.Column("entry", sa.Integer(), nullable=False, comment="The haiku."),
        sa.Column(
            "revision", sa.BigInteger(), nullable=False, comment="The haiku's revision when it was counted."
        ),
        sa.Column(
            "written",
            sa.Text(),
            nullable=False,
            comment="Its text in hiragana and modern kanji, for edit distance as written.",
        ),
        sa.Column("sound", sa.Text(), nullable=False, comment="Its sound key, for edit distance by kana."),
        sa.Column("lines", sa.ARRAY(sa.Text()), nullable=False, comment="Each line in modern hiragana."),
        sa.Column("morae", sa.ARRAY(sa.Integer()), nullable=False, comment="The morae of each line."),
        sa.Column(
            "kigo_found",
            sa.ARRAY(sa.Text()),
            nullable=False,
            comment="Each kigo found in it, as the saijiki spells it.",
        ),
        sa.Column("kigo", sa.Text(), nullable=True, comment="The one of those that sets the season."),
        sa.Column("season", sa.Text(), nullable=True, comment="That kigo's season."),
        sa.Column(
            "kireji", sa.ARRAY(sa.Text()), nullable=False, comment="Each や, かな or けり that ends a line."
        ),
        sa.Column(
            "well_formed", sa.Boolean(), nullable=False, comment="Whether it passes the five checks of form."
        ),
        sa.ForeignKeyConstraint(
            ["entry"], ["entry.pk"], name=op.f("haiku_scansion_entry_fkey"), ondelete="CASCADE"
        ),
        sa.PrimaryKeyConstraint("entry", name=op.f("haiku_scansion_pkey")),
        comment="How a stored haiku is counted. It is derived from the text and the saijiki, and can be rebuilt.",
    )
    op.create_table(
        "pair",
        sa.Column(
            "borrower", sa.Integer(), nullable=False, comment="The earliest copy of the poem that borrows."
        ),
        sa.Column("source_work", sa.Integer(), nullable=False, comment="The earliest copy of the source."),
        sa.Column("comparison", sa.Integer(), nullable=False, comment="The comparison that keeps it."),
        sa.Column("source", sa.Integer(), nullable=False, comment="The copy of the source that is shown."),
        sa.Column(
            "score",
            sa.Double(),
            nullable=False,
            comment="The probability that the one borrows from the other.",
        ),
        sa.Column(
            "kind",
            sa.Text(),
            nullable=False,
            comment="stock if they share only stock phrases, and otherwise borrowing.",
        ),
        sa.Column(
            "direction",
            sa.Text(),
            nullable=False,
            comment="What dates say of it: forward, backward or unknown.",
        ),
        sa.Column(
            "evidence",
            postgresql.JSONB(astext_type=sa.Text()),
            nullable=False,
            comment="The shared words, and Teika's rules.",
        ),
        sa.Column("model", sa.Text(), nullable=False, comment="Version of the model that scored it."),
        sa.Column("first_scan", sa.Integer(), nullable=False, comment="The scan that first found it."),
        sa.Column("revision", sa.BigInteger(), nullable=False, comment="The last load before it was scored."),
        sa.Column(
            "digest",
            sa.LargeBinary(),
            nullable=False,
            comment="SHA-256 of the two texts, cut to 8 bytes, to tell when one has changed.",
        ),
        sa.CheckConstraint(
            "direction IN ('forward', 'backward', 'unknown')", name=op.f("pair_direction_check")
        ),
        sa.CheckConstraint("kind IN ('borrowing', 'stock')", name=op.f("pair_kind_check")),
        sa.ForeignKeyConstraint(
            ["borrower"], ["entry.pk"], name=op.f("pair_borrower_fkey"), ondelete="CASCADE"
        ),
        sa.ForeignKeyConstraint(
            ["comparison"], ["comparison.pk"], name=op.f("pair_comparison_fkey"), ondelete="CASCADE"
        ),
        sa.ForeignKeyConstraint(["source"], ["entry.pk"], name=op.f("pair_source_fkey"), ondelete="CASCADE"),
        sa.PrimaryKeyConstraint("borrower", "source_work", "comparison", name=op.f("pair_pkey")),
        comment="A poem and a likely source, as a scan found them. Read the view borrowings instead.",
    )
    op.create_index(op.f("pair_score_idx"), "pair", ["score"], unique=False)
    op.create_index(op.f("pair_source_idx"), "pair", ["source"], unique=False)
    op.create_table(
        "poem_embedding",
        sa.Column("entry", sa.Integer(), nullable=False, comment="The poem."),
        sa.Column("encoder", sa.Integer(), nullable=False, comment="The model that made it."),
        sa.Column(
            "revision", sa.BigInteger(), nullable=False, comment="The poem's revision when it was embedded."
        ),
        sa.Column(
            "embedding", pgvector.sqlalchemy.HALFVEC(), nullable=False, comment="A vector of length 1."
        ),
        sa.ForeignKeyConstraint(
            ["encoder"], ["encoder.pk"], name=op.f("poem_embedding_encoder_fkey"), ondelete="CASCADE"
        ),
        sa.ForeignKeyConstraint(
            ["entry"], ["entry.pk"], name=op.f("poem_embedding_entry_fkey"), ondelete="CASCADE"
        ),
        sa.PrimaryKeyConstraint("entry", "encoder", name=op.f("poem_embedding_pkey")),
        comment="The vector of a whole waka, haiku or prose passage.",
    )
    op.create_table(
        "provenance",
        sa.Column("entry", sa.Integer(), nullable=False, comment="The text."),
        sa.Column(
            "file",
            sa.Text(),
            nullable=False,
            comment="The file that first gave it, without its folder. Empty if none.",
        ),
        sa.Column(
            "numbered_here",
            sa.Boolean(),
            nullable=False,
            comment="True if honka gave its number, false if the source did.",
        ),
        sa.Column(
            "text_digest",
            sa.LargeBinary(),
            nullable=False,
            comment="Digest of its text as given, ruby included.",
        ),
        sa.Column(
            "kana_digest",
            sa.LargeBinary(),
            nullable=True,
            comment="Digest of the reading as given. Null if none was.",
        ),
        sa.Column(
            "marked_up",
            sa.Text(),
            nullable=True,
            comment="Its text with the ruby or notes that it came with, if any.",
        ),
        sa.Column(
            "filled",
            sa.ARRAY(sa.Text()),
            nullable=False,
            comment="Columns of entry that a user's table filled in. Loading the texts again leaves these.",
        ),
        sa.ForeignKeyConstraint(
            ["entry"], ["entry.pk"], name=op.f("provenance_entry_fkey"), ondelete="CASCADE"
        ),
        sa.PrimaryKeyConstraint("entry", name=op.f("provenance_pkey")),
        comment="Where a text came from. A load compares against this to find what has changed.",
    )
    op.create_table(
        "quotation",
        sa.Column("passage", sa.Integer(), nullable=False, comment="The passage."),
        sa.Column("source_work", sa.Integer(), nullable=False, comment="The earliest copy of the poem."),
        sa.Column("comparison", sa.Integer(), nullable=False, comment="The comparison that keeps it."),
        sa.Column("source", sa.Integer(), nullable=False, comment="The copy of the poem that is shown."),
        sa.Column(
            "score", sa.Double(), nullable=False, comment="The probability that the passage quotes the poem."
        ),
        sa.Column(
            "evidence", postgresql.JSONB(astext_type=sa.Text()), nullable=False, comment="The shared words."
        ),
        sa.Column("model", sa.Text(), nullable=False, comment="Version of the model that scored it."),
        sa.Column("first_scan", sa.Integer(), nullable=False, comment="The scan that first found it."),
        sa.Column("revision", sa.BigInteger(), nullable=False, comment="The last load before it was scored."),
        sa.Column(
            "digest",
            sa.LargeBinary(),
            nullable=False,
            comment="SHA-256 of the two texts, cut to 8 bytes, to tell when one has changed.",
        ),
        sa.ForeignKeyConstraint(
            ["comparison"], ["comparison.pk"], name=op.f("quotation_comparison_fkey"), ondelete="CASCADE"
        ),
        sa.ForeignKeyConstraint(
            ["passage"], ["entry.pk"], name=op.f("quotation_passage_fkey"), ondelete="CASCADE"
        ),
        sa.ForeignKeyConstraint(
            ["source"], ["entry.pk"], name=op.f("quotation_source_fkey"), ondelete="CASCADE"
        ),
        sa.PrimaryKeyConstraint("passage", "source_work", "comparison", name=op.f("quotation_pkey")),
        comment="A passage of prose and a poem that it may quote. Read the view quotations instead.",
    )
    op.create_index(op.f("quotation_score_idx"), "quotation", ["score"], unique=False)
    op.create_index(op.f("quotation_source_idx"), "quotation", ["source"], unique=False)
    op.create_table(
        "scanned",
        sa.Column("entry", sa.Integer(), nullable=False, comment="The text."),
        sa.Column("comparison", sa.Integer(), nullable=False, comment="What it was scanned for."),
        sa.Column("model", sa.Text(), nullable=False, comment="Version of the model that scanned it."),
        sa.Column("revision", sa.BigInteger(), nullable=False, comment="The last load before that."),
        sa.Column("year", sa.Integer(), nullable=False, comment="The date that it was given. 0 if unknown."),
        sa.Column(
            "floor",
            sa.Double(),
            nullable=False,
            comment="The strength in stage one that a new candidate must reach.",
        ),
        sa.Column(
            "candidates",
            sa.LargeBinary(),
            nullable=False,
            comment="Its candidates and their scores, in the scan's binary form.",
        ),
        sa.Column(
            "stretches",
            sa.LargeBinary(),
            nullable=True,
            comment="For prose, the terms and the floor of each stretch, likewise.",
        ),
        sa.ForeignKeyConstraint(
            ["comparison"], ["comparison.pk"], name=op.f("scanned_comparison_fkey"), ondelete="CASCADE"
        ),
        sa.ForeignKeyConstraint(["entry"], ["entry.pk"], name=op.f("scanned_entry_fkey"), ondelete="CASCADE"),
        sa.PrimaryKeyConstraint("entry", "comparison", name=op.f("scanned_pkey")),
        comment="What a scan remembers of a text, so that the next one scores only what is new. It can be rebuilt.",
    )
    op.create_table(
        "stanza",
        sa.Column("pk", sa.Integer(), autoincrement=False, nullable=False, comment="Internal key."),
        sa.Column("entry", sa.Integer(), nullable=False, comment="The poem."),
        sa.Column("corpus", sa.Text(), nullable=False, comment="The poem's corpus."),
        sa.Column(
            "terms",
            sa.ARRAY(sa.Integer()),
            nullable=False,
            comment="Its words and kana n-grams, as in posting.term.",
        ),
        sa.Column(
            "packed",
            sa.LargeBinary(),
            nullable=False,
            comment="Its kana, words and line vectors, in the ranker's binary form.",
        ),
        sa.ForeignKeyConstraint(["entry"], ["entry.pk"], name=op.f("stanza_entry_fkey"), ondelete="CASCADE"),
        sa.PrimaryKeyConstraint("pk", name=op.f("stanza_pkey")),
        comment="Up to five lines of a waka, ready for the ranker. A tanka is one stanza, and a chōka or a poem with variants is several.",
    )
    op.create_index(op.f("stanza_corpus_idx"), "stanza", ["corpus"], unique=False)
    op.create_index(op.f("stanza_entry_idx"), "stanza", ["entry"], unique=False)
    op.create_table(
        "variant",
        sa.Column("entry", sa.Integer(), nullable=False, comment="The poem."),
        sa.Column(
            "position", sa.Integer(), nullable=False, comment="Order among the poem's variants, from 1."
        ),
        sa.Column(
            "line",
            sa.Integer(),
            nullable=True,
            comment="The line that it replaces, from 1. Null for the whole poem.",
        ),
        sa.Column("text", sa.Text(), nullable=False, comment="The variant as written."),
        sa.Column("kana", sa.Text(), nullable=False, comment="Its reading."),
        sa.Column("key", sa.Text(), nullable=False, comment="Its kana key."),
        sa.Column("witness", sa.Text(), nullable=True, comment="The manuscript or edition, if named."),
        sa.ForeignKeyConstraint(["entry"], ["entry.pk"], name=op.f("variant_entry_fkey"), ondelete="CASCADE"),
        sa.PrimaryKeyConstraint("entry", "position", name=op.f("variant_pkey")),
        comment="A reading that another manuscript or edition has.",
    )


def downgrade() -> None:
    op.execute("DROP TABLE variant CASCADE")
    op.execute("DROP TABLE stanza CASCADE")
    op.execute("DROP TABLE scanned CASCADE")
    op.execute("DROP TABLE quotation CASCADE")
    op.execute("DROP TABLE provenance CASCADE")
    op.execute("DROP TABLE poem_embedding CASCADE")
    op.execute("DROP TABLE pair CASCADE")
    op.execute("DROP TABLE haiku_scansion CASCADE")
    op.execute("DROP TABLE entry_line CASCADE")
    op.execute("DROP TABLE scan_batch CASCADE")
    op.execute("DROP TABLE posting CASCADE")
    op.execute("DROP TABLE line_embedding CASCADE")
    op.execute("DROP TABLE lexicon_page CASCADE")
    op.execute("DROP TABLE entry CASCADE")
    op.execute("DROP TABLE verdict CASCADE")
    op.execute("DROP TABLE state CASCADE")
    op.execute("DROP TABLE season_word CASCADE")
    op.execute("DROP TABLE scan CASCADE")
    op.execute("DROP TABLE retired_number CASCADE")
    op.execute("DROP TABLE line CASCADE")
    op.execute("DROP TABLE encoder CASCADE")
    op.execute("DROP TABLE discovery CASCADE")
    op.execute("DROP TABLE corpus CASCADE")
    op.execute("DROP TABLE composition CASCADE")
    op.execute("DROP TABLE comparison CASCADE")
