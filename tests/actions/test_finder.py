from datetime import UTC, date, datetime

import pytest
from hypothesis import given
from hypothesis import strategies as st

from prebrief.model import ActionClass, Kind, Passage
from prebrief.text.actions.addressee import addressee
from prebrief.text.actions.finder import find_actions

QUESTION, TASK, COMMITMENT, DELIVERY = ActionClass
TUESDAY = datetime(2026, 3, 10, 11, 0, tzinfo=UTC)
both_depths = pytest.mark.parametrize("thorough", [True, False])


def owed(text, kind=Kind.MAIL, *, thorough=True, written=TUESDAY):
    [actions] = find_actions([Passage(kind, "", text, written)], thorough=thorough)
    return [action for action in actions if action.kind is not DELIVERY]


def quoted(text, **options):
    return [(action.kind, action.quote) for action in owed(text, **options)]


@both_depths
def test_a_wrapped_mail_gives_whole_quotes_with_addressee_and_deadline(thorough):
    request, promise = owed(
        "Hi all,\n\nThe surveyor came on Monday. Nadia, could you send the floor plans to the\n"
        "architect by Thursday? I'll ring the council tomorrow.\n\n"
        "Let me know if you have any questions.\n\nBest,\nOwen",
        thorough=thorough,
    )
    assert request.quote == "Nadia, could you send the floor plans to the\narchitect by Thursday?"
    assert (request.kind, request.addressee, request.due) == (TASK, "Nadia", date(2026, 3, 12))
    assert (promise.kind, promise.addressee, promise.due) == (COMMITMENT, "", date(2026, 3, 11))


@pytest.mark.parametrize(
    ("line", "expected"),
    [
        ("whos got the spare projector", QUESTION),
        ("cn u fwd the lease 2 me", TASK),
        ("would be handy if you could reprint the badges", TASK),
        ("will ring the plumber after lunch", COMMITMENT),
    ],
)
def test_chat_needs_no_punctuation(line, expected):
    assert quoted(line, kind=Kind.CHAT) == [(expected, line)]


@both_depths
@pytest.mark.parametrize(
    "text",
    [
        "Please let me know if you have any further questions.",
        "If you have questions, please call me on 555 0100.",
        "Should you need any help, do not hesitate to ask.",
        "lmk if u need anything",
        "For more information, please contact the front desk.",
        "Please call me on (555) 010 0100 or write if you have any questions.",
        "Hi Ana, how are you?",
        "???",
        "",
    ],
)
def test_courtesies_and_greetings_ask_for_nothing(text, thorough):
    assert owed(text, Kind.CHAT, thorough=thorough) == []


@pytest.mark.parametrize(
    "text",
    [
        "Please find the lease attached.",
        "Please see the figures below.",
        "Please note that the lift is out of order.",
        "I'll be away on Friday.",
        "Who would have thought it?",
    ],
)
def test_lookalikes_ask_for_nothing(text):
    assert owed(text) == []


@pytest.mark.parametrize(
    "text",
    [
        "Please sign the lease and let me know if you have any questions.",
        "Please find the lease attached and sign it by Friday.",
        "Please note that you need to sign the lease by Friday.",
        "Call the bank today, and let me know if you need anything else.",
        "If you have questions about the draft, please send them to me by Friday.",
    ],
)
def test_a_courtesy_does_not_hide_a_request(text):
    assert [action.kind for action in owed(text)] == [TASK]


def test_a_request_and_a_promise_in_one_sentence_are_parted():
    assert quoted("Send me the scans and I'll file the claim.") == [
        (TASK, "Send me the scans"),
        (COMMITMENT, "I'll file the claim."),
    ]


def test_each_task_in_a_list_takes_the_name_and_deadline_of_its_lead_in():
    actions = owed("Nadia, by Friday could you please:\n- book the hall\n- order the badges")
    assert [(a.quote, a.addressee, a.due) for a in actions] == [
        ("book the hall", "Nadia", date(2026, 3, 13)),
        ("order the badges", "Nadia", date(2026, 3, 13)),
    ]


