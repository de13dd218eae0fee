import json

import pytest


@pytest.fixture
def jsonl(run):
    """Run a command that must succeed, and parse what it prints."""

    def objects(*arguments, input=None):
        result = run(*arguments, "--format", "jsonl", input=input)
        assert result.exit_code == 0, result.output
        return [json.loads(line) for line in result.stdout.splitlines()]

    return objects


@pytest.fixture
def own_models(monkeypatch, tmp_path):
    """Keeps a trained ranker from the other tests."""
    monkeypatch.setenv("HONKA_HOME", str(tmp_path / "home"))
    return tmp_path / "home" / "models"


@pytest.fixture
def load(tmp_path):
    """Load texts, or rows under a header, as a corpus."""
    import honka

    def ingest(corpus, *rows, header="text", **options):
        path = tmp_path / f"{corpus}.csv"
        path.write_text("\n".join([header, *rows]), encoding="utf-8")
        honka.ingest_files([path], corpus, **options)

    return ingest
