"""`honka encoder` and `honka train encoder`."""

from dataclasses import asdict
from pathlib import Path
from typing import Any

import click
from click.core import ParameterSource

from honka.cli.output import format_option, print_rows
from honka.cli.usage import CommandLineError
from honka.message import Message
from honka.progress import note

_FOR_EITHER_KIND = ("name", "seed", "output_format")

pairs_option = click.option(
    "--pairs",
    type=click.Path(exists=True, dir_okay=False, path_type=Path),
    help="Test on this table, with the columns text and translation, and not on the Hyakunin Isshu.",
)


@click.group(
    epilog="""\b
Examples:
  honka encoder list
  honka encoder test simcse
  honka encoder use simcse"""
)
def encoder() -> None:
    """List, test and choose the models that turn poems into vectors."""


@encoder.command("list", epilog="\b\nExamples:\n  honka encoder list --format jsonl")
@format_option
def list_encoders(output_format: str) -> None:
    """Show the encoders that you have, and which one searches use."""
    from honka.api import encoders

    print_rows(map(asdict, encoders.list_encoders()), output_format)


@encoder.command(
    epilog="""\b
Examples:
  honka encoder use simcse
  honka encoder use sentence-transformers/paraphrase-multilingual-MiniLM-L12-v2
  honka encoder use default"""
)
@click.argument("name")
def use(name: str) -> None:
    """Embed the database with an encoder, and search with it from then on.

    Searches run on the old vectors until the new ones are complete. An interruption changes nothing.
    """
    from honka.api import encoders

    encoders.use_encoder(name)
    note(Message("cli_notes.encoder_in_use", name=name))


@encoder.command(
    epilog="""\b
Examples:
  honka encoder test
  honka encoder test default simcse --pairs translations.csv"""
)
@click.argument("names", nargs=-1)
@pairs_option
@format_option
def test(names: tuple[str, ...], pairs: Path | None, output_format: str) -> None:
    """Match each poem of the Hyakunin Isshu to its modern translation, and back.

    With no name, test the encoder that searches use.
    """
    from honka.api import encoders

    chosen = names or [info.name for info in encoders.list_encoders() if info.active]
    rows = [{"encoder": name, **encoders.evaluate_encoder(name, pairs)._asdict()} for name in chosen]
    print_rows(rows, output_format)


@click.command(
    "encoder",
    epilog="""\b
Examples:
  honka train encoder
  honka train encoder --base nlp-waseda/roberta-base-japanese --corpus hachidaishu --corpus genji
  honka train encoder --base nlp-waseda/roberta-base-japanese --name staged --curriculum \\
      --corpus old-prose --corpus modern-tanka --corpus hachidaishu""",
)
@click.option("--name", help="What to call it.  [default: waka, or simcse with --base]")
@click.option("--base", metavar="MODEL", help="Train this Hugging Face model or folder with SimCSE.")
@click.option(
    "--corpus",
    "corpora",
    multiple=True,
    default=["hachidaishu"],
    show_default=True,
    help="A catalogue corpus or a loaded one. Several are merged.",
)
@click.option(
    "--curriculum", is_flag=True, help="One epoch on each corpus in order, and --epochs on the last."
)
@click.option("--epochs", type=click.IntRange(1, 1000), default=5, show_default=True)
@click.option(
    "--limit", type=click.IntRange(min=2), help="Take a sample of this many texts from each corpus."
)
@click.option("--batch-size", type=click.IntRange(min=2), default=64, show_default=True)
@click.option("--learning-rate", type=click.FloatRange(0, 1, min_open=True), default=3e-5, show_default=True)
@click.option(
    "--freeze-embeddings", is_flag=True, help="Leave the word embeddings as they are, to save time."
)
@click.option("--bf16", is_flag=True, help="Train and encode in bfloat16: faster where the processor has it.")
@click.option(
    "--segment/--no-segment",
    default=None,
    help="Split words with fugashi first.  [default: for models that expect Juman++]",
)
@pairs_option
@click.option("--restart", is_flag=True, help="Start again, and not from the last checkpoint.")
@click.option("--seed", type=click.IntRange(min=0), default=0, show_default=True)
@format_option
@click.pass_context
def train_encoder(
    context: click.Context,
    /,
    name: str | None,
    corpora: tuple[str, ...],
    pairs: Path | None,
    restart: bool,
    output_format: str,
    **run: Any,
) -> None:
    """Train an encoder: the default kind, or with --base the paper's.

    The same command resumes an interrupted run with --base. `honka encoder use NAME` puts the result to work.
    """
    from honka.api import encoders
    from honka.training.encoders.paper import SimCSE

    if run["base"] is not None:
        trained = encoders.train_simcse(
            SimCSE(**run), corpora, name or "simcse", pairs=pairs, restart=restart
        )
    else:
        for option in context.command.params:
            given = context.get_parameter_source(option.name or "") is ParameterSource.COMMANDLINE
            if given and option.name not in _FOR_EITHER_KIND:
                raise CommandLineError("cli.option_needs_base", option=option.opts[0])
        trained = encoders.train_encoder(name or "waka", seed=run["seed"])
    print_rows(trained.history, output_format)
    note(Message("cli_notes.encoder_saved", folder=trained.folder, name=trained.name))
