from tests.web.conftest import library as library
from tests.web.conftest import library_url as library_url
