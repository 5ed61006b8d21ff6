"""A few weeks of someone's working life, from a TOML file to the files that they would import.

[people] has each one's name, addresses and signature, and `me` is the owner. [[mail]], [[chat]],
[[document]] and [[event]] follow. Under an event, each [[event.expect]] says of one sitting whether
to `send`, what is `open` (kind of case, who owes it, reference), and what is `related`,
`unrelated` or `not_open` (references, by kind of case). `optional` items may be shown as open.
A reference is an id, or `id: words of the quotation`; `a | b` accepts either.
"""

import asyncio
import json
import os
import textwrap
import tomllib
from datetime import datetime, time, timedelta
from email.message import EmailMessage
from pathlib import Path
from zoneinfo import ZoneInfo

from prebrief import agenda
from prebrief.briefing import brief_for
from prebrief.cli.import_ import import_paths
from prebrief.home import Home
from prebrief.store import Store

FILES = sorted(Path(__file__).with_name("scenarios").glob("*.toml"))
_HOST = "@ids.example"


def name_of(item):
    return Path(item.source_id).name.removesuffix(_HOST)


def refers(reference, item, quote=""):
    choices = (each.partition(": ") for each in reference.split(" | "))
    said = " ".join(quote.lower().split())
    return any(name == name_of(item) and words.lower() in said for name, _, words in choices)


class Scenario:
    def __init__(self, file):
        self.script = tomllib.loads(file.read_text("utf-8"))
        self.zone = ZoneInfo(self.script["tz"])
        self.people = self.script["people"]

    def addresses(self, who):
        return (*self.people[who]["mail"], *self.people[who].get("chat", ()))

    def play(self, folder):
        """Import it all, and give each expectation with its brief. A cancelled event has None."""
        home, files = Home.at(folder / "home"), folder / "files"
        files.mkdir()
        for name, text in [*self._mails(), *self._other_files()]:
            (files / name).write_text(text, "utf-8")
        for document in self.script["document"]:
            (files / document["id"]).write_text(document["text"], "utf-8")
            os.utime(files / document["id"], (0, self._moment(document["at"]).timestamp()))
        home.data.mkdir(parents=True, exist_ok=True)
        home.config.write_text(f'timezone = "{self.zone}"')
        assert not asyncio.run(
            import_paths(home, self.addresses("me"), (str(files),), analyse=True)
        )
        with Store.open(home.store) as store:
            return [
                (expected, self._brief(store, event["id"], expected.get("at", event["at"])))
                for event in self.script["event"]
                for expected in event["expect"]
            ]

    def _brief(self, store, uid, at):
        start = self._moment(at)
        found = agenda.occurrences(store, start, start + timedelta(minutes=1), self.zone, uid=uid)
        return brief_for(store, found[0], now=start, zone=self.zone) if found else None

    def _moment(self, at):
        if not isinstance(at, datetime):
            return datetime.combine(at, time(), self.zone)
        return at.replace(tzinfo=self.zone)

    def _header(self, who):
        person = self.people.get(who)
        return f"{person['name']} <{person['mail'][0]}>" if person else who

    def _mails(self):
        sent = {}
        for mail in self.script["mail"]:
            message, writer = EmailMessage(), self.people.get(mail["from"], {})
            body = f"{mail['text']}\n\n{writer.get('sig', '')}".strip()
            subject = mail.get("subject")
            if earlier := sent.get(mail.get("re")):
                subject = subject or f"Re: {earlier['Subject'].removeprefix('Re: ')}"
                message["In-Reply-To"] = earlier["Message-ID"]
                body += f"\n\nOn {earlier['Date']}, {earlier['From']} wrote:\n"
                body += textwrap.indent(earlier.get_content(), "> ", bool)
            headers = {
                "Message-ID": f"<{mail['id']}{_HOST}>",
                "Date": self._moment(mail["at"]),
                "Subject": subject,
                "From": self._header(mail["from"]),
                "To": ", ".join(map(self._header, mail["to"])),
                "Cc": ", ".join(map(self._header, mail.get("cc", ()))),
            }
            for name, value in (headers | mail.get("headers", {})).items():
                message[name] = value
            message.set_content(body, cte="base64")
            sent[mail["id"]] = message
            yield f"{mail['id']}.eml", message.as_string()

    def _other_files(self):
        yield "chat.jsonl", "\n".join(map(json.dumps, self._chat()))
        yield "people.vcf", "\n".join(self._cards())
        yield "calendar.ics", "\n".join(["BEGIN:VCALENDAR", *self._events(), "END:VCALENDAR"])

    def _chat(self):
        for room in self.script["chat"]:
            pair = {"me", room["with"]} if "with" in room else set()
            for name, at, who, text, *parent in room["lines"]:
                yield {
                    "id": name,
                    "room": room["room"],
                    "date": self._moment(at).isoformat(),
                    "from": self.people[who]["chat"][0],
                    "to": [self.people[other]["chat"][0] for other in pair - {who}],
                    "text": text,
                    "reply_to": "".join(parent),
                }

    def _cards(self):
        for person in self.people.values():
            yield from ("BEGIN:VCARD", "VERSION:4.0", f"FN:{person['name']}")
            yield from (f"EMAIL:{each}" for each in person["mail"])
            for each in person.get("chat", ()):
                yield "IMPP:" + (
                    each.replace("@", "matrix:u/") if each[0] == "@" else f"xmpp:{each}"
                )
            yield "END:VCARD"

    def _events(self):
        for event in self.script["event"]:
            yield from ("BEGIN:VEVENT", f"UID:{event['id']}", f"SUMMARY:{event['title']}")
            if isinstance(event["at"], datetime):
                yield f"DTSTART;TZID={self.zone}:{event['at']:%Y%m%dT%H%M%S}"
                yield f"DURATION:PT{event.get('minutes', 30)}M"
            else:
                yield f"DTSTART;VALUE=DATE:{event['at']:%Y%m%d}"
            for field in sorted(event.keys() & {"rrule", "status", "description", "location"}):
                yield f"{field.upper()}:" + event[field].replace("\n", "\\n")
            for who in ["me", *event["with"]] if "with" in event else ():
                answer = "DECLINED" if who in event.get("declined", ()) else "ACCEPTED"
                yield f"ATTENDEE;PARTSTAT={answer}:mailto:{self.people[who]['mail'][0]}"
            yield "END:VEVENT"
