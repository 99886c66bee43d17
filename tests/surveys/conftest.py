import pytest


@pytest.fixture(autouse=True)
def store(tmp_path, monkeypatch):
    """The path of "store" in an empty working folder, where a file holds 256 deals."""
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr("canfield._surveys.writer.ROWS_IN_A_FILE", 256)
    monkeypatch.setattr("canfield._surveys.writer.ROWS_IN_A_FILE_OF_SOLUTIONS", 256)
    return tmp_path / "store"
