import pytest
from scipy.special import logit

from prebrief.text.terms import TermFeedback, learn_terms
from tests.terms.helpers import mail, terms_of, weights_of

NEW = mail("The travel budget and the parking permit are with the landlord.")
PARKING = mail("Your parking permit is ready.")
TRAVEL = mail("We cut the travel budget.")


def shifts(examples, passage=NEW):
    feedback = TermFeedback.from_bytes(learn_terms(examples).to_bytes())
    before = weights_of(passage, count=3)
    after = weights_of(passage, count=10, feedback=feedback)
    return {term: logit(after[term]) - logit(weight) for term, weight in before.items()}


def test_no_examples_change_nothing():
    assert weights_of(NEW, feedback=learn_terms([])) == weights_of(NEW)


def test_opening_lifts_a_term_and_marking_wrong_lowers_it_a_little():
    moved = shifts([(TRAVEL, ["travel budget"], True), (PARKING, ["parking permit"], False)])
    assert 0.1 < moved["travel budget"] < 0.5
    assert -0.5 < moved["parking permit"] < -0.1
    assert moved["landlord"] == 0


@pytest.mark.parametrize(("opened", "best"), [(True, "parking permit"), (False, "travel budget")])
def test_steady_feedback_decides_the_order(opened, best):
    examples = [(PARKING, ["parking permit"], opened), (TRAVEL, ["travel budget"], not opened)]
    assert terms_of(NEW, feedback=learn_terms(examples * 20))[0] == best


def test_a_few_slips_do_not_reverse_the_lesson():
    examples = [(TRAVEL, ["travel budget"], number >= 2) for number in range(10)]
    assert shifts(examples)["travel budget"] > 0.5


def test_a_lesson_carries_to_a_term_that_shares_a_word():
    moved = shifts([(TRAVEL, ["travel budget"], True)] * 5, mail("We have a training budget."))
    assert moved["training budget"] > 0.1


def test_a_term_that_the_passage_no_longer_holds_is_ignored():
    assert set(shifts([(PARKING, ["travel budget"], False)]).values()) == {0}
