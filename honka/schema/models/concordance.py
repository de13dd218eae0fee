"""The index behind `concordance()`."""

from sqlalchemy import Index, text

from honka.schema.models.corpus import Entry

Index("entry_key_trigram_idx", Entry.key, postgresql_using="gin", postgresql_ops={"key": "gin_trgm_ops"})

# Trigrams cannot find a kanji among kana that may be spelt any way, so this holds each text's kanji.
Index(
    "entry_kanji_idx",
    text("string_to_array(regexp_replace(text, '[ぁ-ヿ]'::text, ''::text, 'g'::text), NULL::text)"),
    postgresql_using="gin",
    _table=Entry.metadata.tables["entry"],
)
