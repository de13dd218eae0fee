"""Guessing the reading of a text that comes without one."""

from collections.abc import Mapping

from honka.text.lexicon.lexicon import Lexicon
from honka.text.metre import HAIKU_METRE, NEVER, NO_METRE, PHRASE_METRE, TANKA_METRE, WAKA_METRE, Metre
from honka.text.reader.assembly import reading_from_path
from honka.text.reader.candidates import candidates, unwritten_particles
from honka.text.reader.decoder import Lattice, Path, best_path
from honka.text.reader.orthography import Orthography
from honka.text.reading import Form, Reading
from honka.text.script.kana import is_kana
from honka.text.script.normalise import Gap, Script

_BREAK_COSTS = {Gap.WORD: -0.5, Gap.PUNCTUATION: -3.0, Gap.SEPARATOR: -1.0}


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
    path, breaks = _decode(script, lexicon, form, metre, orthography, break_costs)
    revised = orthography.revised_for([entry for _, entry in path.steps if entry])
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
    costs = {at: _BREAK_COSTS[gap] for at, gap in script.gaps.items()} | dict(break_costs)
    edges = candidates(script, lexicon, orthography, form)
    lattice = Lattice(
        edges,
        lexicon.grammar.line_start,
        breaks,
        costs,
        0.0,
        unwritten_particles(script, lexicon, orthography, form),
    )
    path = None
    if form == "haiku" or metre:
        path = best_path(lattice, metre or HAIKU_METRE)
    elif form == "waka":
        size = len(script.chars)
        if size < 5 and not breaks:
            return _not_none(best_path(lattice, PHRASE_METRE)), None
        if 12 < size < 40 and len(breaks) < 5:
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
