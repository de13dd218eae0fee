"""Which dictionary words a tagged or read word can be, whatever spelling its lemma came in."""

from functools import lru_cache

from honka.text.lexicon.align import align_word
from honka.text.lexicon.dictionary import Morpheme, lattice_nodes, morpheme, words_spelt
from honka.text.reading import Word
from honka.text.script.kana import UNKNOWN, is_kana, key_of, unvoiced
from honka.text.script.normalise import normalise
from honka.text.sound import sound_key
from honka.text.words import headwords as listed
from honka.text.words.headwords import Headword, kanji_in, part_of_speech

_BOUND = (listed.PARTICLE, listed.AUXILIARY)
_AFFIXES = (listed.PREFIX, listed.SUFFIX)
_NOMINAL = (listed.NOUN, listed.PRONOUN)
_TOO_LONG_FOR_HOMOPHONES = 4
_TO_U = str.maketrans(
    "きぎしじちぢにひびみりけげせぜてでねへべめれ", "くぐすづつづぬふぶむるくぐすずつづぬふぶむる"
)


@lru_cache(maxsize=1 << 17)
def possible_words(surface: str, kana: str, lemma: str, tag: str, tagged: bool) -> tuple[Headword, ...]:
    """The word that was named comes first. Others follow only if nothing written tells them apart."""
    pos, written, lemma = part_of_speech(tag), normalise(surface).chars, normalise(lemma).chars
    if pos in _BOUND:
        name = lemma if pos == listed.AUXILIARY and lemma and is_kana(lemma[-1]) else kana
        return (Headword(name, (pos,), (name,)),)
    kanji = kanji_in(written)
    # Where the text has no voicing marks, those of the reading are a guess too.
    rivals = () if tagged else (listed.with_key if unvoiced(written) == written else listed.with_form)(kana)
    if pos in listed.INFLECTING:
        named = _inflecting(written, kana, lemma, pos)
        if tagged or kanji:
            return (named,)
        return tuple(dict.fromkeys((named, *rivals)))
    if kanji:
        known = _written_with(written, kana, pos) or _in_modern_kana((written, lemma), kana)
        return (known or _unlisted(written, kana, lemma, pos),)
    # The lemma of a tagged noun is the dataset's spelling, which may have kanji where the text has none.
    if (tagged or pos in _AFFIXES) and (known := _written_with(lemma, kana, pos)):
        return (known,)
    if pos in _AFFIXES:
        return (_unlisted(written, kana, lemma, pos),)
    uninflected = [word for word in listed.with_form(kana) if word.pos not in listed.INFLECTING]
    same = [word for word in uninflected if pos in map(part_of_speech, word.tags)]
    if same and pos == listed.NOUN:  # The dataset tags the pronoun in をのが as a noun.
        same += [word for word in uninflected if word.pos == listed.PRONOUN and word.cues]
    same = same or (uninflected if pos in _NOMINAL or len(kana) > 2 else [])
    if not same:
        return (_in_modern_kana((lemma,), kana) or _unlisted(written, kana, lemma, pos),)
    return tuple(dict.fromkeys((*same, *rivals)))


@lru_cache(maxsize=1 << 15)
def divided(spelling: str, kana: str, tag: str) -> tuple[Word, ...]:
    """From readings with no tags the reader learns runs of kanji, such as 春知り. These are their words."""
    whole = Word(spelling, kana, spelling, tag)
    if _listed_as(spelling, kana) or any(words_spelt(spelling)):
        return (whole,)
    at = 0
    for start, _, sound in align_word(spelling, kana):
        head, tail = spelling[:start], spelling[start:]
        if kanji_in(head) and kanji_in(tail[0]) and (last := _listed_as(tail, kana[at:])):
            if head[-1] == "の" and _listed_as(head[:-1], kana[: at - 1]):  # a season word, such as 夏の夜
                noun = Word(head[:-1], kana[: at - 1], head[:-1], listed.NOUN)
                return (
                    noun,
                    Word("の", "の", "の", listed.PARTICLE),
                    Word(tail, kana[at:], last.lemma, last.tags[0]),
                )
            first = _listed_as(head, kana[:at])
            if part_of_speech(tag) in listed.INFLECTING or (first and _is_phrase(first, last, spelling)):
                before = divided(head, kana[:at], first.tags[0] if first else listed.NOUN)
                return (*before, Word(tail, kana[at:], last.lemma, last.tags[0]))
        at += len(sound)
    return (whole,)


def _is_phrase(first: Headword, last: Headword, spelling: str) -> bool:
    """Two kanji that are both nouns are likelier to be a compound."""
    return len(spelling) > 2 or first.pos in listed.INFLECTING or last.pos in listed.INFLECTING


