"""Season words, how each stored haiku is counted, and the haiku that models wrote."""

from datetime import datetime
from typing import Any

from sqlalchemy import ARRAY, BigInteger, CheckConstraint, DateTime, Identity, Integer, Text, func
from sqlalchemy.dialects.postgresql import JSONB
from sqlalchemy.orm import Mapped

from honka.schema.models.base import Base, column, owner


class SeasonWord(Base):
    """One entry of one saijiki. The view kigo shows those in force."""

    __tablename__ = "season_word"
    __table_args__ = (CheckConstraint("season IN ('春', '夏', '秋', '冬', '新年', '雑')", name="season"),)

    source: Mapped[str] = column("shiki, model-written, or the name of a user's saijiki.", primary_key=True)
    position: Mapped[int] = column("Order within that saijiki.", primary_key=True)
    word: Mapped[str] = column("The kigo.")
    reading: Mapped[str] = column("Its reading in modern hiragana.")
    season: Mapped[str] = column("春, 夏, 秋, 冬 or 新年. 雑 says that the word is no kigo.")
    category: Mapped[str | None] = column("Its section of the saijiki, such as 天文.")
    variants: Mapped[list[str]] = column("Other spellings.", ARRAY(Text))
    inflects: Mapped[str | None] = column("verb or adjective, if its inflected forms count too.")


class HaikuReading(Base):
    """A haiku's words as they are pronounced. They are derived, and can be rebuilt."""

    __tablename__ = "haiku_reading"

    entry: Mapped[int] = owner("The haiku.", "entry.pk", primary_key=True)
    version: Mapped[str] = column("The version of the reader that found them.")
    words: Mapped[str] = column("Its line ends and words, packed. Read the view words instead.")


class HaikuScansion(Base):
    """How a stored haiku is counted. It is derived from the text and the saijiki, and can be rebuilt."""

    __tablename__ = "haiku_scansion"

    entry: Mapped[int] = owner("The haiku.", "entry.pk", primary_key=True)
    revision: Mapped[int] = column("The haiku's revision when it was counted.", BigInteger)
    written: Mapped[str] = column("Its text in hiragana and modern kanji, for edit distance as written.")
    sound: Mapped[str] = column("Its sound key, for edit distance by kana.")
    lines: Mapped[list[str]] = column("Each line in modern hiragana.", ARRAY(Text))
    morae: Mapped[list[int]] = column("The morae of each line.", ARRAY(Integer))
    kigo_found: Mapped[list[str]] = column("Each kigo found in it, as the saijiki spells it.", ARRAY(Text))
    kigo: Mapped[str | None] = column("The one of those that sets the season.")
    season: Mapped[str | None] = column("That kigo's season.")
    kireji: Mapped[list[str]] = column("Each や, かな or けり that cuts.", ARRAY(Text))
    well_formed: Mapped[bool] = column("Whether it passes the five checks of form.")


class Composition(Base):
    """A haiku that a model wrote. It is never part of the corpus."""

    __tablename__ = "composition"

    pk: Mapped[int] = column("Its number.", Identity(), primary_key=True)
    text: Mapped[str] = column("The haiku.")
    lines: Mapped[list[str]] = column("Each line in modern hiragana.", ARRAY(Text))
    kigo: Mapped[str] = column("Its kigo, as it spells it.")
    season: Mapped[str] = column("That kigo's season.")
    fluency: Mapped[float] = column("The language model's score. Higher is more fluent.")
    model: Mapped[str] = column("The model's name.")
    model_version: Mapped[str] = column("Digest of the model's weights.")
    settings: Mapped[dict[str, Any]] = column("The seed, count and other options that repeat it.", JSONB)
    checks: Mapped[dict[str, Any]] = column("The six checks, as they came out then.", JSONB)
    nearest_id: Mapped[str | None] = column("The nearest haiku in the corpus at that time.")
    nearest_text: Mapped[str | None] = column("Its text.")
    nearest_distance: Mapped[int | None] = column("Its edit distance.")
    created_at: Mapped[datetime] = column("When it was written.", DateTime(True), server_default=func.now())
    sense: Mapped[float | None] = column("The judge's probability that it is grammatical and makes sense.")
