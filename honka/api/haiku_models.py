"""Writing haiku, and training and measuring the models that do it."""

import secrets
from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cache, partial
from pathlib import Path
from typing import Any

from filelock import FileLock, Timeout

from honka.api.haiku import haiku_session
from honka.errors import HonkaError, requires_extra
from honka.haiku import report
from honka.haiku.check import HaikuCheck
from honka.haiku.generate import TEMPERATURE, constraints_for, write
from honka.haiku.kigo import NO_SEASON, season_named
from honka.haiku.model.examples import Examples, example_of, split
from honka.haiku.model.lstm import SHIPPED, Model, load_model, model_path
from honka.haiku.model.settings import TrainingSettings
from honka.haiku.neighbours import keys_of
from honka.haiku.store import load_checker, map_stored, record
from honka.progress import note
from honka.schema.poem import resolve_corpora


@dataclass(frozen=True, slots=True)
class GeneratedHaiku:
    haiku: list[HaikuCheck]
    """The most fluent first."""
    seed: int
    """With the same options and corpus, it gives the same haiku again."""


@dataclass(frozen=True, slots=True)
class TrainedHaikuModel:
    name: str
    path: Path
    facts: dict[str, Any]
    """Its settings, what it learnt from, and its held-out perplexity per character."""


def generate_haiku(
    count: int = 10,
    *,
    seed: int | None = None,
    season: str | None = None,
    kigo: str | None = None,
    opening: str | None = None,
    model: str = SHIPPED,
    temperature: float = TEMPERATURE,
    store: bool = True,
) -> GeneratedHaiku:
    """Write haiku that pass the six checks, and with `store` keep them in the view generated_haiku."""
    seed = secrets.randbelow(1_000_000) if seed is None else seed
    season = season_named(season) if season is not None else None
    if season == NO_SEASON:
        raise HonkaError("haiku.seasonless")
    weights = load_model(model)
    with haiku_session() as db:
        checker = load_checker(db)
        written = write(
            weights, checker, constraints_for(checker, season, kigo, opening), count, seed, temperature
        )
        nearest = checker.corpus.nearest([keys_of(haiku.scansion) for haiku in written], 1)
        results = [
            replace(h.check, nearest=next(iter(near), None)) for h, near in zip(written, nearest, strict=True)
        ]
        if store:
            settings = {"count": count, "seed": seed, "temperature": temperature}
            asked = {"season": season, "kigo": kigo, "opening": opening}
            scored = [(result, haiku.fluency) for result, haiku in zip(results, written, strict=True)]
            record(db, scored, model, weights.version, settings | asked)
    return GeneratedHaiku(results, seed)


def train_haiku_model(
    name: str | None = None, *, restart: bool = False, **settings: Any
) -> TrainedHaikuModel:
    """Train on the loaded haiku, with the fields of `TrainingSettings`.

    A run of the same name goes on from its last checkpoint, unless `restart` is set.
    """
    chosen = TrainingSettings(**settings)
    name = name or chosen.name
    if name in (SHIPPED, report.CORPUS):
        raise HonkaError("haiku_model.name_taken", name=name)
    path = model_path(name)
    model = _train(path, chosen, _examples(chosen.pretrain), restart)
    return TrainedHaikuModel(name, path, model.facts)


def haiku_report(
    models: Sequence[str] = (),
    *,
    samples: int = 10_000,
    runs: int = 1,
    epochs: int = TrainingSettings().epochs,
    seed: int = 0,
    chart: str | Path | None = None,
) -> list[report.ReportRow]:
    """How often plain samples pass each check, for these models or else the paper's five settings.

    Any of the five that has not been trained is trained first, `runs` times and for up to `epochs`.
    """
    if not 1 <= samples <= 1_000_000 or runs < 1 or seed < 0:
        raise HonkaError("haiku_model.bad_report")
    if chart and (
        Path(chart).suffix.lower() not in (".png", ".svg", ".pdf") or not Path(chart).parent.is_dir()
    ):
        raise HonkaError("haiku_model.bad_chart")
    trained = {name: [load_model(name)] for name in models}
    examples = cache(_examples)
    for settings in () if models else report.PAPER_SETTINGS:
        for run in range(runs):
            name = f"{settings.name}-run{run + 1}" if run else settings.name
            if not model_path(name).exists():
                note(f"Training {name}.")
                _train(model_path(name), replace(settings, epochs=epochs, seed=run), examples(()), False)
            trained.setdefault(settings.name, []).append(load_model(name))
    with haiku_session() as db:
        checker = load_checker(db)
        checker.lexicon.preload()
        rows = [report.report_row(name, each, checker, samples, seed) for name, each in trained.items()]
        rows += report.corpus_row(map_stored(db, lambda scansion: scansion, most=samples), checker)
    if chart:
        report.draw(rows, Path(chart))
    return rows


def _examples(pretrain: Sequence[str]) -> Examples:
    with haiku_session() as db:
        corpora, example = (
            resolve_corpora(db, pretrain),
            partial(example_of, saijiki=load_checker(db).saijiki),
        )
        tanka = list(filter(None, map_stored(db, example, "waka", corpora)))
        haiku = filter(None, map_stored(db, example))
    if pretrain and not tanka:
        raise HonkaError("haiku_model.no_tanka")
    return split(haiku, tanka)


def _train(path: Path, settings: TrainingSettings, examples: Examples, restart: bool) -> Model:
    with requires_extra("neural"):
        from honka.haiku.model.training import Run

    checkpoint = path.with_suffix(".checkpoint")
    path.parent.mkdir(parents=True, exist_ok=True)
    try:
        with FileLock(path.with_suffix(".lock"), blocking=False):
            if path.exists() and not checkpoint.exists() and not restart:
                raise HonkaError("haiku_model.exists", name=path.stem)
            model = Run(settings, examples).train(checkpoint, resume=checkpoint.exists() and not restart)
            model.save(path)
    except Timeout as error:
        raise HonkaError("haiku_model.in_training", name=path.stem) from error
    return model
