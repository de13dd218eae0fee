"""A search beside the two other ways to do one."""

import compileall
import statistics
import subprocess
import sys
import time
from functools import cache
from itertools import islice
from pathlib import Path

import torch
from features import milliseconds
from load import HONKA
from scan import Exhaustive
from transformers import RobertaConfig, RobertaModel

import honka
from honka.ingest.catalogue.pinned import files

RUNS = 9
# About what Juman++ and SentencePiece make of a tanka and of one line, with the two special tokens.
POEM_TOKENS = 24
LINE_TOKENS = 7


def whole_processes(poems):
    """Median seconds of `honka search` and of the TF-IDF script, taking turns."""
    compileall.compile_dir(Path(honka.__file__).parent, quiet=1)  # as pip does on installing
    script = [sys.executable, Path(__file__).with_name("tfidf_search.py"), *files("hachidaishu")]
    times = [
        [_seconds([*command, poem]) for command in ([*HONKA, "search"], script)]
        for poem in islice(poems, RUNS)
    ]
    return [statistics.median(column) for column in zip(*times, strict=True)]


def _seconds(command):
    start = time.perf_counter()
    subprocess.run(command, check=True, capture_output=True)
    return time.perf_counter() - start


def papers_way(poems):
    """Median milliseconds to embed a poem and its lines and score every stored poem, with all in memory.

    The weights are random, which costs the same. Reading and tokenising are not counted.
    """
    exhaustive = Exhaustive()

    def embed(_):
        with torch.inference_mode():
            for shape in ((1, POEM_TOKENS), (5, LINE_TOKENS)):
                _roberta_base()(torch.randint(5, 30_000, shape))

    # Timed apart, since torch's threads and NumPy's slow each other down when they take turns.
    return milliseconds(embed, poems) + milliseconds(lambda _: exhaustive.best_five(0, 1), poems)


@cache
def _roberta_base():
    return RobertaModel(RobertaConfig(vocab_size=32_000), add_pooling_layer=False).eval()
