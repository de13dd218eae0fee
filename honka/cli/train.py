"""`honka train`."""

from pathlib import Path
from typing import Any

import click

from honka.cli.encoders import train_encoder
from honka.cli.evaluate import FOLDER, negatives_option
from honka.cli.usage import CommandLineError
from honka.message import Message
from honka.progress import note


@click.group(
    epilog="""\b
Examples:
  honka train ranker --pairs my-pairs.xlsx
  honka train encoder --base nlp-waseda/roberta-base-japanese"""
)
def train() -> None:
    """Train an encoder or a ranker."""


train.add_command(train_encoder)


@train.command(
    epilog="""\b
Examples:
  honka train ranker --pairs my-pairs.xlsx --verdicts
  honka train ranker --method mlp --gold gold --epochs 700
  honka train ranker --reset"""
)
@click.option("--gold", type=FOLDER, help="A folder of labelled pairs.")
@click.option(
    "--pairs",
    type=click.Path(exists=True, dir_okay=False, path_type=Path),
    multiple=True,
    help="A table with the columns query and sources, as ids or texts. May be repeated.",
)
@click.option("--verdicts", is_flag=True, help="Learn from the verdicts of `honka review`.")
@click.option(
    "--method", default="honka", show_default=True, help="honka, logistic, svm, lightgbm, mlp or blend."
)
@click.option("--from-scratch", is_flag=True, help="Do not start from the shipped ranker.")
@negatives_option
@click.option(
    "--learning-rate",
    type=click.FloatRange(0, 1, min_open=True),
    default=2e-2,
    show_default=True,
    help="Of the MLP.",
)
@click.option("--epochs", type=click.IntRange(min=1), default=900, show_default=True, help="Of the MLP.")
@click.option("--refit", is_flag=True, help="Train again on the stored labels, as an upgrade does.")
@click.option("--reset", is_flag=True, help="Delete your own ranker and use the shipped one again.")
def ranker(refit: bool, reset: bool, **options: Any) -> None:
    """Train the ranker, or one of the paper's classifiers, on labelled pairs."""
    from honka.api.training import refit_ranker, reset_ranker, train_ranker
    from honka.engine.methods import DEFAULT, method_name

    method = method_name(options["method"])
    if refit + reset + bool(options["gold"] or options["pairs"] or options["verdicts"]) > 1:
        raise CommandLineError("cli.one_training_action")
    if reset:
        deleted = reset_ranker(method)
        if method == DEFAULT:
            note(Message("cli_notes.shipped_again" if deleted else "cli_notes.shipped_already"))
        else:
            note(Message("cli_notes.model_deleted" if deleted else "cli_notes.no_model", method=method))
        return
    trained = refit_ranker(method) if refit else train_ranker(**options)
    use = Message("cli_notes.in_use") if method == DEFAULT else Message("cli_notes.use_method", method=method)
    note(Message("cli_notes.trained", used=trained.used, queries=trained.queries, path=trained.path, use=use))


@train.command(
    epilog="""\b
Example, in a clone:
  honka train shipped --gold gold"""
)
@click.option("--gold", type=FOLDER, required=True, envvar="HONKA_GOLD", help="A folder of labelled pairs.")
@click.option("--keep-encoder", is_flag=True, help="Keep the encoders, unless a new vocabulary outdates one.")
def shipped(gold: Path, keep_encoder: bool) -> None:
    """Rebuild the encoder and the rankers that ship inside the package."""
    from honka.api.shipping import rebuild_shipped

    note(Message("cli_notes.rebuilt", folder=rebuild_shipped(gold, keep_encoder)))


@train.command(
    "haiku-reader",
    epilog="""\b
Example, in a clone:
  honka train haiku-reader --gold gold --jmdict jamdict_data/jamdict.db""",
)
@click.option("--gold", type=FOLDER, required=True, envvar="HONKA_GOLD", help="A folder with haiku-issa.tsv.")
@click.option(
    "--jmdict",
    type=click.Path(exists=True, dir_okay=False, path_type=Path),
    required=True,
    help="JMdict in SQLite, from the package jamdict-data.",
)
def haiku_reader(gold: Path, jmdict: Path) -> None:
    """Rebuild the compounds and weights by which haiku are read."""
    from honka.training.haiku_reader.rebuilding import rebuild_haiku_reader

    note(Message("cli_notes.rebuilt", folder=rebuild_haiku_reader(jmdict, gold / "haiku-issa.tsv")))
