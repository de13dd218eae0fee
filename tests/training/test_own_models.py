"""A ranker that a user trained, across upgrades, renumbering, dumps and logins."""

import json

import numpy as np
import psycopg
import pytest

import honka
from honka.engine.rank.ranker import shipped_ranker
from honka.errors import HonkaError
from honka.model_files import load_weights, save_weights
from honka.training.rankers import stored

QUERY = "九重のにほひなりせばさくらばな春知りそむるかひやあらまし"
SOURCE = "箱根路をわが越えくれば伊豆の海や沖の小島に波の寄る見ゆ"
BORROWER = "箱根路をわが越えくれば白雲の八重たつ峰に鹿ぞ鳴くなる"
OTHER = "大海の磯もとどろに寄する波割れて砕けて裂けて散るかも"


def scores(**options):
    return [(result.id, result.score) for result in honka.search(QUERY, top=5, **options).results]


def codes(**options):
    return [note.code for note in honka.search(QUERY, **options).notes if note.code.startswith("models.")]


@pytest.fixture
def upgrade(starter):
    """Make the stored models those of an earlier release, whose features are gone."""

    def outdate():
        earlier = json.dumps({"fitted_for": "earlier", "features": '["theme"]'})
        starter.execute("UPDATE trained_model SET arrays = '', facts = facts || %s::jsonb", [earlier])

    return outdate


@pytest.fixture
def mine(starter, own_models, tmp_path):
    """Load texts as the corpus mine, numbered from 1, in place of what it held."""

    def load(*texts):
        if starter.execute("SELECT FROM corpus WHERE name = 'mine'").rowcount:
            honka.remove("mine")
        rows = [f"{number},{text}" for number, text in enumerate(texts, 1)]
        (tmp_path / "mine.csv").write_text("\n".join(["number,text", *rows]), encoding="utf-8")
        honka.ingest_files([tmp_path / "mine.csv"], "mine")

    load(SOURCE, BORROWER, OTHER)
    (tmp_path / "mine.tsv").write_text("query\tsources\nmine:2\tmine:1\n", encoding="utf-8")
    honka.train_ranker(pairs=[tmp_path / "mine.tsv"])
    return load


@pytest.fixture
def read_only(starter, monkeypatch):
    def log_in():
        url = psycopg.conninfo.make_conninfo(starter.info.dsn, user="honka_reader")
        monkeypatch.setenv("HONKA_DATABASE_URL", url)

    return log_in


@pytest.mark.parametrize("options", [{}, {"from_scratch": True}, {"method": "logistic"}])
def test_an_upgrade_refits_from_the_stored_labels_once(pairs, own_models, upgrade, capsys, options):
    method = options.get("method", "honka")
    honka.train_ranker(pairs=[pairs], **options)
    trained = scores(method=method)
    pairs.unlink()
    upgrade()
    assert scores(method=method) == trained
    assert "30 of its 30" in capsys.readouterr().err
    assert codes(method=method) == [] and capsys.readouterr().err == ""


def test_another_shipped_ranker_is_an_upgrade(pairs, own_models, monkeypatch):
    honka.train_ranker(pairs=[pairs])
    trained = scores()
    monkeypatch.setitem(shipped_ranker().arrays, "bias", shipped_ranker().arrays["bias"] - 1)
    monkeypatch.setitem(shipped_ranker().facts, "digest", "later")
    assert scores()[0][1] != pytest.approx(trained[0][1], abs=1e-4) and codes() == []


def test_a_scan_refits_first(pairs, starter, own_models, upgrade):
    honka.train_ranker(pairs=[pairs])
    upgrade()
    model = honka.scan("shinkokin", jobs=1).comparison.model
    [(digest,)] = starter.execute("SELECT facts ->> 'digest' FROM trained_model WHERE arrays <> ''")
    assert model.startswith(digest)


def test_labels_follow_their_poems_when_those_are_renumbered_or_corrected(mine, upgrade, monkeypatch):
    mine(OTHER, SOURCE.replace("沖の", "おきの"), BORROWER)
    upgrade()
    seen = []
    fit = stored.fit
    monkeypatch.setattr(stored, "fit", lambda *arguments: seen.extend(arguments[2]) or fit(*arguments))
    assert codes() == []
    [label] = seen
    assert label.query == "mine:3" and honka.search(label.sources[0]).poem.id == "mine:2"


