"""The default encoder: sums of n-gram vectors trained contrastively on waka. It needs only NumPy."""

from collections.abc import Sequence
from functools import cache, cached_property
from pathlib import Path

from honka.encoders.closeness import closeness
from honka.encoders.ngrams import line_ngrams, poem_ngrams
from honka.encoders.protocol import Phrase, Vectors
from honka.encoders.table import NgramVectors, describe_table

DEFAULT = "default"
SHIPPED = Path(__file__).with_name("weights")
LINE_FILE = "lines.npz"
POEM_FILE = "poems.npz"


class NgramEncoder:
    """One table for lines and one for whole texts, each read when it is first needed."""

    def __init__(self, name: str, folder: Path) -> None:
        self.name = name
        self.folder = folder
        self.line_version, self.line_dimensions = describe_table(folder / LINE_FILE)
        self.poem_version, self.dimensions = describe_table(folder / POEM_FILE)
        self.version = f"{self.line_version}-{self.poem_version}"

    @cached_property
    def line_table(self) -> NgramVectors:
        return NgramVectors.load(self.folder / LINE_FILE, self.line_version)

    @cached_property
    def poem_table(self) -> NgramVectors:
        return NgramVectors.load(self.folder / POEM_FILE, self.poem_version)

    def encode(self, phrases: Sequence[Phrase]) -> Vectors:
        return self.poem_table.embed(poem_ngrams(phrases), len(phrases))

    def rescore(self, query: Phrase, candidates: Sequence[Phrase]) -> Vectors:
        return closeness(self.poem_table, query, candidates)

    def encode_lines(self, lines: Sequence[Phrase]) -> Vectors:
        """Spelling plays no part: only the kana key counts."""
        return self.encode_keys([line.key for line in lines])

    def encode_keys(self, keys: Sequence[str]) -> Vectors:
        return self.line_table.embed(line_ngrams(keys), len(keys))


@cache
def default_encoder() -> NgramEncoder:
    return NgramEncoder(DEFAULT, SHIPPED)
