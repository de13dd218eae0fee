"""The documented SQL, run on the starter set after a scan."""

import re
from pathlib import Path

import pytest

import honka
from honka.api.session import loading
from honka.ingest.load.loader import load
from honka.ingest.record import CorpusInfo, Record
from honka.schema.migrate import TABLES

DOCS = Path(__file__).parents[2] / "docs"
RECIPES = dict(
    re.findall(r"^### ([^\n]+)\n+```sql\n(.+?)```", (DOCS / "cookbook.md").read_text("utf-8"), re.M | re.S)
)
LATER = [
    "ここのへの にほひなりせば さくらばな はるしりそむる かひやあらまし",
    "ことしより はるしりそむる やまざくら ちるといふことは ならはざらなむ",
]


@pytest.fixture(scope="module", autouse=True)
def scanned(module_starter):
    records = [Record(kana.replace(" ", ""), str(n), kana=kana, poet="某") for n, kana in enumerate(LATER, 1)]
    records += [
        Record(
            "「月やあらぬ春や昔の春ならぬ」とうち誦じたまひて、御簾の内に入りたまひぬ。", "3", form="prose"
        ),
        Record("菜の花や月は東に日は西に", "4", form="haiku", poet="蕪村", kigo="菜の花", season="春"),
    ]
    with loading() as db:
        load(db, CorpusInfo("later", "後の集", year=1300), records)
    honka.scan()
    honka.review("later:1", "kokin:49", "honka", reviewer="test")
    honka.review("later:3", "kokin:747", "honka", reviewer="test")


@pytest.mark.parametrize("question", RECIPES)
def test_each_recipe_has_an_answer(question):
    assert honka.sql(RECIPES[question])


def test_no_recipe_is_missed():
    assert len(RECIPES) == (DOCS / "cookbook.md").read_text("utf-8").count("```sql") >= 15


def test_candidates_carry_the_scans_scores():
    pair = honka.pair("later:1", "kokin:49")
    first, *rest = honka.sql("SELECT id, score FROM honka_candidates('later:1', 30)")
    assert first == {"id": "kokin:49", "score": pytest.approx(pair.score, abs=1e-4)}
    assert len(rest) == 29 and rest[-1]["score"] is None


def test_the_reference_has_every_view_and_table_and_only_real_columns():
    page = (DOCS / "sql.md").read_text("utf-8")
    views = page[page.index("## Views") : page.index("## Functions")]
    listed = {
        name: re.findall(r"`(\w+)`", rest) for name, rest in re.findall(r"^\| `(\w+)` (.+)", views, re.M)
    }
    assert set(listed) == {
        row["viewname"] for row in honka.sql("SELECT * FROM pg_views WHERE schemaname = 'public'")
    }
    for name, columns in listed.items():
        assert set(columns) <= set(honka.sql(f"SELECT * FROM {name} LIMIT 0").columns)
    assert set(TABLES) - set(re.findall(r"\w+", page[page.index("```mermaid") :])) == {"alembic_version"}


def test_verdicts_and_pairs_survive_a_move(databases, tmp_path, monkeypatch):
    query = "SELECT borrower, source, score, verdict, reviewer FROM borrowings ORDER BY 1, 2"
    before = honka.sql(query)
    assert "honka" in [row["verdict"] for row in before]
    honka.dump_database(tmp_path / "lab.dump")
    with databases.clone("template0") as url:
        monkeypatch.setenv("HONKA_DATABASE_URL", url)
        honka.restore_database(tmp_path / "lab.dump")
        assert honka.sql(query) == before
        assert honka.review("later:1", "kokin:49", "unsure", reviewer="test").number == 3