def _listed_as(spelling: str, kana: str) -> Headword | None:
    kanji = kanji_in(spelling)
    words = [word for word in listed.with_key(kana) if kanji and word.can_be_written(kanji)]
    if is_kana(spelling[-1]):
        words = [word for word in words if word.pos in listed.INFLECTING or spelling in word.spellings]
    return min(words, key=lambda word: word.pos in listed.INFLECTING, default=None)


def _written_with(spelling: str, kana: str, pos: str) -> Headword | None:
    """The listed word that this spells. A long word may have kanji that only lend their sound: 口なし."""
    kanji = kanji_in(spelling)
    words = [word for word in listed.with_key(kana) if kanji and word.pos not in listed.INFLECTING]
    spelt = sorted((word for word in words if word.can_be_written(kanji)), key=lambda word: word.pos != pos)
    if not spelt and len(kana) >= _TOO_LONG_FOR_HOMOPHONES:
        spelt = [word for word in words if any(map(is_kana, spelling)) or kanji & kanji_in(word.lemma)]
    return next(iter(spelt), None)


def _in_modern_kana(spellings: tuple[str, ...], kana: str) -> Headword | None:
    """Haiku are read as they sound: 蛙 as かわず is the listed かはづ."""
    words = (word for spelling in spellings for word in listed.with_spelling(spelling))
    return next((word for word in words if sound_key(word.kana) == sound_key(kana)), None)


def _unlisted(written: str, kana: str, lemma: str, pos: str) -> Headword:
    if UNKNOWN in kana or not (lemma or kanji_in(written)):
        return Headword(kana, (listed.UNKNOWN_WORD,), (written or kana,))
    spelling = lemma if kanji_in(lemma) else written if kanji_in(written) else kana
    if spelling == kana and len(kana) > 2 and (word := _only_word(kana)) and word.pos == pos == listed.NOUN:
        spelling = normalise(word.lemma).chars if word.origin == "和" else kana
    return Headword(kana, (pos,), (spelling,))


def _inflecting(written: str, kana: str, lemma: str, pos: str) -> Headword:
    """The reader names a verb by the dataset's lemma, by UniDic's modern one, or only by its spelling."""
    has_form = [word for word in listed.with_key(kana) if word.pos in listed.INFLECTING]
    named = [word for word in listed.with_spelling(lemma) if word.pos in listed.INFLECTING]
    for word in named:
        if word in has_form:
            return word
    for kanji in filter(None, (kanji_in(lemma), kanji_in(written))):
        for word in has_form:
            if word.can_be_written(kanji):
                return word
    if named:
        return min(named, key=lambda word: key_of(word.kana[0]) != key_of(kana[0]))
    return _from_dictionary(lemma or written, kana, pos)


def _from_dictionary(lemma: str, kana: str, pos: str) -> Headword:
    """UniDic's word in its classical form: 流れる is 流る, and 悲しい is 悲し."""
    if pos == listed.ADJECTIVAL_NOUN:
        stem = lemma.removesuffix("なり")
        return Headword(kana.removesuffix("に") + "なり", (pos,), (stem + "なり",))
    word = _only_word(lemma)
    if word and word.lemma != lemma:
        word = _only_word(word.lemma)
    if not word or word.pos != pos:
        return Headword(kana, (pos,), (lemma,))
    cut, endings = _classical_endings(word)
    stem, sound = normalise(word.lemma).chars[: -cut or None], word.kana[: -cut or None]
    for ending in endings:
        for known in listed.with_spelling(stem + ending):
            if known.pos == word.pos and len(known.kana) == len(sound + ending):
                return known
    return Headword(sound + endings[0], (word.pos,), (stem + endings[0],))


def _classical_endings(word: Morpheme) -> tuple[int, list[str]]:
    """How many kana of a modern dictionary form change, and what they may become."""
    if word.conjugation.startswith("形容詞"):
        return 1, ["" if word.kana.endswith(("しい", "じい")) else "し"]
    if word.kana.endswith("う") and "下二" not in word.conjugation:
        return 1, ["ふ"]
    if "一段" in word.conjugation and len(word.kana) > 2 and is_kana(word.lemma[-2:]):
        vowel = word.kana[-2]
        return 2, ["ふ", "ゆ", "う"] if vowel in "いえ" else [vowel.translate(_TO_U)]
    return (1, ["る", "り"]) if word.kana.endswith("る") else (0, [""])


@lru_cache(maxsize=1 << 15)
def _only_word(spelling: str) -> Morpheme | None:
    """UniDic's word for the whole of a spelling, a verb or an adjective if it can be one."""
    nodes = sorted(lattice_nodes(spelling), key=lambda node: not node[1])
    words = [word for _, _, node in nodes if (word := morpheme(node)) and word.surface == spelling]
    return min(words, key=lambda word: word.pos not in listed.INFLECTING, default=None)
