import pytest

from tests.styles import model_file


@pytest.fixture
def model(tmp_path):
    return model_file(tmp_path)
