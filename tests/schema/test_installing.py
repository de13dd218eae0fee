import pytest

from honka.errors import HonkaError
from honka.schema.embedded import programs
from honka.schema.embedded.paths import ServerPaths


def test_postgresql_is_sought_in_the_mirror_that_is_set(tmp_path, monkeypatch):
    mirror = tmp_path / "empty-mirror"
    (mirror / "noarch").mkdir(parents=True)
    (mirror / "noarch" / "repodata.json").write_text('{"info": {"subdir": "noarch"}, "packages": {}}')
    monkeypatch.delenv("HONKA_POSTGRES", raising=False)
    monkeypatch.setenv("HONKA_CONDA_CHANNEL", mirror.as_uri())
    monkeypatch.setattr(programs, "_install_folder", lambda home: home)
    with pytest.raises(HonkaError, match=r"No candidates.*HONKA_CONDA_CHANNEL"):
        programs.programs(ServerPaths(tmp_path))
