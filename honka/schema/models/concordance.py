"""The index behind `concordance()`."""

from sqlalchemy import Index

from honka.schema.models.corpus import Entry

Index("entry_key_trigram_idx", Entry.key, postgresql_using="gin", postgresql_ops={"key": "gin_trgm_ops"})
