from tests.scanning.conftest import add as add
from tests.scanning.conftest import home as home
from tests.scanning.conftest import new_model as new_model
from tests.scanning.conftest import scanned as scanned
