"""Any Hugging Face encoder, with the mean of its last layer as a text's vector."""

import hashlib
import re
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from functools import cached_property
from pathlib import Path
from typing import Any

import numpy as np

from honka.encoders.protocol import Phrase, Vectors, unit_rows
from honka.errors import HonkaError, requires_extra

with requires_extra("neural"):
    import torch
    import transformers

MAX_TOKENS = 128
_BATCH = 64
_MOST_DIMENSIONS = 4000
"""pgvector's limit for an index on halfvec."""
_EXPECTS_JUMANPP = re.compile(r"(nlp-waseda|ku-nlp)/(?!.*char)")


def expects_words(model: str) -> bool:
    """Whether this model was trained on text that Juman++ had split into words."""
    return bool(_EXPECTS_JUMANPP.match(model))


@contextmanager
def writing_to(folder: Path) -> Iterator[None]:
    """torch, safetensors and tokenizers each report a full disk in a way of their own."""
    try:
        yield
    except Exception as error:
        raise HonkaError("encoder.cannot_write", folder=folder) from error


class TransformerEncoder:
    def __init__(self, name: str, source: str | Path, segment: bool, bf16: bool = False) -> None:
        """`source` is a folder or a Hugging Face name. With `segment`, fugashi splits words first."""
        transformers.logging.set_verbosity_error()
        transformers.logging.disable_progress_bar()
        try:
            # Layers that the checkpoint lacks start at random, and the version must not depend on chance.
            with torch.random.fork_rng(devices=[]):
                torch.manual_seed(0)
                model = transformers.AutoModel.from_pretrained(
                    source, dtype=torch.float32, trust_remote_code=False
                )
            self.tokenizer = transformers.AutoTokenizer.from_pretrained(source, trust_remote_code=False)
        except Exception as error:  # the libraries below transformers raise bare Exceptions too
            reason = str(error).strip().partition("\n")[0][:200]
            raise HonkaError("encoder.cannot_load", source=source, reason=reason) from error
        self.name = name
        self.segment = segment
        self.bf16 = bf16
        self.dimensions = self.line_dimensions = int(model.config.hidden_size)
        if model.config.is_encoder_decoder or self.tokenizer.pad_token is None:
            raise HonkaError("encoder.wrong_kind", source=source)
        if self.dimensions > _MOST_DIMENSIONS:
            raise HonkaError("encoder.too_many_dimensions", limit=_MOST_DIMENSIONS)
        self.device = torch.accelerator.current_accelerator(check_available=True) or torch.device("cpu")
        self.model = model.to(self.device).eval()

    @cached_property
    def version(self) -> str:
        return self.digest()

    def digest(self) -> str:
        digest = hashlib.sha256(bytes([self.segment]))
        for _, weights in sorted(self.model.named_parameters()):
            digest.update(weights.detach().cpu().contiguous().numpy())
        return digest.hexdigest()[:16]

    @cached_property
    def _tagger(self) -> Any:
        import fugashi

        return fugashi.Tagger("-Owakati")

    def tokens(self, texts: Sequence[str], most: int = MAX_TOKENS) -> Any:
        texts = [self._tagger.parse(text) for text in texts] if self.segment else list(texts)
        most = min(most, self.tokenizer.model_max_length)
        batch = self.tokenizer(texts, padding=True, truncation=True, max_length=most, return_tensors="pt")
        return batch.to(self.device)

    def pooled(self, tokens: Any) -> torch.Tensor:
        with torch.autocast(self.device.type, torch.bfloat16, enabled=self.bf16):
            states: torch.Tensor = self.model(**tokens).last_hidden_state.float()
        mask: torch.Tensor = tokens["attention_mask"].unsqueeze(-1)
        return (states * mask).sum(dim=1) / mask.sum(dim=1).clamp(min=1)

    def encode(self, phrases: Sequence[Phrase]) -> Vectors:
        self.model.eval()
        vectors = np.zeros((len(phrases), self.dimensions), np.float32)
        by_length = np.argsort([len(phrase.text) for phrase in phrases], kind="stable")
        with torch.no_grad():
            for start in range(0, len(phrases), _BATCH):
                rows = by_length[start : start + _BATCH]
                vectors[rows] = self.pooled(self.tokens([phrases[row].text for row in rows])).cpu().numpy()
        return unit_rows(vectors)

    def encode_lines(self, lines: Sequence[Phrase]) -> Vectors:
        return self.encode(lines)

    def save(self, folder: Path) -> None:
        with writing_to(folder):
            self.model.save_pretrained(folder)
            self.tokenizer.save_pretrained(folder)
