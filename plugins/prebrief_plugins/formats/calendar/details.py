"""What an event says apart from its times: the title, the people and where to join."""

import re
from dataclasses import dataclass
from urllib.parse import unquote

from prebrief.api import Attendee, Party
from prebrief_plugins.formats.calendar.blocks import Block, Property
from prebrief_plugins.formats.calendar.dial_in import call_link, web_link, without_dial_in

CALL_PROPERTIES = ("CONFERENCE", "X-GOOGLE-CONFERENCE", "X-MICROSOFT-SKYPETEAMSMEETINGURL")
_TAG = re.compile(r"<br ?/?>|</(?:a|b|i|u|p|li|div|span|html)>", re.IGNORECASE)


@dataclass(frozen=True, slots=True)
class Details:
    title: str
    description: str
    location: str
    link: str
    organizer: Party | None
    attendees: tuple[Attendee, ...]


def details_of(event: Block) -> Details:
    description, location = event.text("DESCRIPTION"), event.text("LOCATION")
    declared = " ".join(each.value for name in CALL_PROPERTIES for each in event.all(name))
    link = (
        web_link(declared)
        or call_link(f"{location} {event.text('URL')}")
        or call_link(description.replace("&amp;", "&"))
        or web_link(location)
    )
    attendees = {
        party.address: Attendee(party, line.parameters.get("PARTSTAT", "").upper() == "DECLINED")
        for line in event.all("ATTENDEE")
        if (party := _person(line))
    }
    return Details(
        title=" ".join(event.text("SUMMARY").split()),
        description=without_dial_in(_plain(description)),
        location=location,
        link=link,
        organizer=next(filter(None, map(_person, event.all("ORGANIZER"))), None),
        attendees=tuple(attendees.values()),
    )


def _plain(description: str) -> str:
    """Google writes HTML here, and goes on using plain line ends within it."""
    if not _TAG.search(description):
        return description
    from prebrief_plugins.formats.html import html_text

    return html_text(description.replace("\n", "<br>"))


def _person(line: Property) -> Party | None:
    if line.parameters.get("CUTYPE", "").upper() in ("ROOM", "RESOURCE"):
        return None
    # Apple's servers give an account's own path as the value, and its address beside it.
    written = line.value if "@" in line.value else line.parameters.get("EMAIL", "")
    address = unquote(written).rpartition(":")[2].strip("<> ").lower()
    # Google's rooms and shared calendars have addresses too.
    if "@" not in address or address.endswith((".calendar.google.com", "@calendar.google.com")):
        return None
    name = " ".join(line.parameters.get("CN", "").strip("'\" ").split())
    return Party(address, "" if name.lower() == address else name)
