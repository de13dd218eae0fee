"""What the API returns: the objects of `--format jsonl`. They may have more keys than are named here."""

from typing import Any

from pydantic import BaseModel, ConfigDict, Field

from honka.schema import poem
from honka.text import reading


class Shape(BaseModel):
    model_config = ConfigDict(extra="allow")


class Failure(BaseModel):
    error: str = Field(description="The cause and the fix, in English.")
    code: str = Field(description="What went wrong, such as `poem.not_an_id`. Test this, and not the words.")
    params: dict[str, object] = Field(description="The values that the message names.")


class Shared(Shape):
    query: tuple[int, int] = Field(description="Character offsets into the query, or a pair's borrower.")
    source: tuple[int, int] = Field(description="Character offsets into the poem found.")
    kana: str


class Neighbour(Shape):
    id: str
    score: float
    text: str
    also_in: list[str] = Field(description="The ids of its copies.")


class Result(Neighbour):
    shared: list[Shared]


class Compared(Shape):
    borrower: str = Field(description="As it was given.")
    source: str
    score: float = Field(description="The probability of honkadori.")
    relation: str = Field(
        description="The likeliest of honka, reversed, variant, exchange, similar and none."
    )
    relations: dict[str, float] = Field(description="The probability of each.")
    reasons: list[str] = Field(description="Codes for the facts that bear on it.")
    third_poem: str | None = Field(description="The id of an older poem that has the shared words too.")
    shared: list[Shared]


class Search(Shape):
    query: str
    results: list[Result] = Field(description="Best first.")


class Quotes(Search):
    quotations: list[Result] = Field(description="Each likely quotation, in the order of the text.")


class Similar(Shape):
    query: str
    results: list[Neighbour] = Field(description="Nearest first.")


class Reading(Shape):
    text: str
    kana: str = Field(description="Historical hiragana, voiced.")
    lines: list[str]


class Poem(Reading):
    id: str
    corpus: str
    anthology: str
    citation: str = Field(description="As an article cites it: 古今集・恋四・六八九・よみ人しらず.")
    form: str = Field(description="waka, haiku or prose.")
    poet: str | None
    book: str | None
    headnote: str | None
    year: int | None
    earliest: int | None = Field(description="The first year in which it can have been made, if known.")
    latest: int | None = Field(description="The last such year.")
    dated_by: str | None = Field(
        description="What those rest on: date, poet, ascription, anthology or corpus."
    )
    translation: str | None
    original: str | None
    section: str | None = Field(description="Its 部立, in one form for all anthologies.")
    theme: str | None
    reply_to: str | None = Field(description="The id of the poem that it answers.")
    voiced: str = Field(description="The text with voicing marks.")
    voicing_inferred: bool
    text_status: str | None = Field(description="mended or incomplete, if its source lacks words.")
    extra: dict[str, str] = Field(description="The columns of a user's file that honka does not know.")
    also_in: list[str]


class Opinion(Shape):
    number: int
    verdict: str
    reviewer: str
    note: str | None
    citation: str | None = Field(description="The commentary, if it is a commentary's opinion.")


class Pair(Shape):
    borrower: str
    source: str
    score: float | None = Field(description="Null for a judged pair that no scan keeps.")
    relation: str | None = Field(
        description="As the verdict has it, or else the model. Null for a quotation."
    )
    relations: dict[str, float] | None = Field(description="The model's probability of each relation.")
    reasons: list[str]
    third_poem: str | None
    verdict: str | None
    opinions: list[Opinion] = Field(description="The one that stands for each reviewer and each commentary.")
    disputed: bool = Field(description="Whether two opinions differ, leaving aside unsure ones.")
    source_older: float | None = Field(description="The probability, by dates, that the source is the older.")
    shared: list[Shared]


class Pairs(Shape):
    total: int
    pairs: list[Pair] = Field(description="Best first.")
    notes: list[str]


class Lineage(Shape):
    id: str
    honka: list[Pair]
    borrowers: list[Pair]
    further: list[Pair] = Field(description="The next generation each way.")
    more_further: int = Field(description="How many less likely ones are left out of further.")
    related: list[Pair] = Field(description="Judged related, and so neither honka nor borrowers.")
    variants: list[Pair]
    exchanges: list[Pair]
    years: dict[str, int | None] = Field(description="For each id, the year by which it existed.")


class HaikuCheck(Shape):
    text: str
    lines: list[str] = Field(description="The reading that was counted, in modern hiragana.")
    morae: list[int]
    kigo: list[str]
    headwords: list[str] = Field(description="The saijiki's headword for each kigo.")
    season: str | None = Field(description="That of the most strongly seasonal kigo.")
    style: str | None = Field(description="modern, classical or mixed. Null if no word tells.")
    notes: list[str] = Field(description="The words that may as well be read with another count.")
    kireji: list[str]
    checks: dict[str, bool]
    reasons: dict[str, str] = Field(description="Why each check that failed did so.")
    ok: bool


class WrittenHaiku(Shape):
    seed: int
    haiku: list[HaikuCheck]
    kept: bool = Field(description="Whether all of them are in the view generated_haiku.")


class Contest(Shape):
    entries: list[HaikuCheck] = Field(description="Each has its id, number, poet and similar_entries too.")
    unchecked: list[str] = Field(
        description="For each line that could not be read, its place and the reason."
    )


def reading_of(found: reading.Reading) -> dict[str, Any]:
    return {"text": found.text, "kana": found.kana, "lines": found.lines}


def poem_of(found: poem.Poem) -> dict[str, Any]:
    own = Poem.model_fields.keys() - Reading.model_fields.keys()
    return reading_of(found.reading) | {name: getattr(found, name) for name in own}


class OutsideSource(Shape):
    borrower: str
    source: str = Field(description="As it was cited.")
    source_text: str | None
    opinions: list[dict[str, object]] = Field(description="The latest of each reviewer and commentary.")
    disputed: bool
    loaded_as: str | None = Field(description="The id that the citation names, if that is loaded by now.")
