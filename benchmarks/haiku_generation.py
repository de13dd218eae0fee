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
from honka.haiku.decoding import Constraints, Decoder
from honka.haiku.generate import TEMPERATURE, write
from honka.haiku.judge.judge import load_judge
from honka.haiku.model.lstm import SHIPPED, load_model, model_names
from honka.haiku.model.sampling import roulette
from honka.haiku.store import load_checker
from honka.text.script.normalise import is_japanese


def afresh(checker, texts):
    return checker.check_all([checker.read(text) for text in texts if is_japanese(text)])


def rates(results):
    each = ", ".join(f"{check} {np.mean([r.checks[check] for r in results]):.1%}" for check in CHECKS)
    return f"{np.mean([result.ok for result in results]):.1%} of {len(results):,} pass ({each})"


def variety(checker, texts):
    scansions = [checker.read(text) for text in texts]
    results = checker.check_all(scansions, limit=None)
    first, middle, last = (len(set(lines)) for lines in zip(*(r.lines[:3] for r in results), strict=False))
    words = {word.chars for scansion in scansions for word in scansion.words}
    return (
        f"{len(set(texts))} distinct, with {first}, {middle} and {last} first, middle and last lines, "
        f"{len({r.kigo for r in results})} kigo and {len(words)} words; "
        f"mean distance from the corpus {np.mean([r.nearest.distance for r in results]):.2f}"
    )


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
        decoder = Decoder(model, load_judge(), TEMPERATURE)
        return [draft.text for draft in decoder.write(Constraints(), drafts, random)]

    def delivered(seed, count=options.count):
        return write(model, load_judge(), checker, Constraints(), count, seed, TEMPERATURE)

    print(f"Before any filter: {rates(afresh(checker, decoded()))}")
    texts = [haiku.check.text for haiku in delivered(0)]
    print(f"As delivered: {rates(afresh(checker, texts))}")
    print(f"In one batch: {variety(checker, texts)}")
    tens = [haiku.check.text for seed in range(options.count // 10) for haiku in delivered(seed, 10)]
    print(f"Ten at a time: {variety(checker, tens)}")

    def sampled(name):
        rival = load_model(name)
        return lambda: sum(result.ok for result in afresh(checker, roulette(rival, drafts, random)))

    ways = {
        "generate: decode, rank, filter and vary": lambda: len(delivered(1)),
        "decode and filter": lambda: sum(result.ok for result in afresh(checker, decoded())),
        **{f"sample {name} and filter": sampled(name) for name in options.beside},
    }
    print("Valid haiku a second of CPU:")
    for label, way in ways.items():
        started = time.process_time()
        print(f"  {label:42} {way() / (time.process_time() - started):7.0f}")


if __name__ == "__main__":
    main()
