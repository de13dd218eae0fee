from tests.engine.conftest import jsonl as jsonl
from tests.engine.conftest import load as load
from tests.engine.conftest import own_models as own_models
