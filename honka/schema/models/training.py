"""The rankers that users have trained."""

from datetime import datetime
from typing import Any

from sqlalchemy import DateTime, func
from sqlalchemy.dialects.postgresql import JSONB
from sqlalchemy.orm import Mapped

from honka.schema.models.base import Base, column


class TrainedModel(Base):
    """A ranker or classifier from honka train ranker, with all that is needed to fit it again."""

    __tablename__ = "trained_model"

    method: Mapped[str] = column("The method of honka search that uses it.", primary_key=True)
    labels: Mapped[Any] = column(
        "The pairs that it learnt from. They name poems by text, since ids may change.", JSONB, nullable=False
    )
    options: Mapped[Any] = column("The options that it was trained with.", JSONB, nullable=False)
    trained_at: Mapped[datetime] = column(
        "When the labels were given.", DateTime(timezone=True), server_default=func.now()
    )
    arrays: Mapped[bytes] = column("Its weights, as safetensors.")
    facts: Mapped[Any] = column(
        "Its digest, its features, and in fitted_for what the weights depend on.", JSONB, nullable=False
    )
    failed_for: Mapped[str | None] = column(
        "The shipped model and the load with which fitting it again last failed. Null if it did not."
    )
