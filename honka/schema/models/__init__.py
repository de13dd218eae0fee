"""The tables. Importing this package registers every one on `Base.metadata`."""

from honka.schema.models import concordance as concordance
from honka.schema.models import corpus as corpus
from honka.schema.models import haiku as haiku
from honka.schema.models import index as index
from honka.schema.models import lexicon as lexicon
from honka.schema.models import poets as poets
from honka.schema.models import provenance as provenance
from honka.schema.models import research as research
from honka.schema.models import training as training
from honka.schema.models import words as words
from honka.schema.models.base import Base as Base
