"""Every code in the source has its wording, and every wording is used and suits its interface."""

import ast
import copy
import json
import pickle
import re
import tomllib
from collections import defaultdict
from pathlib import Path
from string import Formatter
from types import SimpleNamespace

import numpy as np
import pytest

import honka
from honka import settings
from honka.cli.main import COMMANDS
from honka.engine.compare import _COPIES
from honka.engine.explain.reasons import _reasons
from honka.engine.results import Assessment
from honka.errors import HonkaError, NotFoundError
from honka.message import FOLDER, Message

ADVICE = ("advice", "cli", "python", "web")
COMMAND = re.compile(r"`honka [a-z]|\bhonka [a-z]+ (--|[a-z]+ \{)|(?<![\w-])--[a-z]|\bpip install")
PYTHON_CALL = re.compile(r'honka\.\w+\(|\w=("|True|{{)')
JAPANESE = re.compile(r"[ぁ-ヿ一-鿿]")
PASSING_ON = ("Message(code, **params)", "Message(self.code, **self.params)")
FROM_A_TABLE = "Message(f'reason.{code}'"
ENTRIES = {
    f"{path.stem}.{name}": entry
    for path in FOLDER.glob("*.toml")
    for name, entry in tomllib.loads(path.read_text(encoding="utf-8")).items()
}


@pytest.fixture(scope="module")
def calls():
    """Each call that makes one of honka's errors or messages, by its place in the source."""
    nodes = [
        (path.relative_to(FOLDER.parent), node)
        for path in FOLDER.parent.rglob("*.py")
        for node in ast.walk(ast.parse(path.read_text(encoding="utf-8")))
    ]
    ours = {node.name for _, node in nodes if isinstance(node, ast.ClassDef) and node.name.endswith("Error")}
    return {
        f"{path}:{node.lineno}:{node.col_offset}": node
        for path, node in nodes
        if isinstance(node, ast.Call)
        and ast.unparse(node.func) in {*ours, "Message", "click.UsageError", "click.BadParameter"}
        and ast.unparse(node) not in PASSING_ON
        and not ast.unparse(node).startswith(FROM_A_TABLE)
    }


def codes_of(call):
    """The code that a call names, or both if it chooses between two. None stands for anything else."""
    first = call.args[0] if len(call.args) == 1 else None
    choices = [first.body, first.orelse] if isinstance(first, ast.IfExp) else [first]
    written = [choice.value if isinstance(choice, ast.Constant) else "" for choice in choices]
    return [code if re.fullmatch(r"\w+\.\w+", code) else None for code in written]


def wordings(entry, language):
    return [entry[language], *(entry[key][language] for key in ADVICE if key in entry)]


def blanks(texts):
    return {name for text in texts for _, name, _, _ in Formatter().parse(text) if name is not None}


def test_no_error_is_a_plain_sentence(calls):
    assert len(calls) > 300
    assert [place for place, call in calls.items() if None in codes_of(call)] == []


def test_no_note_is_a_plain_sentence():
    def is_sentence(node):
        if isinstance(node, ast.Call) and ast.unparse(node.func) == "Message":
            return False
        is_text = isinstance(node, ast.Constant) and re.search("[A-Za-z]{3}", str(node.value or ""))
        return bool(is_text and isinstance(node.value, str)) or any(
            map(is_sentence, ast.iter_child_nodes(node))
        )

    plain = [
        f"{path.name}:{node.lineno}"
        for path in FOLDER.parent.rglob("*.py")
        for node in ast.walk(ast.parse(path.read_text(encoding="utf-8")))
        if isinstance(node, ast.Call) and ast.unparse(node.func) == "note" and is_sentence(node)
    ]
    assert plain == []


def test_each_code_is_worded_with_exactly_its_parameters_in_both_languages(calls):
    wrong = [
        (place, code, language)
        for place, call in calls.items()
        for code in filter(None, codes_of(call))
        for language in ("en", "ja")
        if code not in ENTRIES
        or blanks(wordings(ENTRIES[code], language)) != {keyword.arg for keyword in call.keywords}
    ]
    assert wrong == []


def test_no_wording_is_unused(calls):
    used = {code for call in calls.values() for code in codes_of(call)}
    assert ENTRIES.keys() - used == {f"reason.{code}" for code in reason_codes()}


def reason_codes():
    """Every reason that a pair can have."""
    return (*_reasons(defaultdict(lambda: np.zeros(1, bool)), np.zeros(1)), *_COPIES.reasons)


def test_each_reason_is_worded_in_both_languages():
    every = Assessment("none", {}, reason_codes(), "kokin:1")
    for language in ("en", "ja"):
        sentences = [reason.worded(language) for reason in every.explained]
        assert len(set(sentences)) == len(every.reasons) and "kokin:1" in "".join(sentences)


