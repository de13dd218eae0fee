"""Guessing the reading of a text that comes without one."""

from collections.abc import Mapping
from dataclasses import replace

from honka.text.lexicon.lexicon import Lexicon
from honka.text.metre import HAIKU_METRE, NEVER, NO_METRE, PHRASE_METRE, TANKA_METRE, WAKA_METRE, Metre
from honka.text.reader.assembly import reading_from_path
from honka.text.reader.candidates import candidates, unwritten_particles
from honka.text.reader.decoder import Edge, Lattice, Path, best_path
from honka.text.reader.known_words import known_words
from honka.text.reader.orthography import Orthography
from honka.text.reading import Form, Reading
from honka.text.script.kana import is_kana
from honka.text.script.normalise import Gap, Script

_BREAK_COSTS = {Gap.WORD: -0.5, Gap.PUNCTUATION: -3.0, Gap.SEPARATOR: -1.0}
_TANKA_CHARACTERS = range(13, 40)
_PLAIN_TANKA = replace(TANKA_METRE, short=NEVER, further=NEVER, beam=8.0, beam_size=4)
_DEAREST_PLAIN_TANKA = 115.0
"""A path that costs more is likely to have spelt an unknown word with several short ones."""


def guess(
    text: str,
    script: Script,
    lexicon: Lexicon,
    form: Form,
    metre: Metre | None = None,
    break_costs: Mapping[int, float] = {},
) -> Reading:
    if form == "haiku" and not metre and not script.romanised:
        # Imported here, so that a search for a waka does not load the haiku reader.
        from honka.text.reader.haiku.reading import haiku_reading

        return haiku_reading(text, script, line_breaks(script, form), lexicon)
    if form == "prose":
        lexicon = lexicon.for_prose()
    orthography = Orthography.of(script)
    if form == "waka" and not metre and (path := _plain_tanka(script, lexicon, orthography, break_costs)):
        return reading_from_path(path, None, text, script, orthography)
    path, breaks = _decode(script, lexicon, form, metre, orthography, break_costs)
    revised = _revised(orthography, path)
    if revised != orthography:
        path, breaks = _decode(script, lexicon, form, metre, revised, break_costs)
    return reading_from_path(path, breaks, text, script, revised)


def line_breaks(script: Script, form: Form) -> set[int]:
    """Where the writer ended a line or clause. Spaces between all the words of a poem end none."""
    if form == "prose":
        return {at for at, gap in script.gaps.items() if gap >= Gap.PUNCTUATION}
    breaks = {at for at, gap in script.gaps.items() if gap == Gap.SEPARATOR}
    size = 2 * len(script.chars) - sum(map(is_kana, script.chars))
    return set() if len(breaks) > (2 if form == "haiku" else 4) and size < 4.2 * (len(breaks) + 1) else breaks


def _plain_tanka(
    script: Script, lexicon: Lexicon, orthography: Orthography, break_costs: Mapping[int, float]
) -> Path | None:
    """Most waka are regular tanka in known words. They need no dictionary, and only a narrow search."""
    if len(script.chars) not in _TANKA_CHARACTERS or script.ruby or script.digits or script.loanwords:
        return None
    lattice = _lattice(
        known_words(script, lexicon, orthography), script, lexicon, orthography, "waka", break_costs
    )
    path = best_path(lattice, _PLAIN_TANKA)
    if not path or path.cost > _DEAREST_PLAIN_TANKA or path.worst_line_cost > _PLAIN_TANKA.long_with_vowel:
        return None
    return path if _revised(orthography, path) == orthography else None


def _revised(orthography: Orthography, path: Path) -> Orthography:
    return orthography.revised_for([entry for _, entry in path.steps if entry])


def _lattice(
    edges: list[list[Edge]],
    script: Script,
    lexicon: Lexicon,
    orthography: Orthography,
    form: Form,
    break_costs: Mapping[int, float],
) -> Lattice:
    return Lattice(
        edges,
        lexicon.grammar.line_start,
        line_breaks(script, form),
        {at: _BREAK_COSTS[gap] for at, gap in script.gaps.items()} | dict(break_costs),
        0.0,
        unwritten_particles(script, lexicon, orthography, form),
    )


def _decode(
    script: Script,
    lexicon: Lexicon,
    form: Form,
    metre: Metre | None,
    orthography: Orthography,
    break_costs: Mapping[int, float],
) -> tuple[Path, set[int] | None]:
    """The best path, and the line breaks if they are not the path's own."""
    breaks = line_breaks(script, form)
    edges = candidates(script, lexicon, orthography, form)
    lattice = _lattice(edges, script, lexicon, orthography, form, break_costs)
    path = None
    if form == "haiku" or metre:
        path = best_path(lattice, metre or HAIKU_METRE)
    elif form == "waka":
        size = len(script.chars)
        if size < 5 and not breaks:
            return _not_none(best_path(lattice, PHRASE_METRE)), None
        if size in _TANKA_CHARACTERS and len(breaks) < 5:
            path = best_path(lattice, TANKA_METRE)
        if (
            path is None
            or (path.worst_line_cost > TANKA_METRE.long_with_vowel and len(breaks) != 4)
            or path.worst_line_cost > 25
        ):
            if len(breaks) >= 4 and size < 12 * (len(breaks) + 1):
                lattice = lattice._replace(break_costs={}, default_break_cost=NEVER)
            path = best_path(lattice, WAKA_METRE)
    if path:
        return path, None
    return _not_none(best_path(lattice._replace(break_costs={}, default_break_cost=0.5), NO_METRE)), breaks


def _not_none(path: Path | None) -> Path:
    assert path, "every character has a word, so a line of any length always has a path"
    return path
