"""The word lists that ship with the reader."""

from pathlib import Path


def table(name: str) -> list[list[str]]:
    """The rows of `data/NAME.tsv`, without its comments."""
    lines = (Path(__file__).parent / "data" / f"{name}.tsv").read_text(encoding="utf-8").splitlines()
    return [line.split("\t") for line in lines if line and not line.startswith("#")]
