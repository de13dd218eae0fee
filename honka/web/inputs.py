"""The values that pages and the API take, each with its bounds."""

from typing import Annotated, Any, Literal

from fastapi import Depends, Path, Query
from pydantic import AfterValidator, BaseModel, BeforeValidator, Field

POEM = 2000
PROSE = 5000
WORDS = 200
NOTE = 2000
TOP = 100
HAIKU = 20
CONTEST_ENTRIES, CONTEST_MEGABYTES = 2000, 1
UPLOAD_MEGABYTES = 10
UPLOAD_BYTES = UPLOAD_MEGABYTES * 1024 * 1024

_NO_NUL = r"^[^\x00]*$"


def _blank_as_none(value: Any) -> Any:
    """A form sends its empty fields too."""
    return None if isinstance(value, str) and not value.strip() else value


def _without_blanks(names: list[str]) -> list[str]:
    return [name for name in names if name]


Blank = BeforeValidator(_blank_as_none)
Name = Annotated[str, Field(max_length=WORDS, pattern=_NO_NUL)]
Note = Annotated[str, Field(max_length=NOTE, pattern=_NO_NUL)]
Number = Annotated[int, Field(ge=1, lt=2**31)]

Id = Annotated[str, Path(max_length=WORDS, description="Such as kokin:49, 古今49 or 古今集・春上・四九.")]
PoemText = Annotated[str, Query(max_length=POEM, description="A poem in any spelling, or its id.")]
ProseText = Annotated[str, Query(max_length=PROSE, description="A text, or its id.")]
# `quotes` has its own limit, whose message leaves the text in its form.
PassageText = Annotated[str, Query(description="A passage of up to 20,000 characters, or its id.")]
ShortText = Annotated[str, Query(max_length=WORDS)]
Kana = Annotated[
    Annotated[str, Field(max_length=POEM)] | None,
    Blank,
    Query(description="Your own reading, with spaces between its lines."),
]
Top = Annotated[int, Query(ge=1, le=TOP, description="How many results to give.")]
TopOrLikely = Annotated[
    Annotated[int, Field(ge=1, le=TOP)] | None,
    Blank,
    Query(description="How many results to give. By default every likely poem, and at least ten."),
]
Page = Annotated[int, Query(ge=1, le=100_000)]
Offset = Annotated[int, Query(ge=0, le=10_000_000, description="How many to pass over.")]
Within = Annotated[
    list[Name],
    AfterValidator(_without_blanks),
    Query(alias="in", max_length=50, default_factory=list, description="Look only in these corpora."),
]
Line = Annotated[
    Annotated[int, Field(ge=-999, le=999)] | None,
    Blank,
    Query(description="Look only in this line, from 1, or from -1 for the last."),
]
Span = Annotated[int, Query(ge=1, le=50, description="How many words away another may be. 1 is next to it.")]
Reviewer = Annotated[Name, Query(description="Who gave the verdict. Needed on a shared server.")]
Score = Annotated[float, Query(ge=0, le=1, description="Leave out unconfirmed pairs that score less.")]
Probability = Annotated[Annotated[float, Field(ge=0, le=1)] | None, Blank]
LineageScore = Annotated[
    Probability, Query(description="Count pairs from this score. By default, those whose relation is honka.")
]


class HaikuRequest(BaseModel):
    """What haiku to write."""

    count: int = Field(6, ge=1, le=HAIKU)
    season: Annotated[Name | None, Blank] = Field(
        None, description="spring, summer, autumn, winter or new-year."
    )
    kigo: Annotated[Name | None, Blank] = Field(None, description="A season word to use.")
    opening: Annotated[Name | None, Blank] = Field(None, description="The first line.")
    seed: Annotated[Annotated[int, Field(ge=0, lt=2**31)] | None, Blank] = Field(
        None, description="The same seed gives the same haiku."
    )


class ContestLines(BaseModel):
    """A contest's entries."""

    lines: list[Note] = Field(description="A haiku each, perhaps with its number, reading and poet.")


VerdictName = Literal["honka", "related", "rejected", "unsure", "variant", "exchange"]


class Judgement(BaseModel):
    """A verdict to give."""

    borrower: Name
    source: Name
    verdict: VerdictName
    reviewer: Name = Field(default="", description="Needed on a shared server.")
    note: Note = ""
    commentary: Name = Field(
        default="", description="The commentary whose opinion it is, if not the reviewer's own."
    )


class OutsideJudgement(Judgement):
    """A verdict on a source that is not loaded."""

    source: Name = Field(description="A citation, such as 古今六帖 423.")
    source_text: Note = Field(default="", description="The source's words.")
    verdict: VerdictName = "honka"


def _wanted(
    relation: Annotated[
        list[Name],
        AfterValidator(_without_blanks),
        Query(
            max_length=10,
            default_factory=list,
            description="honka, reversed, variant, exchange, similar, none or all. "
            "By default, honka and every pair that has a verdict.",
        ),
    ],
    within: Annotated[ShortText, Query(alias="in", description="The corpus of the source.")] = "",
    borrowers: Annotated[ShortText, Query(description="The corpus of the borrower.")] = "",
    poem: Annotated[ShortText, Query(description="The id of either poem.")] = "",
    source: Annotated[ShortText, Query(description="The id of the source.")] = "",
    poet: Annotated[ShortText, Query(description="Either poet's name or title, or part of one.")] = "",
    borrower_poet: ShortText = "",
    source_poet: ShortText = "",
    exact_poet: Annotated[bool, Query(description="Poets are given by their whole standard names.")] = False,
    verdict: Annotated[
        ShortText, Query(description="honka, related, rejected, unsure, variant, exchange or none.")
    ] = "",
    reviewer: Annotated[ShortText, Query(description="Heed only this reviewer or commentary.")] = "",
    disputed: Annotated[bool, Query(description="Only pairs on which opinions differ.")] = False,
    kind: Annotated[ShortText, Query(description="borrowing, stock or quotation.")] = "",
    book: Annotated[ShortText, Query(description="Either poem's section (春上, 恋), theme or book.")] = "",
    borrower_book: ShortText = "",
    source_book: ShortText = "",
    direction: Annotated[ShortText, Query(description="forward, backward or unknown.")] = "",
    min_score: Annotated[Probability, Query()] = None,
    max_score: Annotated[Probability, Query()] = None,
    new: Annotated[bool, Query(description="Only what the latest scan was the first to find.")] = False,
    counted: Annotated[
        bool, Query(description="As the map counts them: their weights add up to a cell.")
    ] = False,
) -> dict[str, Any]:
    return {name: value for name, value in locals().items() if value or (name, value) == ("max_score", 0)}


Wanted = Annotated[dict[str, Any], Depends(_wanted)]
"""Which stored pairs to list, as the keywords of `honka.pairs`."""


def _counted(
    within: Within,
    poet: Annotated[ShortText, Query(description="A poet's name or title.")] = "",
    book: Annotated[ShortText, Query(description="A section (春上, 恋), a theme or a book.")] = "",
    years: Annotated[ShortText, Query(description="When the poems were made, such as 1200-1249.")] = "",
    form: Annotated[Literal["waka", "haiku", "prose"] | None, Blank, Query()] = None,
    pos: Annotated[ShortText, Query(description="A part of speech such as 動詞 or verb, or all.")] = "",
) -> dict[str, Any]:
    return locals()


Counted = Annotated[dict[str, Any], Depends(_counted)]
"""Which texts and words to count, as the keywords of `honka.word_list`."""
