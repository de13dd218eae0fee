import pytest

import honka
from honka.engine.own_models import RANKER, model_path
from honka.engine.rank.ranker import RANKER_FILE
from honka.errors import HonkaError, ModelError
from honka.web.failures import status_of

DAMAGES = {"one weight": lambda data: data[:-4] + b"\x01\x02\x03\x04", "cut short": lambda data: data[:100]}


@pytest.fixture(params=DAMAGES)
def damaged_ranker(request, library, monkeypatch, tmp_path):
    monkeypatch.setenv("HONKA_HOME", str(tmp_path))
    model_path(RANKER).parent.mkdir()
    model_path(RANKER).write_bytes(DAMAGES[request.param](RANKER_FILE.read_bytes()))


def test_a_damaged_model_is_reported_by_every_page_that_needs_it(client, damaged_ranker, capsys):
    for address in (
        "/poems/kokin:689",
        "/lineage?q=kokin:689",
        "/pair?borrower=kokin:747&source=kokin:1",
        "/search?q=kokin:689",
        "/api/lineage/kokin:689",
    ):
        response = client.get(address)
        assert response.status_code == 503 and "damaged" in response.text, address
        assert RANKER_FILE.name not in response.text and RANKER_FILE.name in capsys.readouterr().err


def test_a_damaged_model_is_no_fault_of_one_query(damaged_ranker):
    with pytest.raises(ModelError):
        honka.lineage("kokin:689")
    with pytest.raises(ModelError):
        list(honka.search_many(["kokin:689", "kokin:49"]))


def test_a_lone_poem_has_an_empty_lineage(db, tmp_path):
    (tmp_path / "one.txt").write_text(
        "箱根路をわが越えくれば伊豆の海や沖の小島に波の寄る見ゆ", encoding="utf-8"
    )
    honka.ingest_files(tmp_path / "one.txt", "one")
    traced = honka.lineage("one:1")
    assert traced.honka == traced.borrowers == ()


def test_an_errors_cause_does_not_decide_its_status():
    error = HonkaError("general.no_queries")
    error.__cause__ = FileNotFoundError()
    assert status_of(error) == 400
