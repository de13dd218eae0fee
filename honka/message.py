"""Coded messages, and their wording for each language and interface.

To add a message, raise `HonkaError("area.what_happened", name=value)`, or make a `Message` in the same way
for a note or for a row's fault. Write the code and the parameters out in the call, since a test reads them
there. Then add a table to `messages/area.toml`, which may be a new file:

    [what_happened]
    en = "There is no corpus {name!r}."        # the cause
    ja = "「{name}」という資料はありません。"
    advice.en = "Check the name."              # for every interface that has no advice of its own
    advice.ja = "名前を確かめてください。"
    cli.en = "`honka corpora` lists them."     # likewise python.en, python.ja, web.en and web.ja
    cli.ja = "`honka corpora` で一覧できます。"

Nothing that the web shows may name a command or an option, unless only whoever runs the server can mend
the fault: such a table has `operator = true`. Blanks are those of `str.format`, and:

    {count:poem|poems}   the first word if the count is 1, and otherwise the second
    {names}              a list, joined by commas; also with :and, :or, :quoted or :lines
    {fault}              another message or error, worded for the same reader; {fault:cause} has no advice
"""

import math
import re
import tomllib
from collections.abc import Iterable, Mapping
from functools import cache, partial
from numbers import Integral
from pathlib import Path
from string import Formatter
from typing import Any, Literal, Self

Interface = Literal["cli", "python", "web"]
Unit = Literal["line", "row", "item", "record"]
FOLDER = Path(__file__).with_name("messages")

CONTROL = re.compile(r"[\x00-\x08\x0b-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069]")
_QUOTED = {"en": "{!r}", "ja": "「{}」"}
_BETWEEN_SENTENCES = {"en": " ", "ja": ""}


class Coded:
    """What a message and an error share: a code, and parameters that can be pickled or sent as JSON."""

    code: str
    params: dict[str, Any]

    def worded(self, language: str = "en", interface: Interface = "python") -> str:
        """The cause and then the advice."""
        entry = _entry(self.code)
        cause = self.cause(language, interface)
        advice = entry.get(interface, entry.get("advice"))
        if not advice:
            return cause
        gap = "" if cause.endswith("\n") else _BETWEEN_SENTENCES[language]
        return cause + gap + self._filled(advice[language], language, interface)

    def cause(self, language: str = "en", interface: Interface = "python") -> str:
        return self._filled(_entry(self.code)[language], language, interface)

    def _filled(self, wording: str, language: str, interface: Interface) -> str:
        return _Blanks(language, interface).vformat(wording, (), self.params) if "{" in wording else wording

    def as_dict(self) -> dict[str, Any]:
        """`code` and `params`, ready for JSON. A message among the parameters is such an object too."""
        return {"code": self.code, "params": {name: _as_json(value) for name, value in self.params.items()}}


class Message(Coded, str):
    """A note or a fault that is not raised. As a string, it is its English wording for Python."""

    def __new__(cls, code: str, /, **params: object) -> Self:
        coded = Coded()
        coded.code, coded.params = code, plain_params(params)
        message = super().__new__(cls, coded.worded())
        message.code, message.params = coded.code, coded.params
        return message

    def __reduce__(self) -> tuple[Any, ...]:
        return partial(type(self), self.code, **self.params), ()


class Place(str):
    """Where a row stands in a file. Every row has one, so it becomes a message only if it is reported."""

    __slots__ = ("file", "number", "unit")
    file: str
    number: int
    unit: Unit

    def __new__(cls, file: str, number: int, unit: Unit = "line") -> Self:
        place = super().__new__(cls, f"{file}, {unit} {number}" if file else f"{unit} {number}")
        place.file, place.number, place.unit = file, number, unit
        return place

    def __reduce__(self) -> tuple[Any, ...]:
        return type(self), (self.file, self.number, self.unit)

    def message(self) -> Message:
        match self.unit:
            case "line":
                within = Message("place.line", number=self.number)
            case "row":
                within = Message("place.row", number=self.number)
            case "item":
                within = Message("place.item", number=self.number)
            case "record":
                within = Message("place.record", number=self.number)
        return Message("place.in_file", file=self.file, within=within) if self.file else within


def without_controls(text: str) -> str:
    """Each character that could drive a terminal is replaced, so that offsets into the text still hold."""
    return CONTROL.sub("\ufffd", text)


def plain_params(params: Mapping[str, object]) -> dict[str, Any]:
    return {name: _plain(value) for name, value in params.items()}


def _plain(value: object) -> Any:
    if value is None or isinstance(value, Coded | bool):
        return value
    if isinstance(value, Place):
        return value.message()
    if isinstance(value, Integral):
        return int(value)
    if isinstance(value, float) and math.isfinite(value):
        return float(value)
    if isinstance(value, Iterable) and not isinstance(value, str | bytes):
        return [_plain(item) for item in value]
    return str(value)


def _as_json(value: Any) -> Any:
    if isinstance(value, list):
        return [_as_json(item) for item in value]
    return value.as_dict() if isinstance(value, Coded) else value


class _Blanks(Formatter):
    def __init__(self, language: str, interface: Interface) -> None:
        self.language, self.interface = language, interface

    def format_field(self, value: Any, format_spec: str) -> str:
        if "|" in format_spec:
            one, many = format_spec.split("|")
            return one if value == 1 else many
        if isinstance(value, Coded):
            return (value.cause if format_spec == "cause" else value.worded)(self.language, self.interface)
        if isinstance(value, list):
            if format_spec == "lines":
                return "\n".join(f"  {self.format_field(item, '')}" for item in value)
            if format_spec == "quoted":
                value, format_spec = [_QUOTED[self.language].format(item) for item in value], ""
            items = [self.format_field(item, "") for item in value]
            if self.language == "ja":
                return "、".join(items)
            if format_spec and len(items) > 1:
                return f"{', '.join(items[:-1])} {format_spec} {items[-1]}"
            return ", ".join(items)
        return without_controls(format(value, format_spec))


def _entry(code: str) -> dict[str, Any]:
    area, name = code.split(".")
    return _area(area)[name]


@cache
def _area(area: str) -> dict[str, dict[str, Any]]:
    return tomllib.loads((FOLDER / f"{area}.toml").read_text(encoding="utf-8"))
