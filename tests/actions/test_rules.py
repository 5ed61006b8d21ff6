import pytest

from prebrief.model import ActionClass, Kind
from prebrief.text.actions.rules import apply_rules
from prebrief.text.actions.slang import plain_english

QUESTION, TASK, COMMITMENT, DELIVERY = ActionClass


@pytest.mark.parametrize(
    ("clause", "expected"),
    [
        ("When does the ferry leave?", QUESTION),
        ("did you send the parcel", QUESTION),
        ("Please tell me the total.", QUESTION),
        ("Let me know the date.", QUESTION),
        ("Could you send the parcel?", TASK),
        ("Tom, book the hall.", TASK),
        ("Do not sign it.", TASK),
        ("If the price holds, order ten.", TASK),
        ("We should attend the hearing.", TASK),
        ("I will send the parcel.", COMMITMENT),
        ("Let me check the diary.", COMMITMENT),
        ("I will not attend the hearing.", DELIVERY),
        ("I sent the parcel.", DELIVERY),
        ("She will send the parcel.", DELIVERY),
        ("Thanks!", None),
        ("", None),
    ],
)
def test_the_cascade_reads_mood_agent_tense_and_negation(clause, expected):
    assert apply_rules([plain_english(clause, Kind.MAIL)]) == [expected]


def test_chat_is_spelt_out():
    assert plain_english("Cn u chk it b4 2moro plzzz", Kind.CHAT) == (
        "can you check it before tomorrow please"
    )


def test_mail_and_file_names_keep_their_letters():
    assert plain_english("Plot U against R, pls", Kind.MAIL) == "plot u against r, please"
    assert plain_english("open plot.r and u/v", Kind.CHAT) == "open plot.r and u/v"
