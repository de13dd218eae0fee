"""What a training run is asked to do."""

from dataclasses import dataclass
from typing import Literal, get_args

from honka.errors import HonkaError

Unit = Literal["char", "word", "sentencepiece", "reading"]


@dataclass(frozen=True, slots=True)
class TrainingSettings:
    tokens: Unit = "char"
    """One of the paper's three units, or `reading`: words that carry their readings."""
    markers: int = 0
    """How many kinds of line marker stand in the text: 0, 1 or 2."""
    units: int = 128
    epochs: int = 30
    patience: int = 3
    """Epochs without a better validation loss, after which training stops."""
    batch_size: int = 128
    learning_rate: float = 0.01
    dropout: float = 0.1
    pretrain: tuple[str, ...] = ()
    """Corpora of tanka to learn first."""
    pretrain_epochs: int = 3
    seed: int = 0
    plain_haiku: bool = False
    """Whether to learn from the model-written haiku that ship with honka too."""

    def __post_init__(self) -> None:
        if self.tokens not in get_args(Unit):
            raise HonkaError("haiku_model.bad_tokens", choices=get_args(Unit))
        if self.markers not in (0, 1, 2):
            raise HonkaError("haiku_model.bad_markers")
        if self.markers and self.tokens == "reading":
            raise HonkaError("haiku_model.markers_with_readings")
        if min(self.units, self.epochs, self.patience, self.batch_size) < 1 or not self.learning_rate > 0:
            raise HonkaError("haiku_model.not_positive")
        if not 0 <= self.dropout < 1 or min(self.seed, self.pretrain_epochs) < 0:
            raise HonkaError("haiku_model.out_of_range")

    @property
    def name(self) -> str:
        """char, char-markers1, word and so on."""
        markers = f"-markers{self.markers}" if self.markers else ""
        return f"{self.tokens}{markers}{'-pretrained' if self.pretrain else ''}"
