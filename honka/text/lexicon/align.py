"""Which characters spell which kana of a reading."""

import re
from functools import lru_cache
from heapq import nsmallest
from operator import itemgetter
from typing import NamedTuple

from rapidfuzz.distance import Levenshtein

from honka.text.lexicon.dictionary import readings_of
from honka.text.script.kana import is_kana, key_of

_RUNS = re.compile("[ぁ-ゖ]+|[^ぁ-ゖ]+")
_BY_SOUND = str.maketrans("はひふへほちつ", "わいうえおしす")
_LOOSE = {code: key_of(chr(code)).translate(_BY_SOUND) for code in range(ord("ぁ"), ord("ゖ") + 1)}
_MOST_KANA_A_KANJI = 6
_LONGEST_RUN = 12
_PATHS_KEPT = 6


class Piece(NamedTuple):
    """`chars[start:end]` is read `kana`."""

    start: int
    end: int
    kana: str


def loose_key(kana: str) -> str:
    """Kana for kana, a form in which historical and modern spellings mostly agree."""
    return kana.translate(_LOOSE)


def align(chars: str, kana: str) -> tuple[list[Piece], bool]:
    """Pieces that add up to `kana`, and whether the kana of the text all agree with it."""
    if not chars or not kana:
        return [], False
    runs = _RUNS.findall(chars)
    cuts = _run_boundaries(runs, kana)
    if cuts is None:
        return _align_approximately(chars, kana), False
    pieces, at = [], 0
    for run, start, end in zip(runs, cuts, cuts[1:], strict=False):
        if len(run) == 1:
            pieces.append(Piece(at, at + 1, kana[start:end]))
        elif is_kana(run):
            pieces += [Piece(place, place + 1, one) for place, one in enumerate(kana[start:end], at)]
        else:
            pieces += [Piece(at + a, at + b, part) for a, b, part in _split(run, kana[start:end])[1]]
        at += len(run)
    return pieces, True


@lru_cache(maxsize=1 << 17)
def align_word(chars: str, kana: str) -> tuple[Piece, ...]:
    return tuple(align(chars, kana)[0])


def _run_boundaries(runs: list[str], kana: str) -> tuple[int, ...] | None:
    """Where the runs meet in the reading, found from the runs that are kana already."""
    sounds = loose_key(kana)
    # For each run: by where it ends, the cost so far and where it starts.
    stages: list[dict[int, tuple[float, int]]] = [{0: (0.0, 0)}]
    for run, following in zip(runs, (*runs[1:], ""), strict=True):
        stage: dict[int, tuple[float, int]] = {}
        in_kana = is_kana(run)
        anchor = loose_key(run if in_kana else following)
        for at, (cost, _) in stages[-1].items():
            if in_kana:
                if sounds.startswith(anchor, at):
                    stage[at + len(run)] = cost, at
                continue
            ends = _ends(sounds, anchor, at, len(run))
            for end in ends:
                # With nothing to choose between, the dictionary need not be asked.
                total = cost + (_split(run, kana[at:end])[0] if len(ends) + len(stages[-1]) > 2 else 0)
                if end not in stage or total < stage[end][0]:
                    stage[end] = total, at
        if not stage:
            return None
        stages.append(
            stage if len(stage) <= _PATHS_KEPT else dict(nsmallest(_PATHS_KEPT, stage.items(), itemgetter(1)))
        )
    if len(kana) not in stages[-1]:
        return None
    cuts = [len(kana)]
    for stage in reversed(stages[1:]):
        cuts.append(stage[cuts[-1]][1])
    return tuple(reversed(cuts))


def _ends(sounds: str, anchor: str, start: int, size: int) -> list[int]:
    if not anchor:
        return [len(sounds)] if start < len(sounds) else []
    ends, limit = [], start + min(size, _LONGEST_RUN * 4) * _MOST_KANA_A_KANJI + len(anchor)
    while (start := sounds.find(anchor, start + 1, limit)) >= 0:
        ends.append(start)
    return ends


@lru_cache(maxsize=1 << 17)
def _split(run: str, kana: str) -> tuple[float, tuple[Piece, ...]]:
    """Share a reading among kanji, where their own readings show how. 時雨 stays one piece."""
    whole = Piece(0, len(run), kana)
    unexplained = 3.0 * len(run) + abs(len(kana) - 2 * len(run))
    if len(run) == 1:
        return min(_mismatch(run, loose_key(kana)), unexplained), (whole,)
    best: tuple[float, tuple[Piece, ...]] = unexplained, (whole,)
    if len(run) > _LONGEST_RUN or len(kana) > _MOST_KANA_A_KANJI * len(run):
        return best
    for size in range(1, min(len(kana), _MOST_KANA_A_KANJI + 1)):
        if (mismatch := _mismatch(run[0], loose_key(kana[:size]))) < 2:
            cost, rest = _split(run[1:], kana[size:])
            if mismatch + cost < best[0]:
                moved = (Piece(start + 1, end + 1, part) for start, end, part in rest)
                best = mismatch + cost, (Piece(0, 1, kana[:size]), *moved)
        if (mismatch := _mismatch(run[-1], loose_key(kana[-size:]))) < 2:
            cost, rest = _split(run[:-1], kana[:-size])
            if mismatch + cost < best[0]:
                best = mismatch + cost, (*rest, Piece(len(run) - 1, len(run), kana[-size:]))
    return best


@lru_cache(maxsize=1 << 17)
def _mismatch(char: str, sounds: str) -> float:
    """How far these kana are from a reading of the character."""
    known = [loose_key(reading) for reading in readings_of(char)]
    if sounds in known:
        return 0.0
    if len(sounds) > 1 and sounds[:-1] in known:
        return 1.0  # with its okurigana or an unwritten の
    return 2.0 if any(reading[0] == sounds[0] for reading in known) and len(sounds) < 5 else 99.0


def _align_approximately(chars: str, kana: str) -> list[Piece]:
    """For a reading that departs from the text: match it with a rough one, and spread out the rest."""
    rough = [char if is_kana(char) else (*readings_of(char), "〓")[0] for char in chars]
    owners = [at for at, reading in enumerate(rough) for _ in reading]
    pieces = []
    for _, first, last, start, end in Levenshtein.opcodes(
        loose_key("".join(rough)), loose_key(kana), score_hint=64
    ).as_list():
        for at in range(start, end):
            place = (
                first + (at - start) * (last - first) // (end - start) if last > first else max(first - 1, 0)
            )
            pieces.append(Piece(owners[place], owners[place] + 1, kana[at]))
    return pieces
