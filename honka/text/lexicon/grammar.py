"""How likely one word is after another: word bigrams, backed off to bigrams of word classes."""

from collections import Counter
from collections.abc import Mapping
from math import log

from honka.text.inflection import form_of, is_verb

BREAK, END = "|", "$"
OPENS_LINE, RARE_WORDS, UNTAGGED = "<", "*", "untagged"
NOUN, NUMERAL = "名", "数"
_AUXILIARIES = frozenset(
    ("推", "過", "完", "消", "断", "自可受", "消推", "使", "願", "可", "丁", "比", "自", "受")
)
_DISCOUNT = 0.8


def is_bound(pos: str) -> bool:
    """Whether this tags a particle, auxiliary or suffix. Such a bound word never opens a line."""
    return "助" in pos or pos in _AUXILIARIES or pos.startswith("接尾")


def inflects(pos: str) -> bool:
    return is_verb(pos) or pos.startswith("形")


def word_id(kana: str, pos: str, lemma: str) -> str:
    """Only a word that inflects is told from its homophones: the dataset's other lemmas are spellings."""
    return f"{kana}|{pos}|{lemma}" if inflects(pos) else f"{kana}|{pos}"


def word_class(kana: str, pos: str) -> str:
    if is_bound(pos) and not pos.startswith("接尾"):
        return f"{kana}|{pos}"
    return form_of(kana, pos) if inflects(pos) else NOUN if pos == NUMERAL else pos


class ClassCosts(dict[str, float]):
    """The cost of each class after one class, worked out when first asked for."""

    def __init__(self, seen: Mapping[str, int], grammar: "Grammar") -> None:
        self._seen, self._grammar = seen, grammar
        self._total = sum(seen.values())
        self._spare = 2 * len(seen) + 1

    def __missing__(self, following: str) -> float:
        share = (self._grammar.sizes[following] + 20) / (self._grammar.total + 2000)
        self[following] = -log(
            (self._seen.get(following, 0) + self._spare * share) / (self._total + self._spare)
        )
        return self[following]


class Context:
    """The costs of the words that may follow one word."""

    __slots__ = ("backoff", "classes", "count", "followers", "opening")

    def __init__(self, seen: Mapping[str, int], classes: Mapping[str, float]) -> None:
        followers = {word: count for word, count in seen.items() if word != OPENS_LINE}
        self.count = sum(followers.values())
        self.opening = seen.get(OPENS_LINE, 0)
        total = log(self.count + 1)
        self.followers = {word: total - log(count - _DISCOUNT) for word, count in followers.items()}
        self.backoff = total - log(_DISCOUNT * len(followers) + followers.get(RARE_WORDS, 0) + 1)
        self.classes = classes

    def cost(self, word: str, word_class: str, rarity: float = 0.0) -> float:
        return min(self.followers.get(word, 99.0), self.backoff + self.classes[word_class] + rarity)


class Grammar:
    def __init__(self, pairs: Mapping[str, Mapping[str, int]]) -> None:
        self._pairs = pairs
        self.sizes = Counter({name: sum(row.values()) for name, row in pairs.items()})
        self.untagged = self.sizes.pop(UNTAGGED, 0)
        self.sizes[END] = sum(row.get(END, 0) for row in pairs.values())
        self.total = self.sizes.total()
        self._after: dict[str, ClassCosts] = {}
        self.line_start = Context({}, self.after(BREAK))

    def after(self, word_class: str) -> ClassCosts:
        if word_class not in self._after:
            self._after[word_class] = ClassCosts(self._pairs.get(word_class, {}), self)
        return self._after[word_class]

    def rarity(self, count: float, word_class: str) -> float:
        """The cost of choosing, from its class, a word seen so often."""
        return 0.0 if "|" in word_class else log((self.sizes[word_class] + count + 50) / count)

    def opening(self, context: Context, word_class: str, rarity: float) -> float:
        """The cost of a word at the head of a line: how often it opens one, smoothed towards its class."""
        usual = self.line_start.classes[word_class] + rarity
        share = (self._pairs.get(BREAK, {}).get(word_class, 0) + 0.1) / (self.sizes[word_class] + 1)
        return usual - log((context.opening + 3 * share) / (context.count + 3) / share)
