"""The paper's tables 3 and 5 and its figures 3 and 4, from plain roulette sampling."""

from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from pathlib import Path

import numpy as np

from honka.errors import requires_extra
from honka.haiku.check import CHECKS, Checker
from honka.haiku.model.lstm import Model
from honka.haiku.model.sampling import roulette
from honka.haiku.model.settings import TrainingSettings
from honka.haiku.neighbours import HaikuIndex
from honka.haiku.scansion import Scansion, scansion_of
from honka.progress import track
from honka.text.reader.reader import read

PAPER_SETTINGS = (
    TrainingSettings("char"),
    TrainingSettings("word"),
    TrainingSettings("sentencepiece"),
    TrainingSettings("char", markers=1),
    TrainingSettings("char", markers=2),
)
TABLES = {
    "Table 3 and figure 3: token units": ("char", "word", "sentencepiece"),
    "Table 5 and figure 4: line markers": ("char", "char-markers1", "char-markers2"),
}
CORPUS = "corpus"


@dataclass(frozen=True, slots=True)
class ReportRow:
    model: str
    samples: int
    passed: dict[str, float]
    """The share that passes each check, and `all`."""
    distances: dict[int, int]
    """How many samples lie at each edit distance from their nearest haiku in the corpus."""
    perplexity: float | None = None
    epochs: int | None = None


def report_row(name: str, runs: Sequence[Model], checker: Checker, samples: int, seed: int) -> ReportRow:
    """One setting, over every run of it."""
    random = np.random.default_rng(seed)
    texts = [text for model in runs for text in roulette(model, samples, random)]
    scansions = [
        scansion_of(read(text, checker.lexicon, "haiku")) for text in track(texts, f"Checking {name}")
    ]
    results = checker.check_all(scansions, limit=None)
    passed = {check: sum(check not in result.reasons for result in results) for check in CHECKS}
    passed["all"] = sum(result.ok for result in results)
    return ReportRow(
        name,
        len(results),
        {check: count / len(results) for check, count in passed.items()},
        dict(sorted(Counter(result.nearest.distance for result in results if result.nearest).items())),
        float(np.mean([model.facts["perplexity"] for model in runs])),
        max(len(model.facts["validation_perplexities"]) for model in runs),
    )


def corpus_row(scansions: Iterable[Scansion], checker: Checker) -> list[ReportRow]:
    """The loaded haiku themselves. Each is its own copy, so originality is not given."""
    results = replace(checker, corpus=HaikuIndex([], [], [])).check_all(list(scansions))
    passed = {
        check: float(np.mean([result.checks[check] for result in results]))
        for check in CHECKS[:-1]
        if results
    }
    return [ReportRow(CORPUS, len(results), passed, {})] if results else []


def draw(rows: Sequence[ReportRow], path: Path) -> None:
    """The histograms of edit distance, side by side."""
    with requires_extra("train"):
        from matplotlib.figure import Figure

    panels = {title: [row for row in rows if row.model in names] for title, names in TABLES.items()}
    panels["Other models"] = [row for row in rows if not any(row.model in names for names in TABLES.values())]
    panels = {
        title: shown for title, panel in panels.items() if (shown := [row for row in panel if row.distances])
    }
    figure = Figure(figsize=(5 * len(panels), 3.4), layout="constrained")
    for axes, (title, shown) in zip(
        figure.subplots(1, len(panels), squeeze=False, sharey=True)[0], panels.items(), strict=True
    ):
        for index, row in enumerate(shown):
            offset, width = (index - (len(shown) - 1) / 2) * 0.8 / len(shown), 0.8 / len(shown)
            shares = [100 * count / row.samples for count in row.distances.values()]
            axes.bar(np.array(list(row.distances)) + offset, shares, width, label=row.model)
        axes.set(title=title, xlabel="Edit distance to the nearest corpus haiku", ylabel="% of samples")
        axes.set(xlim=(-0.5, 14.5), xticks=range(15))
        axes.legend(frameon=False)
    figure.savefig(path)