def test_a_failed_refit_leaves_the_shipped_ranker_until_the_poems_are_back(mine, upgrade, run, capsys):
    honka.remove("mine")
    upgrade()
    assert codes() == ["models.shipped_instead"]
    assert "None of the sources" in capsys.readouterr().err
    assert codes() == ["models.shipped_instead"] and capsys.readouterr().err == ""
    assert "--refit" in run("search", QUERY).stderr
    assert "None of the sources" in run("train", "ranker", "--refit").stderr
    mine(BORROWER, SOURCE)
    assert codes() == []


def test_no_fault_in_refitting_fails_a_search(pairs, starter, own_models, upgrade):
    shipped = scores()
    honka.train_ranker(pairs=[pairs])
    upgrade()
    starter.execute("""UPDATE trained_model SET options = '{"dropped_since": 1}'""")
    assert scores() == shipped and codes() == ["models.shipped_instead"]


def test_a_read_only_login_falls_back_with_a_note(pairs, own_models, upgrade, read_only):
    shipped = scores()
    honka.train_ranker(pairs=[pairs])
    honka.train_ranker(pairs=[pairs], method="logistic")
    upgrade()
    read_only()
    assert scores() == scores(method="logistic") == shipped
    assert codes() == ["models.shipped_instead"]
    assert codes(method="logistic") == ["models.default_instead", "models.shipped_instead"]


def test_a_read_only_login_trains_a_ranker_for_itself(pairs, own_models, read_only):
    shipped = scores()
    read_only()
    honka.train_ranker(pairs=[pairs])
    assert scores() != shipped
    assert honka.reset_ranker() and scores() == shipped


def test_a_dump_carries_the_ranker_to_another_home(pairs, databases, own_models, monkeypatch, tmp_path, run):
    honka.train_ranker(pairs=[pairs])
    trained = scores()
    assert run("db", "dump", tmp_path / "lab.dump").exit_code == 0
    monkeypatch.setenv("HONKA_HOME", str(tmp_path / "elsewhere"))
    with databases.clone("template0") as url:
        monkeypatch.setenv("HONKA_DATABASE_URL", url)
        assert run("db", "restore", tmp_path / "lab.dump").exit_code == 0
        assert scores() == trained
        assert honka.refit_ranker().used == 30


def test_a_ranker_file_of_the_first_release_is_kept_and_noted_once(starter, own_models, run_process):
    shipped = scores()
    path = own_models / "ranker.safetensors"
    save_weights(path, {"weights": np.ones(1, np.float32)}, {"features": '["theme"]', "index": "2.897-a-b-c"})
    before = path.read_bytes()
    first, second = (run_process("search", QUERY) for _ in range(2))
    assert first.returncode == second.returncode == 0
    assert "honka train ranker" in first.stderr and "honka train ranker" not in second.stderr
    assert scores() == shipped and path.read_bytes() == before


def test_a_classifier_file_of_the_first_release_still_searches(pairs, own_models, tmp_path):
    honka.train_ranker(pairs=[pairs], method="logistic")
    trained = scores(method="logistic")
    path = own_models / "paper-logistic.safetensors"
    arrays, facts = load_weights(path)
    assert honka.reset_ranker("logistic")
    save_weights(path, arrays, {"encoder": facts["fitted_for"]})
    assert scores(method="logistic") == trained
    save_weights(path, arrays, {"encoder": "another"})
    assert codes(method="logistic") == ["models.default_instead"]


def test_output_writes_only_a_file_which_serves_once_it_is_put_in_place(pairs, own_models, tmp_path):
    shipped = scores()
    path = honka.train_ranker(pairs=[pairs], output=tmp_path / "mine.safetensors").path
    assert scores() == shipped
    own_models.mkdir(parents=True)
    path = path.rename(own_models / "ranker.safetensors")
    assert scores() != shipped
    path.write_bytes(path.read_bytes()[:-4] + b"\x01\x02\x03\x04")
    with pytest.raises(HonkaError, match="damaged"):
        honka.search(QUERY)
    assert honka.reset_ranker() and scores() == shipped
