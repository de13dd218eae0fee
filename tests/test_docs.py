"""The manual stays in step with the product."""

import re
import runpy
import shlex
import tomllib
from pathlib import Path

import pytest
from python_calamine import CalamineWorkbook

import honka

ROOT = Path(__file__).parent.parent
PAGES = sorted([*ROOT.glob("*.md"), *ROOT.glob("docs/*.md")])
MANUAL = [page for page in PAGES if page.name not in ("CHANGELOG.md", "commands.md")]
REFERENCE = runpy.run_path(str(ROOT / "docs" / "commands.py"))
ARCHITECTURE = (ROOT / "docs" / "architecture.md").read_text(encoding="utf-8")


def test_the_command_reference_is_current():
    assert REFERENCE["PAGE"].read_text(encoding="utf-8") == REFERENCE["page"](), "Run `make docs`."


def test_every_command_has_an_example():
    bare = [c.command_path for c in REFERENCE["contexts"]() if "honka " not in (c.command.epilog or "")]
    assert bare == []


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_lead_somewhere(page):
    targets = re.findall(r"\]\(([^)#:]+)(?:#[^)]*)?\)", page.read_text(encoding="utf-8"))
    assert [target for target in targets if not (page.parent / target).exists()] == []


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_name_headings_that_exist(page):
    def anchors(target):
        headings = re.findall(r"^#+ (.*)", target.read_text(encoding="utf-8"), re.MULTILINE)
        return {re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings}

    links = re.findall(r"\]\(([^)#:]*)#([^)]+)\)", page.read_text(encoding="utf-8"))
    assert [link for link in links if link[1] not in anchors(page.parent / (link[0] or page.name))] == []


@pytest.mark.parametrize("page", MANUAL, ids=lambda page: page.name)
def test_the_commands_and_options_on_a_page_exist(page):
    options = {
        context.command_path: {
            name for param in context.command.params for name in param.opts + param.secondary_opts
        }
        for context in REFERENCE["contexts"]()
    }
    text = page.read_text(encoding="utf-8")
    examples = "\n".join(re.findall(r"```(?:sh|console)\n(.*?)```", text, re.DOTALL))
    for typed in re.findall(r"`(honka [^`]+)`", text) + re.findall(r"(?<![\w/])honka [^#&|\n]+", examples):
        command = max((path for path in options if f"{typed} ".startswith(f"{path} ")), key=len)
        assert command != "honka" or typed.startswith("honka -"), typed
        assert set(re.findall(r" (--[a-z][\w-]+)", typed)) <= options[command] | {"--help"}, typed


@pytest.mark.parametrize("page", MANUAL, ids=lambda page: page.name)
def test_the_files_on_a_page_exist(page):
    paths = re.findall(r"[` ]((?:honka|benchmarks|tests)/[\w./]+)[` ]", page.read_text(encoding="utf-8"))
    assert [path for path in paths if not (ROOT / path).exists()] == []


@pytest.mark.parametrize("readme", ["README.md", "README.ja.md"])
def test_the_readme_lists_every_page(readme):
    text = (ROOT / readme).read_text(encoding="utf-8")
    assert [page.name for page in ROOT.glob("docs/*.md") if f"docs/{page.name}" not in text] == []


def test_the_architecture_page_shows_every_folder_of_the_package():
    files = [path.relative_to(ROOT) for path in ROOT.glob("honka/*/**/*") if path.is_file()]
    folders = {path.parent.as_posix() for path in files if "__pycache__" not in path.parts}
    assert "honka/engine/rank/features" in folders
    assert sorted(folder for folder in folders if f"`{folder}/`" not in ARCHITECTURE) == []


def test_the_architecture_page_names_only_paths_that_exist():
    paths = re.findall(r"`([\w.]+/[\w./]*|[\w.]+\.(?:py|toml))`", ARCHITECTURE)
    assert "honka/engine/search.py" in paths
    assert [path for path in paths if not (ROOT / path).exists()] == []


def test_the_architecture_page_has_the_layers_of_the_import_contracts():
    settings = tomllib.loads((ROOT / "pyproject.toml").read_text(encoding="utf-8"))
    outer, *inner = settings["tool"]["importlinter"]["contracts"]
    first_cells = re.findall(r"^\| (`honka/.*?) \|", ARCHITECTURE.partition("\n### ")[0], re.MULTILINE)
    assert [" | ".join(re.findall(r"honka/(\w+)", cell)) for cell in first_cells] == outer["layers"]
    for contract in inner:
        layers = " → ".join(contract["layers"]).replace(" | ", ", ")
        assert f"| `{contract['containers'][0].removeprefix('honka.')}` | {layers} |" in ARCHITECTURE


def test_every_public_name_exists_and_is_typed():
    source = Path(honka.__file__).with_suffix(".pyi").read_text(encoding="utf-8")
    assert sorted(re.findall(r"import \w+ as (\w+)", source)) == sorted(honka.__all__)
    assert all(callable(getattr(honka, name)) for name in honka.__all__)


def test_the_tutorial_runs(starter, run, tmp_path, monkeypatch):
    text = (ROOT / "docs" / "tutorial.md").read_text(encoding="utf-8")
    monkeypatch.chdir(tmp_path)
    Path("poems.csv").write_text(re.search(r"```csv\n(.*?)```", text, re.DOTALL)[1], encoding="utf-8")
    commands = re.findall(r"^honka (?!fetch|serve|haiku|db )(.*)$", text, re.MULTILINE)
    assert len(commands) > 10
    for command in commands:
        result = run(*shlex.split(command, comments=True))
        assert result.exit_code == 0, (command, result.output)
    rows = (
        CalamineWorkbook.from_path("confirmed.xlsx")
        .get_sheet_by_index(0, load_merged_cells=False)
        .to_python()
    )
    assert {"kokin:50", "shui:1006"} <= {cell for row in rows for cell in row}
    exec(re.search(r"```python\n(.*?)```", text, re.DOTALL)[1], {})


def test_shell_completion_offers_commands_and_options(run_process):
    def offered(words):
        variables = {"_HONKA_COMPLETE": "bash_complete", "COMP_WORDS": words, "COMP_CWORD": words.count(" ")}
        return re.findall(r"plain,(.*)", run_process(env=variables).stdout)

    assert offered("honka bor") == ["borrowed", "borrowers"]
    assert offered("honka search --to") == ["--top"]
