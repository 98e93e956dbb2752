import pytest

from companion.store.saves.games import Saves
from tests.store.pigs import PIGS


@pytest.fixture
def data(tmp_path):
    return tmp_path / "my games #1?" / "data"


@pytest.fixture
def saves(data):
    with Saves(data, PIGS) as saves:
        yield saves
