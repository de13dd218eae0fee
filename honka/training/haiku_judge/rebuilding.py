"""Building the judge from a corpus, a language model and the labels."""

from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

import numpy as np

from honka.haiku.judge.associations import Associations
from honka.haiku.model.examples import Token, TrainingPoem
from honka.haiku.model.lstm import Model
from honka.haiku.model.token_table import TokenTable
from honka.training.haiku_judge.drafts import LabelledDraft
from honka.training.haiku_judge.fitting import fit_judge, soundness
from honka.training.haiku_judge.overuse import with_overuse_charged

_HELD_OUT = 5
_FEWEST_USES, _FEWEST_USES_OF_A_KIGO = 5, 3


@dataclass(frozen=True, slots=True)
class TrainedJudge:
    path: Path
    drafts: int
    auc: float
    """How often a judge that was fitted without them ranks a sound draft above an unsound one."""


def build_judge(
    path: Path, model: Model, haiku: Sequence[TrainingPoem], drafts: Sequence[LabelledDraft]
) -> TrainedJudge:
    table = model.token_table
    associations = Associations.counted(
        [[_counted_as(token, table) for token in poem.all_tokens] for poem in haiku]
    )
    drafts = [
        draft._replace(tokens=[_as_drafted(token, table) for token in draft.tokens]) for draft in drafts
    ]
    held_out, rest = drafts[::_HELD_OUT], [draft for at, draft in enumerate(drafts) if at % _HELD_OUT]
    scores = soundness(fit_judge(associations, model, rest), model, [draft.tokens for draft in held_out])
    is_sound = np.array([draft.sound for draft in held_out])
    auc = float((scores[is_sound, None] > scores[~is_sound]).mean())
    judge = with_overuse_charged(fit_judge(associations, model, drafts), model)
    judge.save(path, {"model": model.version, "drafts": str(len(drafts)), "auc": f"{auc:.3f}"})
    return TrainedJudge(path, len(drafts), auc)


def _as_drafted(token: Token, table: TokenTable) -> Token:
    """A model knows each word under one tag and lemma, whatever the reader made of it here."""
    known = table.tokens[table.token_id(token)]
    return known if known.text else token


def _counted_as(token: Token, table: TokenTable) -> Token:
    """Words too rare to be drafted count as one, to save space."""
    token_id = table.token_id(token)
    fewest = _FEWEST_USES_OF_A_KIGO if token.season else _FEWEST_USES
    is_drafted = table.tokens[token_id].text and table.counts[token_id] >= fewest
    return table.tokens[token_id] if is_drafted else Token("〓", token.kana)
