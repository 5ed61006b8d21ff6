from prebrief.testing import SampleChat


def test_examples(tmp_path):
    SampleChat.build(tmp_path / "sample").check_examples("journal", tmp_path)
