"""`honka haiku generate`, `train` and `report`."""

from collections.abc import Sequence
from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from honka.cli.haiku_output import CHECK_COLUMNS, check_row
from honka.cli.output import Row, format_option, print_rows
from honka.haiku.model.settings import TrainingSettings
from honka.message import Message
from honka.progress import note

if TYPE_CHECKING:
    from honka.haiku.report import ReportRow

_DEFAULT = TrainingSettings()
_SHOWN = {"show_default": True}


@click.command(
    context_settings=_SHOWN,
    epilog="""\b
Examples:
  honka haiku generate --count 5 --seed 1
  honka haiku generate --season winter
  honka haiku generate --kigo 天の川 --opening 山寺や""",
)
@click.option("--count", type=int, default=10, help="How many haiku to write.")
@click.option("--seed", type=int, help="The same seed and options give the same haiku.")
@click.option("--season", help="spring, summer, autumn, winter or new-year, or the same in Japanese.")
@click.option("--kigo", help="A kigo that every haiku must have.")
@click.option("--opening", metavar="LINE", help="A first line of five morae.")
@click.option("--model", default="default", help="The shipped model, or one that `honka haiku train` made.")
@click.option("--temperature", type=float, help="From 0.1 to 2. Higher is more surprising.")
@click.option("--store/--no-store", default=True, help="Keep them in the SQL view generated_haiku.")
@format_option
def generate(output_format: str, **options: Any) -> None:
    """Write haiku that pass all six checks, the likeliest to make sense first."""
    from honka.api.haiku_models import generate_haiku

    written = generate_haiku(**{name: value for name, value in options.items() if value is not None})
    if output_format == "jsonl":
        print_rows(written.as_dicts(), output_format)
    else:
        columns = CHECK_COLUMNS[:-1] if output_format == "csv" else ["text", "lines", "kigo", "season"]
        print_rows(map(check_row, written.haiku), output_format, columns)
    if options["seed"] is None:
        note(Message("cli_notes.same_seed", seed=written.seed))


@click.command(
    context_settings=_SHOWN,
    epilog="""\b
Examples:
  honka haiku train --tokens char --markers 1
  honka haiku train --tokens word --epochs 1600 --patience 1600 --batch-size 2048 --learning-rate 0.001
  honka haiku train --tokens reading --pretrain modern-tanka --name mine""",
)
@click.option(
    "--tokens",
    type=click.Choice(["char", "word", "sentencepiece", "reading"], case_sensitive=False),
    default=_DEFAULT.tokens,
    help="The paper's three units, or words with their readings, which can be decoded under the constraints.",
)
@click.option("--markers", type=click.IntRange(0, 2), default=_DEFAULT.markers, help="Kinds of line marker.")
@click.option("--name", help="What to call the model.  [default: after its tokens and markers]")
@click.option("--units", default=_DEFAULT.units, type=click.IntRange(1, 4096), help="Width of each layer.")
@click.option("--epochs", default=_DEFAULT.epochs, help="The most passes over the haiku.")
@click.option("--patience", default=_DEFAULT.patience, help="Stop after this many epochs with no gain.")
@click.option("--batch-size", default=_DEFAULT.batch_size, help="Poems in each step.")
@click.option("--learning-rate", default=_DEFAULT.learning_rate, help="Adam's step size.")
@click.option("--dropout", default=_DEFAULT.dropout, help="Share of units dropped in training.")
@click.option("--pretrain", multiple=True, metavar="CORPUS", help="Learn these tanka first. May be repeated.")
@click.option("--pretrain-epochs", default=_DEFAULT.pretrain_epochs, help="Passes over the tanka.")
@click.option("--plain-haiku", is_flag=True, help="Learn from the model-written haiku that ship too.")
@click.option("--seed", default=_DEFAULT.seed, help="Seed of the starting weights and the batches.")
@click.option("--restart", is_flag=True, help="Start afresh, and replace the model of this name.")
def train(**options: Any) -> None:
    """Train a two-layer LSTM on the loaded haiku, on a GPU if there is one.

    Run it again to go on from the last finished epoch.
    """
    from honka.api.haiku_models import train_haiku_model

    model = train_haiku_model(**options)
    click.echo(f"{model.name}: held-out perplexity {model.facts['perplexity']:.2f} per character")
    note(Message("cli_notes.haiku_model_saved", path=model.path, name=model.name))


@click.command(
    "train-judge",
    epilog="""\b
Examples:
  honka haiku train-judge honka/haiku/judge/judge.safetensors""",
)
@click.argument("path", type=click.Path(dir_okay=False, path_type=Path))
@click.option("--model", default="default", show_default=True, help="The model whose drafts it is to judge.")
def train_judge(path: Path, model: str) -> None:
    """Rebuild the judge of drafts from the loaded haiku and the shipped labels, and save it at PATH."""
    from honka.api.haiku_models import train_haiku_judge

    judge = train_haiku_judge(path, model)
    click.echo(f"{judge.drafts:,} labelled drafts: AUC {judge.auc:.3f} on a held-out fifth")


@click.command(
    context_settings=_SHOWN,
    epilog="""\b
Examples:
  honka haiku report --samples 2000 --epochs 10 --chart distances.png
  honka haiku report default mine --format csv""",
)
@click.argument("models", nargs=-1)
@click.option("--samples", default=10_000, help="Haiku to sample from each model.")
@click.option("--runs", default=1, help="Models to train for each setting. The paper has 4.")
@click.option("--epochs", default=_DEFAULT.epochs, help="The most epochs for a setting not yet trained.")
@click.option("--seed", default=0, help="Seed of the samples.")
@click.option(
    "--chart", type=click.Path(dir_okay=False, path_type=Path), help="Draw the histograms here too."
)
@format_option
def report(output_format: str, **options: Any) -> None:
    """Measure how often plain samples pass each check, and how near they lie to the corpus.

    With no MODELS, it rebuilds the paper's tables 3 and 5, and first trains any of the five settings that
    has no model yet.
    """
    from honka.api.haiku_models import haiku_report
    from honka.haiku.report import CORPUS, TABLES

    rows = haiku_report(**options)
    if output_format != "table":
        print_rows(map(_flat, rows), output_format)
        return
    for title, names in ({"Models": options["models"]} if options["models"] else TABLES).items():
        _show(title, [row for row in rows if row.model in (*names, CORPUS)])


def _flat(row: "ReportRow") -> Row:
    return {
        "model": row.model,
        "samples": row.samples,
        **row.passed,
        "perplexity": row.perplexity,
        "epochs": row.epochs,
        "distances": row.distances,
    }


def _show(title: str, rows: Sequence["ReportRow"]) -> None:
    click.secho(title, bold=True)
    shares = (
        {"model": row.model}
        | {check: f"{share:.1%}" for check, share in row.passed.items()}
        | {"perplexity": row.perplexity and f"{row.perplexity:.1f}", "epochs": row.epochs}
        for row in rows
    )
    print_rows(shares, "table")
    click.echo()
    sampled = [row for row in rows if row.distances]
    distances = range(max((max(row.distances) for row in sampled), default=-1) + 1)
    bars = (
        {"distance": d} | {row.model: _bar(row.distances.get(d, 0) / row.samples) for row in sampled}
        for d in distances
    )
    print_rows(bars, "table")
    click.echo()


def _bar(share: float) -> str:
    return f"{share:6.1%} {'█' * round(share * 40)}"
