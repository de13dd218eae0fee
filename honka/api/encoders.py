"""Training, testing and choosing encoders."""

from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from honka.api.session import session
from honka.arguments import as_list
from honka.encoders import registry, store
from honka.encoders.default import DEFAULT
from honka.errors import HonkaError, NotFoundError, UnreachableError
from honka.ingest.catalogue.offers import DEFAULT as DEFAULT_CORPUS
from honka.ingest.catalogue.offers import records_of
from honka.message import Message
from honka.progress import note
from honka.schema.lexicon import load_lexicon
from honka.schema.poem import resolve_corpora
from honka.text.lexicon.lexicon import Lexicon
from honka.text.script.normalise import strip_markup
from honka.training.encoders import paper
from honka.training.encoders.paper import SimCSE as SimCSE
from honka.training.encoders.translations import (
    TranslatedPoem,
    TranslationMatches,
    held_out_pairs,
    match_translations,
)


@dataclass(frozen=True)
class EncoderInfo:
    name: str
    active: bool
    trained: str


@dataclass(frozen=True)
class TrainedEncoder:
    name: str
    folder: Path
    history: list[dict[str, Any]]
    """The loss and the translation test by epoch, for SimCSE."""


def list_encoders() -> list[EncoderInfo]:
    """The default encoder, those trained under HONKA_HOME, and the one that the database uses."""
    with session() as db:
        active, _ = store.recorded_encoder(db)
    described = {DEFAULT: "n-gram vectors, shipped with honka"}
    for name in registry.trained_names():
        try:
            described[name] = registry.card_of(name).trained
        except HonkaError:
            described[name] = "damaged"
    described.setdefault(active, "a pretrained model" if "/" in active else "not in this HONKA_HOME")
    return [EncoderInfo(name, name == active, trained) for name, trained in described.items()]


def use_encoder(name: str) -> None:
    """Embed the database with this encoder. Searches run on the old one until that is complete."""
    encoder = registry.load_encoder(name)
    with session() as db:
        store.use_encoder(db, encoder)


def evaluate_encoder(name: str | None = None, pairs: str | Path | None = None) -> TranslationMatches:
    """Match poems to their translations, the Hyakunin Isshu's by default, with this or the active encoder."""
    with session() as db:
        encoder = registry.load_encoder(name or store.recorded_encoder(db)[0])
        return match_translations(encoder, held_out_pairs(Path(pairs) if pairs else None, load_lexicon(db)))


def train_encoder(name: str = "waka", *, seed: int = 0) -> TrainedEncoder:
    """Train the default kind of encoder from the catalogue, as the shipped one was."""
    from honka.training.encoders.default import train_ngram_encoder

    with registry.training_folder(name) as folder:
        train_ngram_encoder(folder, seed)
    return TrainedEncoder(name, folder, [])


def train_simcse(
    run: SimCSE,
    corpora: str | Sequence[str] = (DEFAULT_CORPUS,),
    name: str = "simcse",
    *,
    pairs: str | Path | None = None,
    restart: bool = False,
) -> TrainedEncoder:
    """Train a Hugging Face encoder as the paper does, or resume an interrupted run of this name."""
    with registry.training_folder(name) as folder:
        texts = {corpus: _texts_of(corpus) for corpus in as_list(corpora)}
        history = paper.train_simcse(folder, run, texts, _test_pairs(pairs), restart)
    return TrainedEncoder(name, folder, history)


def _texts_of(corpus: str) -> list[str]:
    """A catalogue corpus need not be loaded. Any other is read from the database."""
    try:
        records = records_of(corpus)
    except NotFoundError:
        with session() as db:
            names = resolve_corpora(db, [corpus])
            rows = db.execute("SELECT text FROM entry WHERE corpus = ANY(%s) ORDER BY pk", [names])
            return [text for (text,) in rows]
    return [strip_markup(record.text).text for record in records if record.text]


def _test_pairs(path: str | Path | None) -> list[TranslatedPoem]:
    try:
        # A transformer sees only the spelling, so any reading will do.
        return held_out_pairs(Path(path) if path else None, Lexicon())
    except UnreachableError as error:
        note(Message("encoder.no_translation_test", fault=error))
        return []
