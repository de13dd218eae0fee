import json
import time

import pytest

import honka
from honka.encoders import registry, store
from honka.encoders.default import default_encoder
from honka.encoders.protocol import Phrase
from honka.schema.opening import open_connection


def lengths(db):
    """The lengths of all stored poem vectors and line vectors."""
    statement = "SELECT array_agg(DISTINCT vector_dims(embedding)) FROM {}_embedding"
    return [db.execute(statement.format(kind)).fetchone()[0] for kind in ("poem", "line")]


@pytest.fixture
def poem(db, load_nonsense):
    return "".join(load_nonsense("mine", 30)[0])


def test_switching_replaces_every_vector(db, poem, publish_random, load_nonsense, run):
    publish_random("other")
    assert run("encoder", "use", "other").exit_code == 0
    load_nonsense("later", 2)
    assert lengths(db) == [[24], [16]]
    assert honka.similar(poem)[0].poem.id == "mine:1"
    listed = map(json.loads, run("encoder", "list", "--format", "jsonl").stdout.splitlines())
    assert {row["name"]: row["active"] for row in listed} == {"default": False, "other": True}

    honka.use_encoder("default")
    assert lengths(db) == [[default_encoder().dimensions], [default_encoder().line_dimensions]]


def test_searches_go_on_during_a_switch_and_after_it_is_killed(db, poem, publish_random, spawn):
    publish_random("other")
    before = honka.similar(poem)
    waiting = "SELECT FROM pg_locks WHERE relation = 'line_embedding'::regclass AND NOT granted"
    with open_connection() as blocker, blocker.transaction():
        # This stops the switch after it has written the poems' vectors, and before the lines'.
        blocker.execute("LOCK line_embedding IN SHARE MODE")
        switch = spawn("encoder", "use", "other")
        while not db.execute(waiting).rowcount:
            assert switch.poll() is None, switch.stderr.read()
            time.sleep(0.05)
        assert honka.similar(poem) == before
        switch.kill()
        switch.wait()
    assert honka.similar(poem) == before
    assert store.active_encoder(db).name == "default"

    honka.use_encoder("other")
    assert lengths(db) == [[24], [16]]


def test_a_switch_in_mid_search_never_mixes_vectors(db, poem, publish_random, monkeypatch):
    publish_random("other")
    encode = default_encoder().encode

    def encode_and_be_replaced(phrases):
        honka.use_encoder("other")
        return encode(phrases)

    monkeypatch.setattr(default_encoder(), "encode", encode_and_be_replaced)
    [(_, similarity)] = store.nearest_poems(db, Phrase(poem, poem), 1, None)
    assert similarity == pytest.approx(1, abs=0.01)


def test_new_default_weights_embed_the_database_again(db, poem, run):
    db.execute("UPDATE encoder SET version = 'of an older release'")
    db.execute("UPDATE poem_embedding SET embedding = (SELECT embedding FROM poem_embedding LIMIT 1)")
    result = run("similar", "mine:2", "--format", "jsonl")
    assert "embedded again" in result.stderr
    assert json.loads(result.stdout)["results"][0]["score"] < 0.9
    assert run("similar", "mine:2").stderr == ""


def test_training_the_active_encoder_again_embeds_again(db, poem, publish_random):
    publish_random("other")
    honka.use_encoder("other")
    folder = publish_random("other", seed=1)
    assert store.nearest_poems(db, Phrase(poem, poem), 1, None)[0][1] == pytest.approx(1, abs=0.01)
    assert store.recorded_encoder(db)[1] == registry.card_of("other").version
    assert len(list(folder.glob("weights-*"))) == 1


@pytest.mark.parametrize(
    ("file", "damage"),
    [
        ("*/poems.npz", lambda data: data[:1000]),
        ("*/lines.npz", lambda data: data[:300_000] + bytes(100) + data[300_100:]),
        ("*/lines.npz", lambda data: b""),
        ("encoder.json", lambda data: data[:9]),
    ],
)
def test_a_damaged_encoder_gives_one_message_and_changes_nothing(poem, publish_random, run, file, damage):
    [path] = publish_random("other").glob(file)
    path.write_bytes(damage(path.read_bytes()))
    result = run("encoder", "use", "other")
    assert (result.exit_code, result.stderr.count("\n")) == (1, 1)
    assert "damaged" in result.stderr
    assert honka.similar(poem)[0].poem.id == "mine:1"


def test_a_lost_encoder_names_the_way_back(poem, publish_random, run):
    folder = publish_random("other")
    honka.use_encoder("other")
    (folder / "encoder.json").unlink()
    assert "honka encoder use default" in run("similar", poem).stderr
    assert run("encoder", "use", "default").exit_code == 0
    assert honka.similar(poem)[0].poem.id == "mine:1"


@pytest.mark.parametrize("name", ["default", "../outside", "", "a b"])
def test_bad_names_are_refused(own_home, name):
    with pytest.raises(honka.HonkaError, match="cannot be named"):
        honka.train_encoder(name)
    assert not list(own_home.iterdir())
