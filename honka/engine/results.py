"""What a search returns. Each result carries its evidence."""

from dataclasses import asdict, dataclass, replace
from typing import TYPE_CHECKING, Any, Literal

from honka.message import Message
from honka.schema.poem import Poem
from honka.text.reading import Reading, Span

RELATIONS = ("honka", "reversed", "variant", "exchange", "similar", "none")
Ruling = Literal["kept", "broken", "unknown"]


@dataclass(frozen=True, slots=True)
class Shared:
    """A phrase or word that both texts have."""

    query: Span
    """Character offsets into the query's text."""
    source: Span
    """Character offsets into the result's text."""
    kana: str
    """As the query reads it."""
    kind: Literal["phrase", "word"] = "phrase"
    poems: int | None = None
    """How many poems of the Hachidaishū and the Man'yōshū have it. 2 stands for two or fewer."""
    query_line: int | None = None
    source_line: int | None = None
    moved: bool = False
    """Whether it is a whole line that stands at another place in the other poem."""
    stock: bool = False
    """Whether it is a makurakotoba, or everyday words that many poems put together."""
    places: tuple[str, ...] = ()
    """The utamakura in it."""
    puns: tuple[str, ...] = ()
    """Words in it for which the query supports two senses, such as 松/待つ."""
    source_puns: tuple[str, ...] = ()
    """The same in the result."""


@dataclass(frozen=True, slots=True)
class TeikaRules:
    """How a pair stands to the three rules of Teika's Eiga no taigai."""

    old_poet: Ruling
    """Take from an old poet, not a contemporary."""
    amount: Ruling
    """Take no more than two lines and three or four kana."""
    new_theme: Ruling
    """Change the theme."""


@dataclass(frozen=True, slots=True)
class Evidence:
    shared: tuple[Shared, ...]
    teika: TeikaRules | None = None
    variant: bool = False
    """Whether the match is with a variant reading. Spans then mark where the variant stands."""
    possible_variant: bool = False
    """Whether the two are so alike that they may be one poem, by their letters alone."""

    @property
    def start(self) -> int:
        """Where the first shared words stand in the query's text."""
        return min((item.query[0] for item in self.shared), default=0)

    @property
    def kind(self) -> Literal["borrowing", "stock"]:
        return "stock" if self.only_stock else "borrowing"

    @property
    def only_stock(self) -> bool:
        """Whether stock phrases are all that stands out."""
        notable = [
            item for item in self.shared if item.kind == "phrase" or item.stock or (item.poems or 0) < 100
        ]
        return bool(notable) and all(item.stock for item in notable)

    def as_dict(self) -> dict[str, Any]:
        return asdict(self)


@dataclass(frozen=True, slots=True)
class Assessment:
    """How two poems are related, as far as the model can tell."""

    relation: str
    """The likeliest of honka, reversed, variant, exchange, similar and none."""
    relations: dict[str, float]
    """The probability of each."""
    reasons: tuple[str, ...]
    """Codes for the facts that bear on it."""
    third_poem: str | None = None
    """The id of an older poem that has the shared words too."""

    @property
    def explained(self) -> list[Message]:
        """The reasons as sentences."""
        return [
            Message(f"reason.{code}", **({"poem": self.third_poem} if code == "third_poem" else {}))
            for code in self.reasons
        ]

    def as_dict(self) -> dict[str, Any]:
        return asdict(self)


class Assessed:
    """What a result or a pair with an `assessment` offers. Quotations and the baselines have none."""

    __slots__ = ()
    if TYPE_CHECKING:

        @property
        def assessment(self) -> Assessment | None: ...

    @property
    def relation(self) -> str | None:
        return self.assessment.relation if self.assessment else None

    @property
    def relations(self) -> dict[str, float] | None:
        return self.assessment.relations if self.assessment else None


@dataclass(frozen=True, slots=True)
class Borrowing(Assessed):
    """A poem that a search found, and why."""

    poem: Poem
    score: float
    """With the default method, the probability that the one poem borrows from the other."""
    evidence: Evidence
    assessment: Assessment | None = None

    @property
    def id(self) -> str:
        return self.poem.id

    @property
    def text(self) -> str:
        return self.poem.text

    @property
    def also_in(self) -> tuple[str, ...]:
        return self.poem.also_in

    @property
    def shared(self) -> tuple[Shared, ...]:
        return self.evidence.shared

    def as_dict(self) -> dict[str, Any]:
        poem = self.poem
        return {
            "id": poem.id,
            "score": float(f"{self.score:.4g}"),
            **(self.assessment.as_dict() if self.assessment else {}),
            "text": poem.text,
            "kana": poem.kana,
            "anthology": poem.anthology,
            "poet": poem.poet,
            "book": poem.book,
            "year": poem.year,
            "earliest": poem.earliest,
            "latest": poem.latest,
            "dated_by": poem.dated_by,
            "also_in": list(poem.also_in),
            "citation": poem.citation,
            **self.evidence.as_dict(),
        }


@dataclass(frozen=True, slots=True)
class SearchResult:
    query: str
    """As typed."""
    reading: Reading
    """Of the query's text, which for an id is the stored poem's."""
    results: tuple[Borrowing, ...]
    poem: Poem | None = None
    """The stored poem that the query names or was recognised as."""
    fragment: bool = False
    """Whether the query was too short to rank. `results` then holds the poems that have its words."""
    notes: tuple[str, ...] = ()
    quotations: tuple[Borrowing, ...] | None = None
    """For prose, each place that likely quotes a poem, in the order of the text. `top` never cuts it."""

    def in_text_order(self) -> "SearchResult":
        """With the quotations as its results, and after them the poems that are less likely."""
        quoted = {quotation.poem.work for quotation in self.quotations or ()}
        others = (result for result in self.results if result.poem.work not in quoted)
        return replace(self, results=(*(self.quotations or ()), *others))

    sought: Literal["honka", "borrowers", "quotations"] = "honka"
    """What the results are to the query."""
    form: Literal["waka", "verse"] = "waka"
    """Whether a search took the query for a hokku, a haiku or a verse of renga."""

    def as_dict(self) -> dict[str, Any]:
        return {
            "query": self.query,
            "id": self.poem.id if self.poem else None,
            "text": self.reading.text,
            "kana": self.reading.kana,
            "lines": self.reading.lines,
            "fragment": self.fragment,
            "form": self.form,
            "notes": list(self.notes),
            "results": [result.as_dict() for result in self.results],
            **({} if self.quotations is None else {"quotations": [q.as_dict() for q in self.quotations]}),
        }
