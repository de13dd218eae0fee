"""The paper's encoder: SimCSE on one corpus, merged corpora or a curriculum, tested each epoch."""

import hashlib
import json
import random
import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any

from honka.encoders import registry
from honka.errors import HonkaError, requires_extra
from honka.progress import note
from honka.training.encoders.translations import TranslatedPoem, match_translations

_SENTENCE = re.compile(r"[^。]+。?[」』]?")


@dataclass(frozen=True)
class SimCSE:
    """The settings of a run. The paper gives only its epochs, so the other defaults are SimCSE's."""

    base: str
    curriculum: bool = False
    """One epoch on each corpus in order, but `epochs` on the last. Otherwise they are merged."""
    epochs: int = 5
    limit: int | None = None
    """A sample of this many texts from each corpus."""
    batch_size: int = 64
    learning_rate: float = 3e-5
    freeze_embeddings: bool = False
    bf16: bool = False
    segment: bool | None = None
    """Whether fugashi splits words first. None does so for models that expect Juman++."""
    seed: int = 0


def train_simcse(
    folder: Path,
    run: SimCSE,
    corpora: Mapping[str, Sequence[str]],
    test: Sequence[TranslatedPoem],
    restart: bool,
) -> list[dict[str, Any]]:
    """Train or resume, publish the last epoch's encoder, and return each epoch's scores."""
    from honka.encoders.simcse import Epoch, Training
    from honka.encoders.transformer import TransformerEncoder, expects_words

    stages = _stages(run, corpora)
    epochs = [Epoch(*stage) for stage in stages[:-1] + stages[-1:] * run.epochs]
    segment = expects_words(run.base) if run.segment is None else run.segment
    encoder = TransformerEncoder(folder.name, run.base, segment, run.bf16)
    # The number of epochs is no part of the recipe, so that a finished run can be carried further.
    recipe = repr((encoder.digest(), replace(run, base="", epochs=0), stages))
    checkpoint = folder / "checkpoint.pt"
    if restart:
        checkpoint.unlink(missing_ok=True)
    training = Training(
        encoder,
        checkpoint,
        hashlib.sha256(recipe.encode()).hexdigest(),
        batch_size=run.batch_size,
        learning_rate=run.learning_rate,
        freeze_embeddings=run.freeze_embeddings,
        seed=run.seed,
    )

    def report() -> None:
        note(", ".join(f"{name} {value}" for name, value in training.history[-1].items()))
        (folder / "history.json").write_text(json.dumps(training.history, indent=1), encoding="utf-8")
        if test:
            plot_accuracy({folder.name: training.history}, folder / "accuracy.png")

    def write(weights: Path) -> registry.Card:
        encoder.save(weights)
        texts = ", then ".join(name for name, _ in stages)
        trained = f"SimCSE from {run.base} on {texts}, {len(epochs)} epochs"
        return registry.Card("transformer", encoder.digest(), trained, segment, run.bf16)

    def scores() -> dict[str, int]:
        matches = match_translations(encoder, test)._asdict() if test else {}
        return {name: count for name, count in matches.items() if not name.endswith("_by_cosine")}

    training.run(epochs, scores, report)
    registry.publish(folder, write)
    return training.history


def _stages(run: SimCSE, corpora: Mapping[str, Sequence[str]]) -> list[tuple[str, list[str]]]:
    if not (run.epochs >= 1 and run.batch_size >= 2 and run.learning_rate > 0):
        raise HonkaError("training.bad_settings")
    stages = []
    for name, texts in corpora.items():
        # A repeated sentence in a batch would be its own negative.
        distinct = list(dict.fromkeys(sentence for text in texts for sentence in _SENTENCE.findall(text)))
        if run.limit is not None and run.limit < len(distinct):
            distinct = random.Random(run.seed).sample(distinct, run.limit)
        if len(distinct) < 2:
            raise HonkaError("training.too_few_texts", name=name)
        stages.append((name, distinct))
    if run.curriculum:
        return stages
    return [(" + ".join(corpora), list(dict.fromkeys(text for _, texts in stages for text in texts)))]


def plot_accuracy(histories: Mapping[str, Sequence[Mapping[str, Any]]], path: Path) -> None:
    """Accuracy by epoch, as in the paper's figures 2 and 3."""
    with requires_extra("train"):
        from matplotlib.figure import Figure

    figure = Figure(figsize=(6.4, 3.6), layout="constrained")
    axes = figure.subplots()
    for name, history in histories.items():
        rows = [row for row in history if "pairs" in row]
        accuracy = [row["poem_to_translation"] / row["pairs"] for row in rows]
        axes.plot([row["epoch"] for row in rows], accuracy, marker="o", label=name)
    axes.set(xlabel="Epoch (0 is the base model)", ylabel="Poems matched to their translation", ylim=(0, 1))
    axes.locator_params(axis="x", integer=True)
    axes.grid(alpha=0.3)
    if len(histories) > 1:
        axes.legend()
    figure.savefig(path, dpi=110)
