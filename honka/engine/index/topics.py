"""A short vector for each word. Words that poems use together, such as 親 and 子, lie close."""

from functools import cache
from typing import NamedTuple

import numpy as np

from honka.engine.index.window import Column
from honka.engine.model import SHIPPED
from honka.model_files import load_weights

TOPICS_FILE = SHIPPED / "topics.safetensors"
TOPIC_SCALE = 127


class Topics(NamedTuple):
    vectors: Column
    """Of unit length, with a row for each word of the vocabulary."""
    version: str


@cache
def shipped_topics() -> Topics:
    arrays, facts = load_weights(TOPICS_FILE)
    return Topics(arrays["vectors"] / np.float32(TOPIC_SCALE), facts["digest"])