def test_each_assignment_in_a_list_has_its_own_addressee():
    actions = owed("Action items:\n- Tom: book the hall\n- Nadia to order the badges")
    assert [action.addressee for action in actions] == ["Tom", "Nadia"]


def test_a_list_of_things_is_quoted_with_its_lead_in():
    text = "Please send me:\n- the lease\n- last year's accounts"
    assert quoted(text) == [(TASK, text)]


def test_a_request_with_no_subject_is_quoted_with_the_sentence_before():
    text = "The boiler failed its inspection. Can you take a look?"
    assert quoted(text) == [(TASK, text)]


def test_a_request_that_ends_in_a_colon_is_quoted_with_what_follows():
    text = "Please add this to the agenda:\n\nThe lease on the depot ends in May."
    assert quoted(text) == [(TASK, text)]


def test_without_a_date_there_is_no_deadline():
    assert [action.due for action in owed("Please pay by Friday.", written=None)] == [None]


@pytest.mark.parametrize(
    ("clause", "name"),
    [
        ("Tom, can you check?", "Tom"),
        ("tom: got the keys?", "tom"),
        ("Hi Zoë - please sign.", "Zoë"),
        ("@t.becker any news?", "t.becker"),
        ("priya can you check", "priya"),
        ("Tom and Priya, please sign.", "Tom and Priya"),
        ("Mark, please sign.", "Mark"),
        ("Can you check, Tom?", "Tom"),
        ("The build is red, Tom can you look?", "Tom"),
        ("Tom to send the agenda.", "Tom"),
        ("ACTION: tbecker to send the agenda", "tbecker"),
        ("Please sign it - thanks, Owen", ""),
        ("Also, can you check?", ""),
        ("Question: is it paid?", ""),
        ("If so, please sign.", ""),
        ("Guys, please sign.", ""),
        ("Can you send it to Tom?", ""),
        ("Remember to sign.", ""),
        ("When can you start?", ""),
    ],
)
def test_the_addressee_is_a_name_that_is_called(clause, name):
    assert addressee(clause) == name


WORDS = ["Can you", "I'll", "send it", "Tom,", "by Friday", "?", ".", ":\n- ", "\n", "🙂", "\ud83d"]


@both_depths
@given(st.lists(st.lists(st.sampled_from(WORDS) | st.text(max_size=5)).map(" ".join), max_size=3))
def test_quotes_are_exact_ordered_and_independent_of_the_batch(thorough, texts):
    passages = [Passage(Kind.CHAT, "", text, TUESDAY) for text in texts]
    for passage, actions in zip(passages, find_actions(passages, thorough=thorough), strict=True):
        assert [actions] == find_actions([passage], thorough=thorough)
        position = 0
        for action in actions:
            assert position <= action.start < action.end
            assert action.quote == passage.text[action.start : action.end]
            assert 0 < action.confidence <= 1
            position = action.end


@both_depths
@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("Please let me have it by Friday.", TASK),
        ("If you are still keen, let me have the form.", TASK),
        ("The safety statement has to come from you.", TASK),
        ("We have not yet received your engagement letter.", TASK),
        ("The order can't go out without your approval.", TASK),
        ("Your appraisal form is still not in.", TASK),
        ("I should be grateful for a copy of the deed.", TASK),
        ("I owe you a revised quote.", COMMITMENT),
        ("You'll have the drawings on Friday.", COMMITMENT),
    ],
)
def test_a_request_or_a_promise_may_have_the_form_of_a_statement(text, expected, thorough):
    assert quoted(text, thorough=thorough) == [(expected, text)]


@pytest.mark.parametrize(
    "text",
    [
        "Read it last night, twice.",
        "Cut the second verse as you suggested.",
        "Have to see the accounts first.",
        "I don't need anything from you.",
        "Hope you're both keeping well?",
        "Did you have a good weekend?",
        "If anything is unclear you can always call me.",
    ],
)
def test_what_only_looks_like_a_request_asks_for_nothing(text):
    assert owed(text) == []


def test_a_request_takes_in_the_sentence_that_gives_its_deadline():
    text = "Can you send the rota? I need it by Thursday."
    assert [(each.quote, each.due) for each in owed(text)] == [(text, date(2026, 3, 12))]
