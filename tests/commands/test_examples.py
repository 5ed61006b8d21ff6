import pytest

from prebrief import registry


@pytest.mark.parametrize("name", registry.names(registry.Group.COMMANDS))
def test_examples(sample, name, tmp_path):
    sample.check_examples(name, tmp_path)
