import json
import subprocess
import sys

import numpy as np
import pytest

import honka
from honka.haiku.decoding import Constraints, Decoder
from honka.haiku.generate import TEMPERATURE
from honka.haiku.judge.judge import load_judge
from honka.haiku.model.lstm import SHIPPED, load_model, model_path
from honka.haiku.model.sampling import draw_columns

pytestmark = pytest.mark.usefixtures("module_starter")


def texts(**options):
    return [result.text for result in honka.generate_haiku(store=False, **options).haiku]


def test_haiku_pass_when_read_afresh_and_vary():
    results = honka.check_haiku_entries(texts(count=100, seed=0))
    assert len(results) == 100
    assert all(result.ok and not result.similar_entries for result in results)
    assert len({result.lines[0] for result in results}) >= 50


def test_most_drafts_pass_before_any_filter():
    drafts = Decoder(load_model(SHIPPED), load_judge(), TEMPERATURE).write(
        Constraints(), 300, np.random.default_rng(0)
    )
    assert (
        np.mean([result.ok for result in honka.check_haiku_entries([draft.text for draft in drafts])]) > 0.85
    )


def test_a_seed_repeats():
    unseeded = honka.generate_haiku(3, store=False)
    assert texts(count=3, seed=unseeded.seed) == [result.text for result in unseeded.haiku]
    assert texts(count=3, seed=1) != texts(count=3, seed=2)


@pytest.mark.parametrize(
    ("typed", "season"), [("Autumn", "秋"), ("新年", "新年"), ("new-year", "新年"), ("はる", "春")]
)
def test_a_season(typed, season):
    assert {result.season for result in honka.check_haiku_entries(texts(season=typed, seed=0))} == {season}


@pytest.mark.parametrize("kigo", ["月", "天の川", "さくら", "クリスマス", "秋の七草", "涼し"])
def test_a_kigo_even_one_that_the_model_never_saw(kigo):
    results = honka.check_haiku_entries(texts(kigo=kigo, count=5, seed=0))
    assert [result.ok and result.kigo[0].startswith(kigo) for result in results] == [True] * 5


@pytest.mark.parametrize("opening", ["山寺や", "秋風や", "コンビニの"])
def test_an_opening_line(opening):
    results = honka.check_haiku_entries(texts(opening=opening, count=5, seed=0))
    assert all(result.ok and result.text.startswith(opening) for result in results)


@pytest.mark.parametrize(
    ("opening", "kana", "season"),
    [
        ("ゆきのよる", "ゆきのよる", "冬"),
        ("雪の夜《よる》", "ゆきのよる", "冬"),
        ("明日《あした》また", "あしたまた", None),
        ("はるのあめ", "はるのあめ", "春"),
        ("山峡《やまかい》の", "やまかいの", None),
        ("故郷《くに》の家", "くにのいえ", None),
    ],
)
def test_an_opening_keeps_its_reading_and_season_when_read_afresh(opening, kana, season):
    results = honka.check_haiku_entries(texts(opening=opening, count=4, seed=1))
    assert [(result.ok, result.lines[0]) for result in results] == [(True, kana)] * 4
    assert season is None or {result.season for result in results} == {season}


@pytest.mark.parametrize("kigo", ["入道雲", "銀河", "雪", "蝉時雨"])
def test_the_kigo_asked_for_is_the_only_one(kigo):
    results = honka.check_haiku_entries(texts(kigo=kigo, seed=1))
    assert [(result.ok, result.kigo) for result in results] == [(True, (kigo,))] * 10


def test_the_likeliest_to_make_sense_come_first():
    sense = honka.generate_haiku(8, seed=2, store=False).sense
    assert list(sense) == sorted(sense, reverse=True) and 1 > sense[0] > sense[-1] > 0


def test_a_haiku_is_stored_once(module_starter):
    assert not honka.generate_haiku(3, seed=78, store=False).kept
    for _ in range(2):
        written = honka.generate_haiku(3, seed=78)
    stored = module_starter.execute("SELECT text, sense FROM generated_haiku WHERE settings->>'seed' = '78'")
    assert stored.fetchall() == [
        (h.text, sense) for h, sense in zip(written.haiku, written.sense, strict=True)
    ]
    assert honka.generate_haiku(3, seed=78, store=False).kept


def test_an_opening_line_and_a_kigo():
    haiku = texts(opening="山寺や", kigo="天の川", seed=0)
    assert len(set(haiku)) == 10
    assert all(text.startswith("山寺や") and "天の川" in text for text in haiku)


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ({"season": "monsoon"}, "not a season"),
        ({"kigo": "机"}, "no saijiki"),
        ({"kigo": "桜", "season": "winter"}, "kigo of 春"),
        ({"kigo": "雀蛤となる"}, "fits no line"),
        ({"opening": "山の寺から"}, "7 morae"),
        ({"opening": "秋風や", "kigo": "桜"}, "already"),
        ({"opening": "雪と花"}, "2 kigo"),
        ({"count": 0}, "count"),
        ({"seed": -1}, "seed"),
        ({"model": "absent"}, "No haiku model"),
        ({"model": "../default"}, "cannot name"),
    ],
)
def test_a_brief_that_cannot_be_met(options, cause):
    with pytest.raises(honka.HonkaError, match=cause):
        honka.generate_haiku(**options)


def test_generated_haiku_are_kept_apart(module_starter, run):
    corpus = module_starter.execute("SELECT count(*) FROM haiku").fetchone()
    result = run("haiku", "generate", "--count", "2", "--seed", "77", "--format", "jsonl")
    printed = [json.loads(line) for line in result.stdout.splitlines()]
    stored = module_starter.execute(
        "SELECT text, model, checks, nearest_id, nearest_distance FROM generated_haiku "
        "WHERE settings->>'seed' = '77'"
    )
    assert stored.fetchall() == [
        (haiku["text"], "default", haiku["checks"], haiku["nearest"]["id"], haiku["nearest"]["distance"])
        for haiku in printed
    ]
    assert module_starter.execute("SELECT count(*) FROM haiku").fetchone() == corpus
    assert honka.check_haiku(printed[0]["text"]).ok


def test_generating_needs_no_torch():
    script = "import honka, sys; honka.generate_haiku(1, store=False); sys.exit('torch' in sys.modules)"
    assert subprocess.run([sys.executable, "-c", script], check=False).returncode == 0


@pytest.mark.parametrize(
    "damage", [lambda data: data[:-9], lambda data: data[:-1] + bytes([data[-1] ^ 1]), lambda _: b""]
)
def test_a_damaged_model_is_refused(tmp_path, monkeypatch, damage):
    monkeypatch.setenv("HONKA_HOME", str(tmp_path))
    model_path("mine").parent.mkdir()
    model_path("mine").write_bytes(damage(model_path(SHIPPED).read_bytes()))
    with pytest.raises(honka.HonkaError, match="damaged"):
        load_model("mine")


def test_the_roulette_is_fair():
    weights = np.zeros((5_000, 150), np.float32)
    weights[:, [3, 70, 149]] = 1, 2, 5
    drawn = np.bincount(draw_columns(weights, np.random.default_rng(0), 4).ravel()) / 4 / len(weights)
    assert drawn[[3, 70, 149]] == pytest.approx([1 / 8, 2 / 8, 5 / 8], abs=0.01)
    assert np.count_nonzero(drawn) == 3
