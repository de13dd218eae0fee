"""The six conditions of Yokoyama, Takahashi, Yamashita and Kawamura (sections 3.2 and 5)."""

from collections.abc import Sequence
from dataclasses import asdict, dataclass
from typing import Any

from honka.haiku.kigo import Kigo
from honka.haiku.kigo_finding import KigoUse, Saijiki, main_kigo
from honka.haiku.neighbours import TOO_CLOSE, HaikuIndex, NearHaiku, keys_of
from honka.haiku.scansion import OtherReading, Scansion, read_haiku
from honka.message import Message
from honka.text.lexicon.lexicon import Lexicon
from honka.text.metre import HAIKU

CHECKS = ("morae", "no_straddle", "known_words", "one_kigo", "kireji", "original")


@dataclass(frozen=True, slots=True)
class HaikuCheck:
    text: str
    lines: tuple[str, ...]
    """The reading that was counted, in modern hiragana."""
    morae: tuple[int, ...]
    kigo: tuple[str, ...]
    """As the haiku spells them. One that is repeated stands twice."""
    kigo_entries: tuple[Kigo, ...]
    """What the saijiki says of each."""
    season: str | None
    kireji: tuple[str, ...]
    reasons: dict[str, str]
    """Why each check that failed did so."""
    nearest: NearHaiku | None
    """The nearest haiku in the corpus. Unless this one was generated, it is given only if too close."""
    similar_entries: tuple[NearHaiku, ...] = ()
    """Others checked along with it that are too close to it. They do not affect `ok`."""
    style: str | None = None
    """Whether its language is modern, classical or mixed. None if no word tells."""
    other_readings: tuple[OtherReading, ...] = ()
    """Words that may as well be read with another count. They do not affect `ok`."""

    @property
    def headwords(self) -> tuple[str, ...]:
        """The saijiki's headword for each kigo."""
        return tuple(entry.word for entry in self.kigo_entries)

    @property
    def named_kigo(self) -> tuple[str, ...]:
        """Each kigo with its season, and its headword if that is spelt otherwise: うぐいす (鶯, 春)."""
        return tuple(map(_named, self.kigo, self.kigo_entries))

    @property
    def notes(self) -> tuple[Message, ...]:
        """`other_readings` in words."""
        return tuple(
            Message(
                "haiku_check.other_reading",
                word=each.word,
                counted=each.counted,
                other=each.other,
                lines="-".join(map(str, each.morae)),
            )
            for each in self.other_readings
        )

    @property
    def checks(self) -> dict[str, bool]:
        return {check: check not in self.reasons for check in CHECKS}

    @property
    def ok(self) -> bool:
        return not self.reasons

    def as_dict(self) -> dict[str, Any]:
        return asdict(self) | {
            "headwords": self.headwords,
            "notes": self.notes,
            "checks": self.checks,
            "ok": self.ok,
        }


@dataclass(frozen=True, slots=True)
class Checker:
    """The lexicon, kigo and corpus that haiku are checked against."""

    lexicon: Lexicon
    saijiki: Saijiki
    corpus: HaikuIndex

    def read(self, text: str, kana: str | None = None) -> Scansion:
        return read_haiku(text, self.lexicon, kana)

    def check_all(self, scansions: Sequence[Scansion], limit: int | None = TOO_CLOSE) -> list[HaikuCheck]:
        """With no `limit`, each is given its nearest haiku however far off, which takes longer."""
        neighbours = self.corpus.nearest([keys_of(scansion) for scansion in scansions], 1, limit)
        return [
            _check(scansion, self.saijiki, next(iter(found), None))
            for scansion, found in zip(scansions, neighbours, strict=True)
        ]


def _check(scansion: Scansion, saijiki: Saijiki, nearest: NearHaiku | None) -> HaikuCheck:
    uses = saijiki.find(scansion.words, scansion.breaks)
    faults = (*_faults_of_form(scansion, uses), _too_close(nearest))
    main = main_kigo(uses)
    return HaikuCheck(
        text=scansion.text,
        lines=scansion.lines,
        morae=scansion.morae,
        kigo=tuple(use.text for use in uses),
        kigo_entries=tuple(use.kigo for use in uses),
        season=main.season if main else None,
        kireji=scansion.kireji,
        reasons={name: fault for name, fault in zip(CHECKS, faults, strict=True) if fault},
        nearest=nearest,
        style=scansion.style,
        other_readings=scansion.other_readings,
    )


def is_well_formed(scansion: Scansion, uses: Sequence[KigoUse]) -> bool:
    """Whether it passes every check but originality."""
    return (scansion.morae, len(uses)) == (HAIKU, 1) and not any(
        (scansion.straddling, _unknown(scansion), _kireji(scansion.kireji))
    )


def _faults_of_form(scansion: Scansion, uses: Sequence[KigoUse]) -> tuple[str | None, ...]:
    return _morae(scansion), _straddle(scansion), _unknown(scansion), _kigo(uses), _kireji(scansion.kireji)


def _morae(scansion: Scansion) -> str | None:
    if scansion.morae == HAIKU:
        return None
    return Message(
        "haiku_check.morae", lines="-".join(map(str, scansion.morae)) or 0, total=sum(scansion.morae)
    )


def _straddle(scansion: Scansion) -> str | None:
    return Message("haiku_check.straddle", words=scansion.straddling) if scansion.straddling else None


def _unknown(scansion: Scansion) -> str | None:
    unknown = [word.text for word in scansion.words if not word.known]
    return Message("haiku_check.unknown_words", words=unknown) if unknown else None


def _kigo(uses: Sequence[KigoUse]) -> str | None:
    if not uses:
        return Message("haiku_check.no_kigo")
    named = [_named(use.text, use.kigo) for use in uses]
    return Message("haiku_check.many_kigo", count=len(uses), kigo=named) if len(uses) > 1 else None


def _named(text: str, kigo: Kigo) -> str:
    return f"{text} ({kigo.season})" if text == kigo.word else f"{text} ({kigo.word}, {kigo.season})"


def _kireji(kireji: Sequence[str]) -> str | None:
    return Message("haiku_check.many_kireji", count=len(kireji), kireji=kireji) if len(kireji) > 1 else None


def _too_close(nearest: NearHaiku | None) -> str | None:
    if nearest is None or nearest.distance > TOO_CLOSE:
        return None
    as_written = nearest.distance == nearest.written_distance
    return Message(
        "haiku_check.close_as_written" if as_written else "haiku_check.close_in_kana",
        id=nearest.id,
        text=nearest.text,
        distance=nearest.distance,
    )
