from pathlib import Path

import pytest
from hypothesis import settings

from prebrief.testing import SampleChat

settings.register_profile("seeded", derandomize=True, deadline=None, max_examples=60, database=None)
settings.load_profile("seeded")

SHARED_DATA = Path(__file__).resolve().parents[2] / "shared" / "data"


@pytest.fixture(scope="session")
def shared_data():
    if not SHARED_DATA.is_dir():
        pytest.skip("needs the evaluation data in ../shared/data, which is not in this repository")
    return SHARED_DATA


@pytest.fixture(scope="session")
def sample(tmp_path_factory):
    return SampleChat.build(tmp_path_factory.mktemp("sample"))


@pytest.fixture
def chat(sample, tmp_path):
    return sample.copy(tmp_path / "sample")
