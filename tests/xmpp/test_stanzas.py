"""Properties that hold for whatever a stranger writes."""

from datetime import UTC, datetime
from xml.etree.ElementTree import Element, SubElement, fromstring

from hypothesis import given
from hypothesis import strategies as st
from slixmpp import Message as Stanza

from prebrief.api import Party, Reply
from prebrief_plugins.chat.xmpp.courier import MAX_CHARACTERS, render
from prebrief_plugins.xmpp import records
from prebrief_plugins.xmpp.archive import Archived, Position
from prebrief_plugins.xmpp.stanzas import Message

ROOM = "team@rooms.example.org"


@given(st.text(), st.sampled_from([1, 1, MAX_CHARACTERS]))
def test_any_reply_makes_a_well_formed_stanza_that_servers_accept(text, repeats):
    stanza = Stanza()
    stanza["body"] = body = render(Reply.saying(text[:20] * repeats))
    assert fromstring(str(stanza)).findtext("{jabber:client}body") == body
    assert len(str(stanza).encode()) < 64 * 1024


@given(st.text(), *[st.integers(-5, 20).map(str) | st.text()] * 2)
def test_removing_a_quotation_never_adds_text(text, start, end):
    xml = Element("message")
    fallback = SubElement(xml, "{urn:xmpp:fallback:0}fallback", {"for": "urn:xmpp:reply:0"})
    SubElement(fallback, "{urn:xmpp:fallback:0}body", start=start, end=end)
    left = Message(xml).without_quote(text)
    assert any(
        text.startswith(left[:cut]) and text[cut:].endswith(left[cut:])
        for cut in range(len(left) + 1)
    )


def test_a_moderator_can_remove_anyones_message():
    def in_room(sender, content):
        xml = f"<message xmlns='jabber:client' type='groupchat' from='{sender}'>{content}</message>"
        message = Message(fromstring(xml))
        return message, records.room_envelope(message, ROOM, "")

    spam, envelope = in_room(f"{ROOM}/Spammer", "<body>spam</body>")
    assert envelope.sender == Party(f"{ROOM}/spammer", "Spammer")
    archived = Archived(Position("r1", datetime.now(UTC)), spam)
    places = {entry.locator for entry in records.entries(archived, envelope, "spam")}
    for removal in (
        "<retract xmlns='urn:xmpp:message-retract:1' id='r1'/>",
        "<apply-to xmlns='urn:xmpp:fasten:0' id='r1'>"
        "<moderated xmlns='urn:xmpp:message-moderate:0'/></apply-to>",
    ):
        [edit] = [
            each for each in records.retraction(*in_room(ROOM, removal)) if each.locator in places
        ]
        assert (edit.text, edit.sender) == (None, None)
