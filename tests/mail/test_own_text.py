from collections import Counter

import pytest
from hypothesis import given
from hypothesis import strategies as st

from prebrief.text.own_text import split_own_text

WRITTEN = "Hi Tom,\n\nCan you send the revised pricing by Thursday?\n\nThanks,\nPriya"
EARLIER = "Please confirm the seat count."

# Under each of these, the earlier mail may or may not be marked with ">".
OPENINGS = [
    "On Mon, 5 Jan 2026 at 10:02, Tom Becker <tom@example.org> wrote:",
    "On Mon, Jan 5, 2026 at 10:02 AM Tom Becker-Hollingsworth <\ntom@example.org> wrote:",
    "On Mon, Jan 5, 2026 at 10:02 AM Tom Becker-Hollingsworth <tom@example.org\n> wrote:",
    "On Monday, January 5, 2026, 10:02:11 AM GMT+1, Tom Becker <tom@example.org>\nwrote:",
    'On 1/5/26, 10:02 AM, "Becker, Tom" <tom@example.org> wrote:',
    "2026-01-05 10:02 GMT+01:00 Tom Becker <tom@example.org>:",
    "Am 05.01.26 um 10:02 schrieb Tom Becker:",
    "Tom Becker <tom@example.org> schrieb am Mo., 5. Jan. 2026, 10:02:",
    "Le lun. 5 janv. 2026 à 10:02, Tom Becker <tom@example.org> a écrit\xa0:",
    "El lun, 5 ene 2026 a las 10:02, Tom Becker (<tom@example.org>) escribió:",
    "Il giorno lun 5 gen 2026 alle ore 10:02 Tom Becker <tom@example.org> ha\nscritto:",
    "Em seg., 5 de jan. de 2026 às 10:02, Tom <tom@example.org> escreveu:",
    "Op 5 jan. 2026 om 10:02 heeft Tom Becker <tom@example.org> het volgende geschreven:",
    "Den 5. jan. 2026 kl. 10.02 skrev Tom Becker <tom@example.org>:",
    "W dniu 5.01.2026 o 10:02, Tom Becker pisze:",
    "пн, 5 янв. 2026 г. в 10:02, Tom Becker <tom@example.org>:",
    "Tom Becker <tom@example.org> 于2026年1月5日周一 10:02写道：",
    "2026年1月5日(月) 10:02 Tom Becker <tom@example.org>:",
    "2026년 1월 5일 (월) 오전 10:02, Tom <tom@example.org>님이 작성:",
    "Tom Becker/Sales/Example wrote on 01/05/2026 10:02:11 AM:",
    "--- Tom Becker <tom@example.org> wrote:",
    "---- On Mon, 05 Jan 2026 10:02:11 +0100 Tom <tom@example.org> wrote ----",
    '>>> "Tom Becker" <tom@example.org> 01/05/26 10:02AM >>>',
    "-----Original Message-----\nFrom: Tom\nSent: Monday\nTo: Priya\nSubject: Seats",
    "---------- Forwarded message ---------",
    "------------------ 原始邮件 ------------------",
    "Begin forwarded message:",
    "_" * 32 + "\nFrom: Tom Becker\nSent: 05 January 2026 10:02\nTo: Priya\nSubject: Seats",
    "*Von:* Tom Becker\n*Gesendet:* Montag, 5. Januar 2026 10:02\n*An:* Priya\n*Betreff:* Plätze",
    "From: Tom <tom@example.org>\n\nDate: 5 Jan 2026 10:02\n\nTo: Priya\n\nSubject: Seats",
    "发件人：Tom\n发送时间：2026年1月5日 10:02\n收件人：Priya\n主题：Seats",
    "\n\nTom Becker\n01/05/2026 10:02 AM\nTo: Priya Nair/Sales\ncc:  \nSubject: Seats",
    "tom@example.org on 01/05/2026 10:02:11 AM\nPlease respond to tom@example.org\n"
    "To: Priya, Ann \nLee/Sales\ncc:\n\nSubject: Seats",
    f"{'':10}Tom Becker\n{'':30}To:  Priya\n{'':10}01/05/2026{'':10}cc:\n"
    f"{'':10}10:02 AM{'':12}Subject:  Seats",
]
ENDINGS = [
    "-- \nPriya Nair\nwriting from the ninth floor",
    "--\nPriya Nair",
    "Priya Nair\nHead of Sales | Example Ltd\n+44 20 7946 0000",
    "Priya Nair, Account Manager\n\nT: (555) 010-0199\npriya@example.org",
    "Priya Nair\nRecruiter\nWe are hiring! Tell your friends.",
    "Sent from my iPhone",
    "Sent from my phone, please excuse typos",
    "Get Outlook for Android<https://example.org/app>",
    "Von meinem iPad gesendet",
    "[cid:image001.png@01DC0000.00000000]",
    "Please consider the environment before printing this email.",
    "CONFIDENTIALITY NOTICE: This e-mail is for the sole use of the intended\n"
    "recipient. If you have received it in error, please notify the sender.",
    "Diese E-Mail ist vertraulich. Wenn Sie nicht der richtige Adressat sind, löschen Sie sie.",
    "This message may contain privileged material.\n\nIf you are not the intended recipient, "
    "delete it.",
    "_" * 40 + "\nharbor mailing list\nharbor@example.org\nhttps://example.org/listinfo/harbor",
    "_" * 40 + "\nHarbor mailing list -- harbor@example.org\nTo unsubscribe send an email to x@y",
    "-- \nYou received this message because you are subscribed to the Harbor group.",
    "-----BEGIN PGP SIGNATURE-----\n\niQEzBAEBCAAdFiEE\n-----END PGP SIGNATURE-----",
    "_" * 80 + "\nMicrosoft Teams meeting\nJoin on your computer, mobile app or room device\n"
    "Meeting ID: 123 456 789\n\nOr call in (audio only)\n+1 555-010-0199\n" + "_" * 80,
]
LOOKALIKES = [
    "On Monday the customer wrote:\n\nWe need more seats.\n\nWhat do you think?",
    "Please book this:\n\nFrom: London\nTo: Paris\nDate: 3 May 2026, 10:30\n\nAisle seat, please.",
    "Does this draft work?\n\nTo: tom@example.org\nSubject: Renewal\n\nDear Tom, we accept.",
    "To: All staff\nFrom: Facilities\nSubject: Parking\n\nThe garage closes on Friday.",
    "Two things.\n\n--\n\nCan you also check the invoice?",
    "Two things.\n-- \nCan you also check the invoice?",
    "First part.\n\n-----\n\nSecond part, which matters as much.",
    "Uptime was\n>99.9% in March\nand we should say so.",
    "Sorry for the delay.\n\n>From now on, copy Ann.",
    "The contract is signed.\n\nSent via FedEx this morning.",
    "Noted.\n\nSent from my personal account, so reply there.",
    "Please call:\n\nTom Becker\n+44 20 7946 0000",
    "Here is his number.\n\nTom Becker\n+44 20 7946 0000",
    "See you at ten.\n\nZoom Link\nhttps://example.org/j/5550100199",
    "We have a candidate.\n\nTom Becker\nSales Director\nCan you meet him on Friday?",
    "These are coming.\n\nTom Becker\nAnn Lee\nRaj Patel",
    "Thanks!\n\nAlso, the Director of Sales needs the deck by noon.",
    "Hello.\n\nThis email is confidential, so please don't forward it to Tom.",
    "Hello.\n\nIf you are not the intended recipient, can you tell me who is?",
    "Hello.\n\nTo unsubscribe the old accounts, run the script and tell Ann.",
    "Hello.\n\nThis message should go to legal. Please notify the sender that we need a week.",
    "Caution: don't open the attachment from Tom, it has last year's prices.",
    "Please review:\n\n - pricing.xlsx\n - terms.pdf",
    "Best wishes,\nPriya\n\nOne more thing: the room has changed.",
]


