import pytest

from prebrief.api import Attendee, Item, Kind, Party
from tests.calendars.samples import TODAY, calendar, event, occurrences, read, starts

START = "DTSTART:20260302T090000Z"
MAIL = Item(kind=Kind.MAIL, identity="mail", source_id="mail", date=TODAY, encrypted=True)
AGENDA = "Topic: seat count\nTime: ten minutes each\nJoin the two price lists first."
TEAMS = "https://teams.microsoft.com/l/meetup-join/19%3ameeting_x%40thread.v2/0?context=1"
CALLS = {
    TEAMS: f"""{"_" * 80}
Microsoft Teams-Besprechung
Hier klicken, um an der Besprechung teilzunehmen<{TEAMS}>
Besprechungs-ID: 123 456 789 012
{"_" * 32}
Weitere Infos<https://aka.ms/JoinTeamsMeeting>
{"_" * 80}""",
    "https://teams.microsoft.com/meet/123?p=abc": """________________________________
Microsoft Teams Need help?<https://aka.ms/JoinTeamsMeeting>
Join the meeting now<https://teams.microsoft.com/meet/123?p=abc>
Meeting ID: 123 456 789 012
Passcode: aB3dE
Dial in by phone
+1 555-010-0000,,123456789#<tel:+15550100000,,123456789> United States, Boston
Find a local number<https://dialin.teams.microsoft.com/x>
Phone conference ID: 123 456 789#
For organizers: Meeting options<https://teams.microsoft.com/meetingOptions/> | Reset dial-in PIN""",
    "https://meet.google.com/abc-defg-hij": """-::~:~::~:~:~:~:~:~:~::~:~::-
Join with Google Meet: https://meet.google.com/abc-defg-hij
Or dial: (US) +1 555-010-0000 PIN: 123456789#

Please do not edit this section.
-::~:~::~:~:~:~:~:~:~::~:~::-""",
    "https://us02web.zoom.us/j/123456789?pwd=abc.1": """──────────
Ada Obi is inviting you to a scheduled Zoom meeting.

Topic: Harbor renewal
Time: Mar 2, 2026 10:00 AM Berlin

Join Zoom Meeting
https://us02web.zoom.us/j/123456789?pwd=abc.1

Meeting ID: 123 456 789
Passcode: 4242
---
One tap mobile
+15550100000,,123456789#,,,,*4242# US (New York)
Dial by your location
• +1 555 010 0001 US (Chicago)
• 888 555 0100 US Toll-free
Find your local number: https://us02web.zoom.us/u/abc
Join by SIP
• 123456789@zoomcrc.com
Join by H.323
• 192.0.2.11 (US West)""",
    "https://acme.webex.com/acme/j.php?MTID=m1": """-- Do not delete or change any of the following text. --
When it's time, join your Webex meeting here.
Join meeting<https://acme.webex.com/acme/j.php?MTID=m1>
More ways to join:
Meeting number (access code): 2345 678 9012
Meeting password: abc
Tap to join from a mobile device (attendees only)
+1-555-010-0000,,23456789012## US Toll
Global call-in numbers
Join from a video system or application
Dial 23456789012@acme.webex.com
You can also dial 192.0.2.68 and enter your meeting number.
Need help? Go to https://help.webex.com""",  # noqa: E501
    "https://meet.jit.si/Harbor": """Click the following link to join the meeting:
https://meet.jit.si/Harbor

=====

Just want to dial in on your phone?

Dial-in: +1.555.010.0000 PIN: 123 456#

Click this link to see the dial in phone numbers for this meeting
https://meet.jit.si/static/dialInInfo.html?room=Harbor""",
}


def described(description, *lines):
    text = calendar(event(START, "DESCRIPTION:" + description.replace("\n", "\\n"), *lines))
    (only,) = occurrences(text)
    assert read(text)[0][0].item.text == only.description
    return only


