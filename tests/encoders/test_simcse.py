import errno
import json

import pytest

import honka
from honka.encoders import registry, store
from honka.encoders.protocol import Phrase

transformers = pytest.importorskip("transformers")


@pytest.fixture(scope="module")
def base(tmp_path_factory):
    """A tiny BERT that reads kana one by one."""
    folder = tmp_path_factory.mktemp("bert")
    kana = [chr(code) for code in range(ord("ぁ"), ord("ん") + 1)]
    tokens = ["[PAD]", "[UNK]", "[CLS]", "[SEP]", "[MASK]", *kana, *(f"##{one}" for one in kana)]
    (folder / "vocab.txt").write_text("\n".join(tokens), encoding="utf-8")
    transformers.set_seed(0)
    config = transformers.BertConfig(
        vocab_size=len(tokens),
        hidden_size=16,
        num_hidden_layers=1,
        num_attention_heads=2,
        intermediate_size=32,
    )
    transformers.BertModel(config).save_pretrained(folder)
    return folder


@pytest.fixture
def train(db, own_home, load_nonsense, base):
    """The start of a command that trains on the corpus `mine`, and tests on halves of its poems."""
    rows = [f"{''.join(lines)},{''.join(lines[:3])}" for lines in load_nonsense("mine", 24)]
    (own_home / "pairs.csv").write_text("\n".join(["text,translation", *rows]), encoding="utf-8")
    options = ["--corpus", "mine", "--batch-size", 8, "--learning-rate", 0.003, "--format", "jsonl"]
    return ["train", "encoder", "--base", base, "--pairs", own_home / "pairs.csv", *options]


def history(result):
    assert result.exit_code == 0, result.stderr
    return [json.loads(line) for line in result.stdout.splitlines()]


def test_a_trained_encoder_is_plotted_and_serves_searches(db, train, own_home, run):
    epochs = history(run(*train, "--epochs", 4))
    assert [(row["epoch"], row["pairs"]) for row in epochs] == [(number, 24) for number in range(5)]
    assert epochs[-1]["loss"] < epochs[1]["loss"]
    assert (own_home / "encoders/simcse/accuracy.png").read_bytes().startswith(b"\x89PNG")
    tested = honka.evaluate_encoder("simcse", own_home / "pairs.csv")
    assert tested.poem_to_translation == epochs[-1]["poem_to_translation"]

    honka.use_encoder("simcse")
    assert store.stored_vectors(db).poems.shape == (24, 16)
    [(text,)] = db.execute("SELECT text FROM entry WHERE id = 'mine:3'")
    assert honka.similar(text)[0].poem.id == "mine:3"
    assert run("search", text).exit_code == 0


def test_a_killed_run_resumes_to_the_same_weights(train, spawn, run):
    process = spawn(*train, "--name", "killed", "--epochs", 1000)
    assert any(line.startswith("epoch 1,") for line in process.stderr)
    process.kill()
    epochs = 3 + process.stderr.read().count("epoch")
    process.wait()
    assert registry.trained_names() == []

    resumed = run(*train, "--name", "killed", "--epochs", epochs)
    assert "Resuming" in resumed.stderr
    assert history(resumed) == history(run(*train, "--name", "unbroken", "--epochs", epochs))
    assert registry.card_of("killed").version == registry.card_of("unbroken").version


def test_a_run_resumes_within_an_epoch(train, run, monkeypatch):
    from honka.encoders import simcse

    unbroken = history(run(*train, "--name", "unbroken", "--epochs", 1))
    save = simcse.Training._save

    def save_and_stop(training):
        save(training)
        raise KeyboardInterrupt

    with monkeypatch.context() as patch:
        patch.setattr(simcse, "_SECONDS_BETWEEN_CHECKPOINTS", -1)
        patch.setattr(simcse.Training, "_save", save_and_stop)
        assert run(*train, "--epochs", 1).exit_code == 1
    resumed = run(*train, "--epochs", 1)
    assert "after epoch 0 and 1 more" in resumed.stderr
    assert history(resumed) == unbroken


@pytest.mark.parametrize(
    ("options", "expected"), [(["--curriculum"], ["mine", "more", "more"]), ([], ["mine + more"] * 2)]
)
def test_corpora_are_merged_or_staged(train, run, load_nonsense, options, expected):
    load_nonsense("more", 10)
    epochs = history(run(*train, "--corpus", "more", "--epochs", 2, *options))
    assert [row["corpus"] for row in epochs[1:]] == expected


def test_other_settings_never_overwrite_a_run_unasked(train, run, own_home):
    history(run(*train, "--epochs", 1))
    assert "--restart" in run(*train, "--epochs", 1, "--seed", 1).stderr
    (own_home / "encoders/simcse/checkpoint.pt").write_bytes(b"PK")
    assert "damaged" in run(*train, "--epochs", 1).stderr
    assert len(history(run(*train, "--epochs", 1, "--seed", 1, "--restart"))) == 2


def test_damaged_weights_are_noticed(train, run, own_home):
    history(run(*train, "--epochs", 1))
    [path] = own_home.glob("encoders/simcse/*/model.safetensors")
    path.write_bytes(path.read_bytes()[:-8] + b"\1" * 8)
    assert "damaged" in run("encoder", "use", "simcse").stderr


def test_a_folder_without_a_model_is_one_message(train, run, own_home):
    result = run(*train, "--base", own_home)
    assert (result.exit_code, result.stderr.count("\n")) == (1, 1)
    assert "Cannot load the model" in result.stderr


def test_simcse_options_need_a_base(run):
    assert "--base" in run("train", "encoder", "--epochs", 2).stderr


def test_fugashi_splits_words_for_models_that_expect_jumanpp(base):
    from honka.encoders.transformer import TransformerEncoder, expects_words

    assert expects_words("nlp-waseda/roberta-base-japanese")
    assert not expects_words("FacebookAI/xlm-roberta-base")
    [split] = TransformerEncoder("split", base, segment=True).encode([Phrase("さくらのはな", "")])
    spaced, whole = TransformerEncoder("whole", base, segment=False).encode(
        [Phrase("さくら の はな", ""), Phrase("さくらのはな", "")]
    )
    assert split == pytest.approx(spaced, abs=1e-5)
    assert split != pytest.approx(whole, abs=1e-5)


def test_a_full_disk_keeps_the_last_checkpoint(train, run, monkeypatch):
    def full_disk(descriptor):
        raise OSError(errno.ENOSPC, "No space left on device")

    history(run(*train, "--epochs", 1))
    with monkeypatch.context() as patch:
        patch.setattr("os.fsync", full_disk)
        assert "disk space" in run(*train, "--epochs", 2).stderr
    assert "Resuming after epoch 1" in run(*train, "--epochs", 2).stderr