def own(text):
    return split_own_text(text)[0]


@pytest.mark.parametrize("opening", OPENINGS)
@pytest.mark.parametrize("mark", ["", "> "])
def test_top_posted_reply(opening, mark):
    assert own(f"{WRITTEN}\n\n{opening}\n\n{mark}{EARLIER}\n") == WRITTEN


@pytest.mark.parametrize(
    "opening", [*OPENINGS, "Tom Becker wrote:", "Quoting Tom <t@example.org>:"]
)
def test_answers_between_and_below_quotations(opening):
    text = f"{opening}\n> {EARLIER}\n\nForty.\n\n> And the date?\nFriday.\n> Thanks"
    assert own(text) == "Forty.\n\nFriday."


@pytest.mark.parametrize("ending", ENDINGS)
def test_signatures_and_footers_go_wherever_they_stand(ending):
    quotation = f"{OPENINGS[0]}\n> {EARLIER}"
    assert own(f"{WRITTEN}\n\n{ending}") == WRITTEN
    assert own(f"{WRITTEN}\n\n{ending}\n\n{quotation}") == WRITTEN
    assert own(f"{quotation}\n\n{WRITTEN}\n\n{ending}") == WRITTEN


def test_a_signature_above_a_quotation_and_a_footer_below_it():
    assert own(f"{WRITTEN}\n\n{ENDINGS[2]}\n\n{OPENINGS[0]}\n> Hi\n\n{ENDINGS[11]}") == WRITTEN


