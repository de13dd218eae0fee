"""The benchmarks are too slow to run here, but a rename must not break them unnoticed."""

import ast
from importlib import import_module
from importlib.util import find_spec
from pathlib import Path

import pytest

SCRIPTS = sorted((Path(__file__).parent.parent / "benchmarks").glob("*.py"))


@pytest.mark.parametrize("script", SCRIPTS, ids=lambda script: script.name)
def test_what_a_benchmark_imports_exists(script):
    missing = [
        f"{node.module}.{name.name}"
        for node in ast.walk(ast.parse(script.read_text(encoding="utf-8")))
        if isinstance(node, ast.ImportFrom) and node.module.startswith("honka")
        for name in node.names
        if not (hasattr(import_module(node.module), name.name) or find_spec(f"{node.module}.{name.name}"))
    ]
    assert missing == []
