"""The shipped weights keep their scores, so a change that needs retraining cannot slip by."""

import json

import pytest

from benchmarks.terms import f1, published, shipped
from prebrief.model import Kind, Passage
from training.pos.train import accuracy
from training.pos.treebank import read_treebank


@pytest.mark.parametrize(("name", "floor"), [("enron", 33), ("acl", 52), ("inspec", 37)])
def test_terms_beat_the_published_method(shared_data, name, floor):
    lines = (shared_data / "terms" / f"{name}.dev.jsonl").read_bytes().splitlines()
    items = [json.loads(line) for line in lines]
    passages = [Passage(Kind(item["kind"]), item["subject"], item["text"]) for item in items]
    wanted = [item["terms"] for item in items]
    assert f1(shipped(passages), wanted, 10) > floor > f1(published(passages), wanted, 10) > 20


def test_tagger_accuracy(shared_data):
    assert accuracy(read_treebank(shared_data / "pos" / "ewt.dev.tsv")) > 0.93
