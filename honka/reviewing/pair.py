"""A stored pair, and the stored form of its evidence."""

from collections.abc import Collection, Iterator
from dataclasses import asdict, dataclass, fields, replace
from typing import Any, Literal

from honka.engine.index.dates import Direction
from honka.engine.results import Assessed, Assessment, Evidence, Shared, TeikaRules
from honka.reviewing.relations import RELATION_OF
from honka.schema.poem import Poem
from honka.text.cells import cut_at

Kind = Literal["borrowing", "stock", "quotation"]

_OF_POEM = ("text", "poet", "year", "also_in", "earliest", "latest", "citation")
_SHARED_DEFAULTS = {field.name: field.default for field in fields(Shared)}


@dataclass(frozen=True, slots=True)
class Opinion:
    """The latest verdict of one reviewer, or of one commentary, on a pair."""

    number: int
    verdict: str
    reviewer: str
    note: str | None
    citation: str | None

    @property
    def author(self) -> str:
        return self.citation or self.reviewer


@dataclass(frozen=True, slots=True)
class Pair(Assessed):
    """A poem or a passage of prose, and a poem that it may take from."""

    borrower: Poem
    source: Poem
    score: float | None
    """The probability of honkadori, or of a quotation. None for a judged pair that no scan keeps."""
    kind: Kind
    direction: Direction
    """Whether dates show the source to be the older (forward) or the later (backward)."""
    evidence: Evidence
    """Its `query` offsets are into the borrower's text."""
    verdict: str | None
    """One of `opinions`: a user's before a commentary's, a decided one before unsure, and then the latest."""
    reviewer: str | None
    note: str | None
    citation: str | None
    """Where it is published, if it was imported as known."""
    new: bool
    """Whether the latest scan was the first to find it, and it is not known."""
    first_scan: int | None
    model: str | None
    verdict_number: int | None = None
    disputed: bool = False
    """Whether two opinions differ, leaving aside unsure ones."""
    source_older: float | None = None
    """The probability, by dates, that the source is the older. None if either is undated."""
    opinions: tuple[Opinion, ...] = ()
    """Oldest first."""
    assessment: Assessment | None = None
    """The model's view. None for a quotation, a pair with no score, and one that release 0.1.0 found."""
    weight: float | None = None
    """What a stored pair counts for on the map: 1 if confirmed, 0 if ruled out, and otherwise its score."""

    @property
    def relation(self) -> str | None:
        """As the verdict has it, or else the model. None for a quotation."""
        judged = RELATION_OF.get(self.verdict or "") if self.kind != "quotation" else None
        return judged or (self.assessment.relation if self.assessment else None)

    def held_to_be(self, verdicts: Collection[str], author: str | None = None) -> "Pair | None":
        """The pair showing an opinion with one of these verdicts, if it has one.

        It is that author's, or else a reviewer's. A commentary's counts only while no reviewer has spoken.
        """
        if author:
            opinions = [each for each in self.opinions if each.author == author]
        else:
            opinions = [each for each in self.opinions if not each.citation] or list(self.opinions)
        held = [each for each in opinions if each.verdict in verdicts]
        if not held:
            return None
        shown = max(held, key=lambda each: (each.verdict != "unsure", each.number))
        return replace(
            self, verdict=shown.verdict, reviewer=shown.reviewer, note=shown.note, verdict_number=shown.number
        )

    @property
    def known(self) -> bool:
        return self.citation is not None

    def spans(self, side: Literal["borrower", "source"]) -> list[tuple[int, int]]:
        """Where one text has each of `evidence.shared`."""
        return [item.query if side == "borrower" else item.source for item in self.evidence.shared]

    def pieces(self, side: Literal["borrower", "source"]) -> Iterator[tuple[str, int | None]]:
        """One text cut up for marking: each piece with its place in `evidence.shared`, or None."""
        return cut_at(getattr(self, side).text, self.spans(side))

    def as_dict(self) -> dict[str, Any]:
        found: dict[str, Any] = {"borrower": self.borrower.id, "source": self.source.id}
        for name in ("score", "verdict", "reviewer", "note", "known", "citation", "kind", "direction"):
            found[name] = getattr(self, name)
        for side, poem in (("borrower", self.borrower), ("source", self.source)):
            found |= {f"{side}_{name}": getattr(poem, name) for name in _OF_POEM}
        found |= {"new": self.new, "first_scan": self.first_scan, "model": self.model}
        found |= {
            "verdict_number": self.verdict_number,
            "disputed": self.disputed,
            "source_older": self.source_older,
            "opinions": list(map(asdict, self.opinions)),
        }
        found |= {
            "weight": self.weight,
            "relation": self.relation,
            "relations": self.relations,
            "reasons": self.assessment.reasons if self.assessment else (),
            "third_poem": self.assessment and self.assessment.third_poem,
        }
        return found | self.evidence.as_dict()


def stored_evidence(evidence: Evidence) -> dict[str, Any]:
    """For the column `evidence`. A shared item's fields are left out where they have their default."""
    shared = [
        {name: value for name, usual in _SHARED_DEFAULTS.items() if (value := getattr(item, name)) != usual}
        for item in evidence.shared
    ]
    teika = evidence.teika and {rule: getattr(evidence.teika, rule) for rule in TeikaRules.__slots__}
    return {"shared": shared, "teika": teika, "variant": evidence.variant} | (
        {"possible_variant": True} if evidence.possible_variant else {}
    )


def read_evidence(stored: dict[str, Any] | None) -> Evidence:
    if stored is None:
        return Evidence(())
    items: list[dict[str, Any]] = [
        {name: tuple(value) if isinstance(value, list) else value for name, value in item.items()}
        for item in stored["shared"]
    ]
    shared = tuple(Shared(**item) for item in items)
    return Evidence(
        shared,
        stored["teika"] and TeikaRules(**stored["teika"]),
        stored["variant"],
        "possible_variant" in stored,
    )
