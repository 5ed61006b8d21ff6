import subprocess
import sys

import pytest
from hypothesis import given
from hypothesis import strategies as st

from prebrief.text.pos import tag_words
from prebrief.text.words import content_words


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("We don't have the Q3 follow-up for 2026.", ["q3", "follow"]),
        ("The AI team's CI needs a PO", ["ai", "team", "ci", "needs", "po"]),
        ("Der Vertrag für das Büro", ["vertrag", "büro"]),
        ("Это договор", ["договор"]),
        ("परियोजना का बजट", ["परियोजना", "बजट"]),
        ("Q3项目预算", ["q3", "项目", "目预", "预算"]),
        ("サーバーの移行", ["サーバー", "移行"]),
    ],
)
def test_content_words(text, words):
    assert content_words(text) == words


@given(st.text(st.characters(codec="ascii")))
def test_the_quick_path_for_ascii_agrees_with_the_general_one(text):
    assert content_words(f"{text} é") == content_words(text)


def test_words_does_not_load_numpy_nor_terms_scikit_learn():
    script = (
        "import sys, prebrief.text.words; print('numpy' in sys.modules)\n"
        "from tests.terms.helpers import mail, terms_of; terms_of(mail('The lease.'))\n"
        "print('sklearn' in sys.modules)"
    )
    printed = subprocess.check_output([sys.executable, "-c", script], text=True)
    assert printed.split() == ["False", "False"]


@pytest.mark.parametrize(
    "tagged",
    [
        "Please/UH book/VB the/DT room/NN ./.",
        "I/PRP 'll/MD read/VB the/DT book/NN",
        "She/PRP did/VBD n’t/RB sign/VB the/DT zorbications/NNS",
    ],
)
def test_tags_follow_context_and_spelling(tagged):
    words, tags = zip(*(pair.split("/") for pair in tagged.split()), strict=True)
    assert tag_words([words]) == [list(tags)]


@given(st.lists(st.lists(st.text(max_size=6) | st.sampled_from(["the", "book"]), max_size=5)))
def test_each_sentence_is_tagged_apart_from_the_others(sentences):
    tags = tag_words(sentences)
    assert list(map(len, tags)) == list(map(len, sentences))
    assert tags == [tag_words([sentence])[0] for sentence in sentences]
