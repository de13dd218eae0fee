"""The reliability plot."""

import errno
import os
from pathlib import Path

import numpy as np

from honka.engine.index.window import Column
from honka.errors import HonkaError, requires_extra

_EDGES = (0.01, 0.03, 0.1, 0.2, 0.35, 0.5, 0.7, 0.85)


def plot_path(plot: str | Path | None) -> Path | None:
    """Checked before the measuring, which takes minutes."""
    if not plot:
        return None
    with requires_extra("train"):
        from matplotlib.backend_bases import FigureCanvasBase

    path, formats = Path(plot), FigureCanvasBase.get_supported_filetypes()
    if path.suffix and path.suffix[1:].lower() not in formats:
        raise HonkaError("training.unknown_plot_format", path=path)
    if not path.parent.is_dir():
        raise HonkaError("export.cannot_write", path=path, reason=os.strerror(errno.ENOENT))
    return path


def reliability(probability: Column, right: Column, weight: Column) -> tuple[Column, Column, Column]:
    """For each band of probability: the mean given, the share that was right, and the number of pairs."""
    band = np.digitize(probability, _EDGES)
    counts = np.bincount(band)
    given, observed = (
        np.bincount(band, weight * values)[counts > 0] / np.bincount(band, weight)[counts > 0]
        for values in (probability, right)
    )
    return given, observed, counts[counts > 0]


def plot_reliability(probability: Column, right: Column, weight: Column, path: Path) -> None:
    with requires_extra("train"):
        from matplotlib.figure import Figure

    given, observed, counts = reliability(probability, right, weight)
    figure = Figure(figsize=(5, 5), layout="constrained")
    axes = figure.subplots()
    axes.plot([0, 1], [0, 1], color="0.7", linestyle="--")
    axes.errorbar(given, observed, 1.96 * np.sqrt(observed * (1 - observed) / counts), marker="o", capsize=3)
    for x, y, count in zip(given, observed, counts, strict=True):
        if x > 0.03:
            axes.annotate(f"{count:,} pairs", (x, y), xytext=(8, -10), textcoords="offset points", fontsize=8)
    axes.set(xlabel="probability given", ylabel="share labelled as honkadori", title="Held-out labels")
    figure.savefig(path, dpi=110)
