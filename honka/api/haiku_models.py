"""Writing haiku, and training and measuring the models that do it."""

import secrets
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from functools import cache, partial
from pathlib import Path
from typing import TYPE_CHECKING, Any

from filelock import FileLock, Timeout

from honka.api.haiku import haiku_session
from honka.errors import HonkaError, requires_extra
from honka.haiku import report
from honka.haiku.brief import constraints_for
from honka.haiku.check import HaikuCheck
from honka.haiku.generate import usual_temperature, write
from honka.haiku.judge.judge import load_judge
from honka.haiku.kept import are_kept, keep
from honka.haiku.kigo import NO_SEASON, season_named
from honka.haiku.model.examples import Examples, example_of, split
from honka.haiku.model.lstm import SHIPPED, Model, load_model, model_path
from honka.haiku.model.plain_haiku import plain_examples
from honka.haiku.model.settings import TrainingSettings
from honka.haiku.neighbours import keys_of
from honka.haiku.store import load_checker, map_stored
from honka.message import Message
from honka.progress import note
from honka.schema.poem import resolve_corpora

if TYPE_CHECKING:
    from honka.training.haiku_judge.rebuilding import TrainedJudge

_PLAIN_WEIGHT = 2


@dataclass(frozen=True, slots=True)
class GeneratedHaiku:
    haiku: list[HaikuCheck]
    """The likeliest to make sense first."""
    seed: int
    """With the same options and corpus, it gives the same haiku again."""
    sense: tuple[float | None, ...] = ()
    """For each, the judge's probability that it is grammatical and makes sense, if it was judged."""
    kept: bool = False
    """Whether all of them are in the view generated_haiku."""

    def as_dicts(self) -> list[dict[str, Any]]:
        return [
            haiku.as_dict() | {"sense": sense} for haiku, sense in zip(self.haiku, self.sense, strict=True)
        ]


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
    temperature: float | None = None,
    store: bool = True,
) -> GeneratedHaiku:
    """Write haiku that pass the six checks, and with `store` keep each once in the view generated_haiku."""
    seed = secrets.randbelow(1_000_000) if seed is None else seed
    season = season_named(season) if season is not None else None
    if season == NO_SEASON:
        raise HonkaError("haiku.seasonless")
    weights = load_model(model)
    temperature = usual_temperature(weights) if temperature is None else temperature
    with haiku_session() as db:
        checker = load_checker(db)
        constraints = constraints_for(checker, season, kigo, opening)
        written = write(weights, load_judge(), checker, constraints, count, seed, temperature)
        nearest = checker.corpus.nearest([keys_of(haiku.scansion) for haiku in written], 1)
        results = [
            replace(h.check, nearest=next(iter(near), None)) for h, near in zip(written, nearest, strict=True)
        ]
        if store:
            settings = {"count": count, "seed": seed, "temperature": temperature}
            asked = {"season": season, "kigo": kigo, "opening": opening}
            scored = [(result, haiku.draft) for result, haiku in zip(results, written, strict=True)]
            keep(db, scored, model, weights.version, settings | asked)
        kept = are_kept(db, [result.text for result in results])
    return GeneratedHaiku(results, seed, tuple(haiku.draft.sense for haiku in written), kept)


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
    model = _train(path, chosen, partial(_examples, chosen.pretrain, chosen.plain_haiku), restart)
    return TrainedHaikuModel(name, path, model.facts)


def train_haiku_judge(path: str | Path, model: str = SHIPPED) -> "TrainedJudge":
    """Rebuild the judge of drafts from the loaded haiku and the shipped labels, and save it at `path`."""
    with requires_extra("neural"):
        from honka.training.haiku_judge.rebuilding import build_judge
    from honka.training.haiku_judge.drafts import labelled_drafts

    weights = load_model(model)
    if not weights.with_readings:
        raise HonkaError("haiku_model.judge_needs_readings")
    examples = _examples((), plain=True)
    with haiku_session() as db:
        drafts = labelled_drafts(load_checker(db))
    return build_judge(Path(path), weights, examples.training + examples.validation + examples.test, drafts)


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
                note(Message("haiku_model.training", name=name))
                chosen = replace(settings, epochs=epochs, seed=run)
                _train(model_path(name), chosen, partial(examples, ()), False)
            trained.setdefault(settings.name, []).append(load_model(name))
    with haiku_session() as db:
        checker = load_checker(db)
        checker.lexicon.preload()
        rows = [report.report_row(name, each, checker, samples, seed) for name, each in trained.items()]
        rows += report.corpus_row(map_stored(db, lambda scansion: scansion, most=samples), checker)
    if chart:
        report.draw(rows, Path(chart))
    return rows


def _examples(pretrain: Sequence[str], plain: bool = False) -> Examples:
    with haiku_session(needs_waka=bool(pretrain)) as db:
        checker = load_checker(db)
        corpora, example = resolve_corpora(db, pretrain), partial(example_of, saijiki=checker.saijiki)
        tanka = list(filter(None, map_stored(db, example, "waka", corpora)))
        haiku = filter(None, map_stored(db, example))
        more = plain_examples(checker) if plain else []
    if pretrain and not tanka:
        raise HonkaError("haiku_model.no_tanka")
    examples = split(haiku, tanka)
    examples.training += more * _PLAIN_WEIGHT
    return examples


def _train(path: Path, settings: TrainingSettings, examples: Callable[[], Examples], restart: bool) -> Model:
    """The examples may take a load of the haiku, so they are made only once training can start."""
    with requires_extra("neural"):
        from honka.haiku.model.training import Run

    checkpoint = path.with_suffix(".checkpoint")
    path.parent.mkdir(parents=True, exist_ok=True)
    try:
        with FileLock(path.with_suffix(".lock"), blocking=False):
            if path.exists() and not checkpoint.exists() and not restart:
                raise HonkaError("haiku_model.exists", name=path.stem)
            model = Run(settings, examples()).train(checkpoint, resume=checkpoint.exists() and not restart)
            model.save(path)
    except Timeout as error:
        raise HonkaError("haiku_model.in_training", name=path.stem) from error
    return model
