"""`honka evaluate`."""

from dataclasses import asdict
from pathlib import Path
from typing import Any

import click

from honka.cli.output import format_option, in_option, print_rows
from honka.cli.usage import CommandLineError

FOLDER = click.Path(exists=True, file_okay=False, path_type=Path)
negatives_option = click.option(
    "--negatives",
    type=click.Choice(["both", "random", "makurakotoba"], case_sensitive=False),
    default="both",
    show_default=True,
    help="The false pairs that the paper's classifiers train on.",
)


@click.command(
    epilog="""\b
Examples:
  honka evaluate --gold gold
  honka evaluate --gold gold --method honka --ablate --plot reliability.png
  honka evaluate --gold gold --method mlp --sweep --format csv
  honka evaluate --gold gold --method honka --in all
  honka evaluate --relations relations.tsv
  honka evaluate --allusions allusions.tsv --kind verse"""
)
@click.option("--gold", type=FOLDER, envvar="HONKA_GOLD", help="A folder of labelled pairs.")
@click.option(
    "--method",
    "methods",
    multiple=True,
    help="Only this method of `honka search`, quotes, or recall for stage one. May be repeated.",
)
@in_option
@negatives_option
@click.option("--ablate", is_flag=True, help="Add the default ranker without each group of features.")
@click.option("--sweep", is_flag=True, help="Add the paper's MLP at each learning rate and number of epochs.")
@click.option("--plot", type=click.Path(dir_okay=False, path_type=Path), help="Save a reliability plot here.")
@click.option(
    "--tale", is_flag=True, help="Instead, count the labelled quotations among the whole Genji's best hits."
)
@click.option(
    "--relations",
    type=click.Path(exists=True, dir_okay=False, path_type=Path),
    help="Instead, measure the scores on this table of labelled relations.",
)
@click.option(
    "--allusions",
    type=click.Path(exists=True, dir_okay=False, path_type=Path),
    help="Instead, measure search and quotes on this table of query, sources and kind.",
)
@click.option(
    "--kind",
    "kinds",
    type=click.Choice(["waka", "verse", "prose"], case_sensitive=False),
    multiple=True,
    help="Only the allusions of this kind. May be repeated.",
)
@format_option
def evaluate(
    output_format: str,
    tale: bool,
    relations: Path | None,
    allusions: Path | None,
    kinds: tuple[str, ...],
    **options: Any,
) -> None:
    """Cross-validate every method on the same folds."""
    from honka.api.evaluation import evaluate, evaluate_allusions, evaluate_relations, evaluate_tale

    if tale + bool(relations) + bool(allusions) > 1:
        raise CommandLineError("cli.one_measure")
    if allusions:
        measured = evaluate_allusions(allusions, within=options["within"], kinds=kinds)
        print_rows(map(asdict, measured), output_format)
        return
    if kinds:
        raise click.MissingParameter(param_type="option", param_hint="'--allusions'")
    if relations:
        print_rows([asdict(evaluate_relations(relations, plot=options["plot"]))], output_format)
        return
    if not options["gold"]:
        raise click.MissingParameter(param_type="option", param_hint="'--gold'")
    if tale:
        print_rows(map(asdict, evaluate_tale(options["gold"], within=options["within"])), output_format)
        return
    figures = evaluate(**options)
    if output_format != "table":
        print_rows(map(asdict, figures), output_format)
        return
    gold_sets = list(dict.fromkeys(row.gold_set for row in figures))
    rows = (
        {
            "set": f"{row.gold_set} ({row.queries})",
            "method": row.method,
            "MRR": f"{row.mrr:.3f}",
            "95% interval": f"{row.low:.2f} to {row.high:.2f}",
            "ranks 1 to 5": row.ranks,
            "top 5": f"{row.top_5:.2f}",
            "recall": f"{row.recall:.3f}",
        }
        for row in sorted(figures, key=lambda row: gold_sets.index(row.gold_set))
    )
    print_rows(rows, output_format)
