"""Cutting poems into characters, words, SentencePiece pieces, or words with their readings."""

import io
import math
from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Sequence
from typing import NamedTuple

from honka.errors import requires_extra
from honka.haiku.kigo import SEASONS
from honka.haiku.model.examples import Token, TrainingPoem
from honka.haiku.model.settings import TrainingSettings
from honka.haiku.model.token_table import (
    EDGE,
    LONGEST_LINE,
    MARKERS,
    RARE,
    RESERVED,
    TOPIC,
    TokenTable,
    identity,
    place,
    stand_in,
)

_SENTENCEPIECES = 8000
_POSSIBLE_CHARACTERS = 7000


class Encoded(NamedTuple):
    inputs: list[int]
    targets: list[int]
    places: list[int]
    topic: int
    side_loss: float
    """Nats for what the network does not predict: the choice of topic, and how rare words are spelt."""
    characters: int
    """With one for the end of the poem."""


class Tokeniser:
    def __init__(self, settings: TrainingSettings, training: Sequence[TrainingPoem]) -> None:
        self.with_readings = settings.tokens == "reading"
        self._markers = ("", MARKERS[0] * 2, "".join(MARKERS))[settings.markers]
        self._cut: Callable[[Sequence[str]], Iterable[str]] = list if settings.tokens == "word" else "".join
        if settings.tokens == "sentencepiece":
            self._cut = _sentencepiece([words for example in training for words in self._stretches(example)])
        self._topics = Counter(identity(example.topic) for example in training if example.topic)
        self.token_table = self._learn([token for example in training for token in self._tokens(example)])
        self._topic_counts = Counter(self._topic(example) for example in training)
        self._letters = Counter(
            char for words in self.token_table.rare.values() for word in words for char in word + "\n"
        )
        self._letters_total = self._letters.total() + 0.1 * _POSSIBLE_CHARACTERS
        self._topics_total = len(training) + 0.1 * len(self.token_table)

    def encode(self, example: TrainingPoem) -> Encoded:
        tokens = self._tokens(example)
        token_ids = [self.token_table.token_id(token) for token in tokens]
        spelt_out = (
            p
            for p, token_id in zip(tokens, token_ids, strict=True)
            if not self.token_table.tokens[token_id].text
        )
        side_loss = sum(self._spelling_loss(token.text) for token in spelt_out)
        characters = sum(map(len, example.lines)) + 1
        if not self.with_readings:
            return Encoded(
                [EDGE, *token_ids],
                [*token_ids, EDGE],
                [0] * (len(token_ids) + 1),
                EDGE,
                side_loss,
                characters,
            )
        topic, targets = self._topic(example), list(token_ids)
        kigo_at = tokens.index(example.topic) if example.topic else -1
        if example.topic:
            targets[kigo_at] = TOPIC
        places: list[int] = []
        for index, line in enumerate(example.tokens):
            left = sum(token.morae for token in line)
            for token in line:
                kind = 2 if index == len(example.tokens) - 1 else index % 2
                places.append(place(kind, left, int(len(places) <= kigo_at)))
                left -= token.morae
        side_loss -= math.log((self._topic_counts[topic] + 0.1) / self._topics_total)
        return Encoded([EDGE, *token_ids[:-1]], targets, places, topic, side_loss, characters)

    def _topic(self, example: TrainingPoem) -> int:
        return self.token_table.token_id(example.topic) if example.topic else EDGE

    def _stretches(self, example: TrainingPoem) -> Sequence[Sequence[str]]:
        """The runs of words between markers."""
        return example.words if self._markers else [[word for line in example.words for word in line]]

    def _tokens(self, example: TrainingPoem) -> list[Token]:
        if self.with_readings:
            return example.all_tokens
        tokens = []
        for index, words in enumerate(self._stretches(example)):
            tokens += [Token(self._markers[(index - 1) % 2])] if index else []
            tokens += map(Token, self._cut(words))
        return tokens

    def _learn(self, seen: Sequence[Token]) -> TokenTable:
        """Every token seen often enough, under its commonest tags, and stand-ins for the others."""
        counts = Counter(map(identity, seen))
        known = {identity(token): token for token in (*RESERVED, RARE)}
        if self.with_readings:
            for season in ("", *SEASONS):
                for morae in range(1, LONGEST_LINE + 1):
                    spare = stand_in(Token("", "ー" * morae, season))
                    known[identity(spare)] = spare
        # Only commoner words than that are ever decoded, so a model with readings keeps fewer.
        rare, fewest = defaultdict(list), 3 if self.with_readings else 2
        for token, _ in Counter(seen).most_common():
            if counts[identity(token)] < fewest:
                replacement = stand_in(token) if self.with_readings else RARE
                rare[identity(replacement)].append(token.text)
                token = replacement
            known.setdefault(identity(token), token)
        return TokenTable(
            list(known.values()),
            [(self._topics if token.season else counts)[key] for key, token in known.items()],
            {token_id: sorted(rare[key]) for token_id, key in enumerate(known) if key in rare},
        )

    def _spelling_loss(self, word: str) -> float:
        return -sum(math.log((self._letters[char] + 0.1) / self._letters_total) for char in word + "\n")


def _sentencepiece(stretches: Sequence[Sequence[str]]) -> Callable[[Sequence[str]], list[str]]:
    """The paper's setting: every character covered, and 8,000 pieces if the corpus yields so many."""
    with requires_extra("neural"):
        import sentencepiece

    texts, model = ["".join(words) for words in stretches], io.BytesIO()
    sentencepiece.SentencePieceTrainer.train(
        sentence_iterator=iter(texts),
        model_writer=model,
        vocab_size=max(_SENTENCEPIECES, len(set("".join(texts))) + 10),
        hard_vocab_limit=False,
        character_coverage=1.0,
        add_dummy_prefix=False,
        normalization_rule_name="identity",
        num_threads=1,
        minloglevel=2,
    )
    processor = sentencepiece.SentencePieceProcessor(model_proto=model.getvalue())
    return lambda words: list(processor.encode("".join(words), out_type=str))