@pytest.mark.parametrize("link", CALLS)
def test_dial_in_text_goes_and_what_people_wrote_around_it_stays(link):
    only = described(f"{AGENDA}\n\n{CALLS[link]}\n\nTopic: the SLA")
    assert only.description == f"{AGENDA}\n\nTopic: the SLA"
    assert only.link == link


@pytest.mark.parametrize(
    "description",
    [
        f"{'_' * 80}\nMove from Skype to Microsoft Teams\n{'_' * 80}",
        "Password: to be rotated\nCall in the auditors\nhttps://example.org/plan",
        "Tom, please send the draft before we meet at https://meet.example.org/harbor",
        "Call in the auditors\nNeed help? Ask Tom\nWe meet at https://meet.example.org/x as ever",
    ],
)
def test_peoples_own_words_are_kept(description):
    assert described(description).description == description


def test_html_is_read_as_text():
    only = described(
        '<b>Plan</b><br>R&amp;D\nlater<p><a href="https://zoom.us/j/1?a&amp;b"></a></p>'
    )
    assert (only.description, only.link) == ("Plan\nR&D\nlater", "https://zoom.us/j/1?a&b")


@pytest.mark.parametrize(
    "line",
    [
        "X-GOOGLE-CONFERENCE:https://example.org/call",
        "CONFERENCE;VALUE=URI:tel:+15550100\nCONFERENCE;VALUE=URI:https://example.org/call",
        "LOCATION:Room 4 (https://example.org/call)",
    ],
)
def test_where_to_join(line):
    assert described("See https://example.org/plan", line).link == "https://example.org/call"


def test_a_wrapped_link_is_unwrapped():
    wrapped = (
        "https://eur01.safelinks.protection.outlook.com/?url=https%3A%2F%2Fzoom.us%2Fj%2F1&d=2"
    )
    assert described(f"Join Zoom Meeting<{wrapped}>").link == "https://zoom.us/j/1"


def test_people_but_no_rooms():
    text = calendar(
        event(
            START,
            'ORGANIZER;CN="Obi, Ada":MAILTO:Ada@Example.org',
            "ATTENDEE;CN=Becker, Tom;PARTSTAT=DECLINED:mailto:tom@example.org",
            "ATTENDEE;CN=kim@example.org;EMAIL=kim@example.org:/abc/principal/",
            'ATTENDEE;CN="Lee;ROLE=CHAIR:mailto:lee@example.org',
            "ATTENDEE;CUTYPE=ROOM:mailto:room4@example.org",
            "ATTENDEE;CUTYPE=RESOURCE:mailto:beamer@example.org",
            "ATTENDEE:mailto:c_1@resource.calendar.google.com",
            "ATTENDEE;CN=Someone:invalid:nomail",
        )
    )
    (only,), item = occurrences(text), read(text)[0][0].item
    assert only.organizer == item.sender == Party("ada@example.org", "Obi, Ada")
    assert only.attendees == (
        Attendee(Party("tom@example.org", "Becker, Tom"), declined=True),
        Attendee(Party("kim@example.org")),
        Attendee(Party("lee@example.org")),
    )
    assert item.to == tuple(each.party for each in only.attendees)


def invitation(method, *lines):
    return read(calendar(f"METHOD:{method}", event(*lines)), within=MAIL)[0]


def test_an_invitation_and_its_cancellation():
    (request,), (cancel,) = invitation("REQUEST", START), invitation("CANCEL")
    assert request.invitation
    assert request.item.encrypted
    assert cancel.revision > request.revision
    assert starts(request.definition) == ["03-02 10:00"]
    assert starts(cancel.definition) == []


@pytest.mark.parametrize("method", ["REPLY", "COUNTER", "PUBLISH"])
def test_other_calendars_in_a_mail_change_nothing(method):
    assert invitation(method, START) == []


def test_a_mail_about_one_sitting_is_an_amendment():
    (series,) = invitation("REQUEST", START, "RRULE:FREQ=DAILY;COUNT=2")
    (one,) = invitation("CANCEL", "RECURRENCE-ID:20260303T090000Z", "SEQUENCE:1")
    assert (one.amendment, series.amendment) == (True, False)