def test_the_tables_hold_only_known_keys_and_each_in_both_languages():
    for code, entry in ENTRIES.items():
        assert entry.keys() <= {"en", "ja", "operator", *ADVICE}, code
        assert all(entry[key].keys() == {"en", "ja"} for key in ADVICE if key in entry), code
        for english, japanese in zip(wordings(entry, "en"), wordings(entry, "ja"), strict=True):
            has_words = re.search("[a-z]{2} [a-z]{2}", re.sub("{.*?}", "", english))
            assert JAPANESE.search(japanese) or not has_words, code


def shown(entry, interface):
    advice = entry.get(interface, entry.get("advice", {}))
    return " ".join([entry["en"], entry["ja"], *advice.values()])


def test_the_web_names_a_command_only_for_a_fault_that_its_operator_must_mend():
    with_commands = {
        code
        for code, entry in ENTRIES.items()
        if COMMAND.search(shown(entry, "web")) and not code.startswith("cli")
    }
    assert with_commands == {code for code, entry in ENTRIES.items() if entry.get("operator")}


def test_only_the_command_line_uses_its_own_area(calls):
    users = [place for place, call in calls.items() if str(codes_of(call)[0]).startswith("cli")]
    assert users and all(place.startswith("cli/") for place in users)


def test_only_python_is_told_to_call_a_function():
    for interface in ("cli", "web"):
        assert [code for code, entry in ENTRIES.items() if PYTHON_CALL.search(shown(entry, interface))] == []


def test_the_functions_and_commands_that_advice_names_exist():
    text = " ".join(
        words for entry in ENTRIES.values() for words in wordings(entry, "en") + wordings(entry, "ja")
    )
    assert set(re.findall(r"honka\.(\w+)\(", text)) - set(honka.__all__) == set()
    assert set(re.findall(r"`honka (\w+)", text)) - COMMANDS.keys() == set()


def test_python_has_advice_wherever_the_command_line_has():
    lacking = [
        code
        for code, entry in ENTRIES.items()
        if "cli" in entry and not entry.keys() & {"python", "advice"} and not code.startswith("cli")
    ]
    assert lacking == []


def test_each_interface_has_its_own_advice():
    error = HonkaError("search.no_waka_within", corpora=("tale", "diary"))
    assert (error.code, error.params) == ("search.no_waka_within", {"corpora": ["tale", "diary"]})
    assert str(error) == "There are no waka in tale, diary. Name another corpus, or leave out `within`."
    assert error.worded("en", "cli").endswith("leave out --in.")
    assert error.worded("ja", "web") == "tale、diary には和歌がありません。ほかの資料を選んでください。"


def test_a_fault_inside_another_is_worded_for_the_same_reader_and_survives_a_copy():
    fault = Message("search.no_waka_within", corpora=["tale"])
    error = NotFoundError("general.at", place=Path("a.csv"), fault=fault)
    for other in (error, pickle.loads(pickle.dumps(error)), copy.deepcopy(error)):
        assert type(other) is NotFoundError and str(other) == f"a.csv: {fault}"
        assert other.worded("ja", "cli").endswith(fault.worded("ja", "cli"))
        assert json.loads(json.dumps(other.as_dict()))["params"] == {
            "place": "a.csv",
            "fault": {"code": "search.no_waka_within", "params": {"corpora": ["tale"]}},
        }


def test_a_parameter_is_only_text():
    error = HonkaError("search.no_waka_within", corpora=["{corpora.__class__}\x1b[2J"])
    assert "{corpora.__class__}\ufffd[2J" in str(error)


@pytest.mark.parametrize(
    ("variables", "words"),
    [
        ({}, "The file is empty"),
        ({"LANG": "ja_JP.UTF-8"}, "ファイルが空です"),
        ({"LANG": "ja_JP.UTF-8", "LC_ALL": "C"}, "The file is empty"),
        ({"LANG": "ja_JP.UTF-8", "HONKA_LANG": "en"}, "The file is empty"),
        ({"LC_ALL": "en_GB.UTF-8", "HONKA_LANG": "ja"}, "ファイルが空です"),
    ],
)
def test_the_command_line_follows_honka_lang_and_then_the_locale(run, monkeypatch, variables, words):
    for name in ("HONKA_LANG", "LC_ALL", "LC_MESSAGES", "LANG"):
        monkeypatch.setenv(name, variables.get(name, ""))
    result = run("read", "--file", "-", input="\n")
    assert result.exit_code == 1 and words in result.stderr


@pytest.mark.parametrize(
    ("system", "variables", "name", "language"),
    [
        ("nt", {}, "Japanese_Japan", "ja"),
        ("nt", {}, "English_United Kingdom", "en"),
        ("nt", {}, None, "en"),
        ("nt", {"HONKA_LANG": "en"}, "Japanese_Japan", "en"),
        ("posix", {}, "ja_JP", "en"),
    ],
)
def test_windows_falls_back_on_its_own_locale(monkeypatch, system, variables, name, language):
    # pathlib reads os.name too, so only this module's os is replaced.
    monkeypatch.setattr(settings, "os", SimpleNamespace(name=system, environ=variables))
    monkeypatch.setattr("locale.getlocale", lambda: (name, "932"))
    assert settings.language() == language
