"""How valid, varied and fast generated haiku are, beside sampling and filtering.

    python benchmarks/haiku_generation.py [--count 500] [--beside char-markers1 default]

Every haiku is read afresh from its text. The models named by --beside are sampled by roulette and filtered
by the six checks; `honka haiku report` trains the paper's.
"""

import argparse
import time

import numpy as np

from honka.api.haiku import haiku_session
from honka.haiku.check import CHECKS
from honka.haiku.generate import TEMPERATURE, write
from honka.haiku.model.decoding import Constraints, Decoder
from honka.haiku.model.lstm import SHIPPED, load_model, model_names
from honka.haiku.model.sampling import roulette
from honka.haiku.store import load_checker
from honka.text.script.normalise import is_japanese


def afresh(checker, texts):
    return checker.check_all([checker.read(text) for text in texts if is_japanese(text)])


def rates(results):
    each = ", ".join(f"{check} {np.mean([r.checks[check] for r in results]):.1%}" for check in CHECKS)
    return f"{np.mean([result.ok for result in results]):.1%} of {len(results):,} pass ({each})"


def main():
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("--model", default=SHIPPED)
    parser.add_argument("--count", type=int, default=500)
    parser.add_argument(
        "--beside", nargs="*", default=[n for n in ("char-markers1", SHIPPED) if n in model_names()]
    )
    options = parser.parse_args()

    with haiku_session() as db:
        checker = load_checker(db)
        checker.lexicon.preload()
    model, random, drafts = load_model(options.model), np.random.default_rng(0), 4 * options.count

    def decoded():
        return [draft.text for draft in Decoder(model, TEMPERATURE).write(Constraints(), drafts, random)]

    print(f"Before any filter: {rates(afresh(checker, decoded()))}")
    texts = [
        haiku.check.text for haiku in write(model, checker, Constraints(), options.count, 0, TEMPERATURE)
    ]
    results = afresh(checker, texts)
    print(f"As delivered: {rates(results)}")
    first_lines, kigo = {result.lines[0] for result in results}, {result.kigo for result in results}
    print(f"{len(set(texts))} distinct, with {len(first_lines)} first lines and {len(kigo)} kigo")

    def sampled(name):
        rival = load_model(name)
        return lambda: sum(result.ok for result in afresh(checker, roulette(rival, drafts, random)))

    ways = {
        "generate: decode, rank, filter and vary": lambda: len(
            write(model, checker, Constraints(), options.count, 1, TEMPERATURE)
        ),
        "decode and filter": lambda: sum(result.ok for result in afresh(checker, decoded())),
        **{f"sample {name} and filter": sampled(name) for name in options.beside},
    }
    print("Valid haiku a second of CPU:")
    for label, way in ways.items():
        started = time.process_time()
        print(f"  {label:42} {way() / (time.process_time() - started):7.0f}")


if __name__ == "__main__":
    main()
