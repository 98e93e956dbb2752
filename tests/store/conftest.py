import pytest

from companion.store.saves import Saves
from tests.store.pigs import PIGS
from tests.store.power_cut import build_recorder


@pytest.fixture
def data(tmp_path):
    return tmp_path / "my games #1?" / "data"


@pytest.fixture
def saves(data):
    with Saves(data, PIGS) as saves:
        yield saves


@pytest.fixture(scope="session")
def recorder(tmp_path_factory):
    return build_recorder(tmp_path_factory.mktemp("recorder"))
