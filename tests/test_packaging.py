"""What `pip install` brings is enough, although the tests run with every extra installed."""

import ast
import re
import sys
import tomllib
from importlib.metadata import packages_distributions
from pathlib import Path

import honka

ROOT = Path(__file__).parent.parent
PROJECT = tomllib.loads((ROOT / "pyproject.toml").read_text(encoding="utf-8"))["project"]
BROUGHT_BY = {
    "anyio": "fastapi",
    "markupsafe": "jinja2",
    "psycopg-pool": "psycopg",
    "pydantic": "fastapi",
    "starlette": "fastapi",
}


def distribution(requirement):
    name = re.match(r"[\w.-]+", requirement)[0].lower().replace("_", "-")
    return BROUGHT_BY.get(name, name)


def imported(file):
    for node in ast.walk(ast.parse(file.read_text(encoding="utf-8"))):
        if isinstance(node, ast.Import):
            yield from (alias.name.partition(".")[0] for alias in node.names)
        elif isinstance(node, ast.ImportFrom) and not node.level:
            yield node.module.partition(".")[0]


def test_every_library_that_is_imported_is_declared_for_users():
    extras = PROJECT["optional-dependencies"]
    declared = set(map(distribution, [*PROJECT["dependencies"], *extras["train"], *extras["neural"]]))
    modules = {module for file in ROOT.glob("honka/**/*.py") for module in imported(file)}
    libraries = modules - sys.stdlib_module_names - {"honka"}
    providers = packages_distributions()
    assert "numpy" in libraries
    assert [name for name in libraries if declared.isdisjoint(map(distribution, providers[name]))] == []


def test_the_citation_and_the_changelog_name_this_release():
    citation = (ROOT / "CITATION.cff").read_text(encoding="utf-8")
    released = re.search(r"^## (\d\S*) \((.*)\)$", (ROOT / "CHANGELOG.md").read_text(encoding="utf-8"), re.M)
    assert released[1] == honka.__version__
    assert f"version: {released[1]}\ndate-released: {released[2]}\n" in citation
