import json
import random
import signal
import time

import numpy as np
import pytest
import torch

import honka
from honka.api.haiku_models import _examples
from honka.haiku.decoding import Constraints
from honka.haiku.generate import _drafter, usual_temperature
from honka.haiku.model.lstm import load_model, model_path
from honka.haiku.model.network import batch_of
from honka.haiku.model.settings import TrainingSettings
from honka.haiku.model.tokenising import Tokeniser
from honka.haiku.model.training import Run
from honka.haiku.store import map_stored

SMALL = {"units": 16, "batch_size": 32}


@pytest.fixture(scope="module")
def examples(module_starter, tmp_path_factory):
    """Enough haiku to learn from, recombined from the starter's lines."""
    scansions = [
        scansion
        for scansion in map_stored(module_starter, lambda scansion: scansion)
        if scansion.morae == (5, 7, 5)
    ]
    lines = [["".join(word.text for word in line) for line in scansion.line_words] for scansion in scansions]
    choose = random.Random(0).choice
    middles = [middle for _, middle, _ in lines] + [
        f"{a}の{b}に"
        for a in "山川海空町村"
        for b in ("あなた", "ほとり", "かなた", "向かう", "なかば", "そばへ")
    ]
    path = tmp_path_factory.mktemp("haiku") / "mixed.txt"
    poems = {choose(lines)[0] + choose(middles) + choose(lines)[2] for _ in range(700)}
    path.write_text("\n".join(sorted(poems)), encoding="utf-8")
    honka.ingest_files([path], corpus="mixed", form="haiku")
    return _examples(["kokin"])


@pytest.fixture(autouse=True)
def home(tmp_path, monkeypatch):
    monkeypatch.setenv("HONKA_HOME", str(tmp_path))


@pytest.mark.parametrize(("markers", "between"), [(0, ("", "")), (1, ("|", "|")), (2, ("|", "$"))])
@pytest.mark.parametrize("tokens", ["char", "word", "sentencepiece"])
def test_tokens_spell_the_haiku_with_its_markers(examples, tokens, markers, between):
    tokeniser = Tokeniser(TrainingSettings(tokens, markers), examples.training)
    example = next(poem for poem in examples.training if not tokeniser.encode(poem).side_loss)
    first, second, third = example.lines
    spelt = "".join(tokeniser.token_table.tokens[token].text for token in tokeniser.encode(example).targets)
    assert spelt == first + between[0] + second + between[1] + third


def test_held_out_haiku_are_not_learnt(examples):
    learnt = {example.words for example in examples.training}
    assert examples.test
    assert not learnt & {example.words for example in examples.validation + examples.test}


@pytest.mark.parametrize("tokens", ["char", "reading"])
def test_numpy_gives_the_loss_that_torch_does(examples, tmp_path, tokens):
    run = Run(TrainingSettings(tokens, epochs=2, pretrain_epochs=1, learning_rate=0.02, **SMALL), examples)
    model = run.train(tmp_path / "checkpoint", resume=False)
    poem, memory, loss = run.test[0], model.start(1), 0.0
    for token, target, place in zip(poem.inputs, poem.targets, poem.places, strict=True):
        output = model.step(memory, np.array([token]), np.array([place]), np.array([poem.topic]))
        [logits] = output @ model.weights["writes"].T + model.weights["bias"]
        loss += np.log(np.exp(logits).sum()) - logits[target]
    with torch.no_grad():
        assert loss == pytest.approx(float(run.best.eval()(batch_of([poem], run.device))), rel=0.002)
    assert run.history[1] < run.history[0]


def test_the_temperature_reaches_a_model_without_readings(examples, tmp_path):
    run = Run(TrainingSettings("char", epochs=3, learning_rate=0.02, **SMALL), examples)
    model = run.train(tmp_path / "checkpoint", resume=False)

    def characters(temperature):
        draft = _drafter(model, None, Constraints(), temperature, np.random.default_rng(0))
        return len({character for each in draft(60) for character in each.text})

    assert characters(0.1) < characters(usual_temperature(model)) / 2


def test_a_resumed_run_ends_as_an_unbroken_one(examples, tmp_path):
    def train(name, epochs, resume=False, **settings):
        return Run(TrainingSettings(epochs=epochs, **SMALL, **settings), examples).train(
            tmp_path / name, resume
        )

    train("broken", 1)
    assert train("broken", 3, resume=True).version == train("whole", 3).version
    with pytest.raises(honka.HonkaError, match="other settings"):
        train("broken", 3, resume=True, markers=1)
    (tmp_path / "broken").write_bytes(b"damaged")
    with pytest.raises(honka.HonkaError, match="--restart"):
        train("broken", 3, resume=True)


def test_training_stops_early_and_keeps_the_best(examples, tmp_path):
    run = Run(
        TrainingSettings("word", epochs=200, patience=2, learning_rate=0.05, dropout=0, **SMALL), examples
    )
    run.train(tmp_path / "checkpoint", resume=False)
    assert np.argmin(run.history) == len(run.history) - 3
    assert run._perplexity(run.best, run.validation) == pytest.approx(min(run.history))


def test_a_killed_run_goes_on(examples, spawn, run):
    command = ["haiku", "train", "--tokens", "reading", "--units", "16", "--patience", "9999", "--epochs"]
    process = spawn(*command, "9999")
    while not model_path("reading").with_suffix(".checkpoint").exists():
        assert process.poll() is None
        time.sleep(0.05)
    assert "Another process" in run(*command, "1").stderr
    process.send_signal(signal.SIGKILL)
    process.wait()
    result = run(*command, "3")
    assert (result.exit_code, "Resuming" in result.stderr) == (0, True)
    assert len(load_model("reading").facts["validation_perplexities"]) >= 3
    assert honka.generate_haiku(1, model="reading", store=False).haiku[0].ok


def test_the_report_trains_and_measures_the_five_settings(examples, run, tmp_path):
    options = ["--samples", "30", "--epochs", "1"]
    result = run("haiku", "report", *options, "--format", "jsonl", "--chart", str(tmp_path / "chart.svg"))
    *rows, corpus = map(json.loads, result.stdout.splitlines())
    assert [row["model"] for row in rows] == [
        "char",
        "word",
        "sentencepiece",
        "char-markers1",
        "char-markers2",
    ]
    assert all(sum(row["distances"].values()) == 30 and row["all"] <= row["morae"] < 1 for row in rows)
    assert corpus["morae"] > 0.5
    assert "<svg" in (tmp_path / "chart.svg").read_text(encoding="utf-8")
    again = run("haiku", "report", *options)
    assert "Table 5" in again.stdout
    assert "Training" not in again.stderr
