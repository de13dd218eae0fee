"""What the user says about the files that are to be read."""

from collections.abc import Mapping
from dataclasses import dataclass, field

from honka.text.reading import Form


@dataclass(frozen=True, slots=True)
class Options:
    form: Form | None = None
    """None leaves it to the file, which gives waka unless it shows otherwise."""
    columns: Mapping[str, str] = field(default_factory=dict)
    sheet: str | None = None
    encoding: str | None = None