@pytest.mark.parametrize("text", LOOKALIKES)
def test_what_only_looks_like_an_addition_stays(text):
    assert split_own_text(text) == (text, "")


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        (f"Yes.\n\n{ENDINGS[0]}\n\nP.S. Bring the key.", "Yes.\n\nP.S. Bring the key."),
        (f"Yes.\n\n{ENDINGS[2]}\nPS: bring the key", "Yes.\n\nPS: bring the key"),
        (f"Please sign it.\n{ENDINGS[11]}", "Please sign it."),
        (f"On 5 May I am away\n{OPENINGS[0]}\n> Hi", "On 5 May I am away"),
        ("This is what I wrote:\n> Hi\nIs it fine?", "This is what I wrote:\n\nIs it fine?"),
        ("> Who signs?\n\nTom Becker\ntom@example.org", "Tom Becker\ntom@example.org"),
        (f"> {'long ' * 14}\nwords\n> more\nNo.\n> end", "No."),
        (f"> {'long ' * 14}?\nyes\n> more", "yes"),
        ("--- Forwarded message ---\nHi\n--- End forwarded message ---\nSee above.", "See above."),
        (
            "CAUTION: This email originated from outside of the organization. Do not click\n"
            "links unless you know the sender.\n\nCan you sign?",
            "Can you sign?",
        ),
    ],
)
def test_keeps_each_written_line(text, expected):
    assert own(text) == expected


@given(
    st.lists(
        st.sampled_from([*OPENINGS, *ENDINGS, *LOOKALIKES, WRITTEN, "", ">", "> x", "P.S. x", ":"])
        | st.text(max_size=30),
        max_size=12,
    )
)
def test_every_word_is_in_exactly_one_half(pieces):
    text = "\n".join(pieces)
    assert Counter(" ".join(split_own_text(text)).split()) == Counter(text.split())


@pytest.mark.parametrize(
    "piece", ["x", " ", "-", ">", "a@", "On 1 ", "To: x\n", "> a\nb\n", "-- \n"]
)
def test_huge_messages_are_got_through(piece):
    assert own(f"{WRITTEN}\n{piece * (300_000 // len(piece))}:").startswith(WRITTEN)


def test_a_thread_quoted_two_hundred_deep():
    thread = "".join(f"{'> ' * depth}{OPENINGS[0]}\n" for depth in range(200))
    assert own(f"{WRITTEN}\n\n{thread}") == WRITTEN
