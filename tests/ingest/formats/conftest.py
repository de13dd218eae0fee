import pytest

from honka.ingest.formats.document import FileOptions
from honka.ingest.formats.readers import read_document


@pytest.fixture
def write(tmp_path):
    def write_file(content, name="poems.csv"):
        path = tmp_path / name
        path.write_bytes(content.encode() if isinstance(content, str) else content)
        return path

    return write_file


@pytest.fixture
def read(write):
    """Read a file's content as `honka ingest` would."""
    return lambda content, name="poems.csv", **options: read_document(
        write(content, name), FileOptions(**options)
    )
