"""An owner's store, filled a message at a time.

In a text, [brackets] mark a request and {braces} a promise, so these tests do not depend on the
action model. Terms are a text's own words.
"""

import re
from datetime import UTC, datetime, timedelta
from itertools import count

from prebrief import agenda
from prebrief.api.formats import Blob
from prebrief.briefing import brief_for, open_items
from prebrief.changes import Entry
from prebrief.model import Action, ActionClass, Contact, Item, Kind, Party, Term
from prebrief.pipeline.reading import read_entries
from prebrief.store import analyses, items, people, places, sources
from prebrief.store.rows import key_of
from prebrief.text.words import content_words

MONDAY = datetime(2027, 3, 8, 9, tzinfo=UTC)
NAMES = {
    "me": "Robin Hale",
    "ann": "Annika Berg",
    "bob": "Robert Cole",
    "cy": "Cyrus Dunn",
    "vera": "Vera Stahl",
}
_MARKED = re.compile(r"\[(.*?)\]|\{(.*?)\}", re.DOTALL)


def address(who):
    return f"{who}@{'tinworks' if who == 'vera' else 'office'}.example"


def parties(names):
    return tuple(Party(address(who), NAMES.get(who, "")) for who in names.split())


class Desk:
    def __init__(self, store):
        self.store = store
        self.now = MONDAY
        self._numbers = count(1)
        with store.transaction():
            people.remember_owner(store, [address("me")])
        self._file(tuple(Contact(name, (address(who),)) for who, name in NAMES.items()))

    def wait(self, **span):
        self.now += timedelta(**span)

    def mail(self, sender, to, text, subject="", *, cc="", re=None, **fields):
        subject = subject or (f"Re: {re.subject}" if re else f"Note {next(self._numbers)}")
        return self.add(
            Kind.MAIL, sender, text, re, subject=subject, to=parties(to), cc=parties(cc), **fields
        )

    def chat(self, sender, to, text, *, re=None, **fields):
        """`to` is a person, or a room if it starts with #."""
        room = to if to.startswith("#") else "+".join(sorted([sender, to]))
        return self.add(
            Kind.CHAT, sender, text, re, room=room, to=parties(to * (room != to)), **fields
        )

    def add(self, kind, sender, marked, parent=None, *, due=None, **fields):
        name, text, actions = f"m{next(self._numbers)}", marked, []
        while found := _MARKED.search(text):
            quote = found[1] or found[2]
            text = text.replace(found[0], quote, 1)
            label = ActionClass.TASK_REQUEST
            if found[2]:
                label = ActionClass.COMMITMENT
            elif quote.endswith("?") and not re.search("(?i)(can|could|would) you", quote):
                label = ActionClass.INFORMATION_REQUEST
            start = found.start()
            actions.append(
                Action(start=start, end=start + len(quote), quote=quote, kind=label, due=due)
            )
        fields |= {"parents": (parent.source_id,)} if parent else {}
        writer = parties(sender)[0] if sender else None
        self._file(
            (
                Item(
                    kind=kind,
                    identity=name,
                    source_id=name,
                    date=self.now,
                    text=text,
                    sender=writer,
                    **fields,
                ),
            )
        )
        item = items.by_key(self.store, key_of(kind, name))
        words = dict.fromkeys(content_words(f"{item.subject} {text}"))
        with self.store.transaction():
            analyses.save_terms(
                self.store, {item.id: [Term(word, 1 / rank) for rank, word in enumerate(words, 1)]}
            )
            analyses.save_actions(self.store, {item.id: actions}, thorough=True)
        self.wait(minutes=2)
        return item

    def meeting(self, title, guests, *lines, hours=1):
        """Its first sitting, `hours` from now."""
        start, uid = self.now + timedelta(hours=hours), f"e{next(self._numbers)}"
        event = [
            f"UID:{uid}",
            f"SUMMARY:{title}",
            f"DTSTART:{start:%Y%m%dT%H%M%SZ}",
            "DURATION:PT30M",
        ]
        event += [f"ATTENDEE:mailto:{address(who)}" for who in guests.split()]
        text = "\r\n".join(
            ["BEGIN:VCALENDAR", "BEGIN:VEVENT", *event, *lines, "END:VEVENT", "END:VCALENDAR"]
        )
        self._file(Blob(name=f"{uid}.ics", data=text.encode(), date=self.now, format="calendar"))
        return self.sitting(uid)

    def sitting(self, uid):
        return agenda.occurrences(
            self.store, self.now, self.now + timedelta(days=30), UTC, uid=uid
        )[0]

    def brief(self, occurrence):
        return brief_for(self.store, occurrence, now=self.now, zone=UTC)

    def open_items(self, **options):
        return open_items(self.store, now=self.now, zone=UTC, **options)

    def open(self, **options):
        """Each open item, as "who owes it: what was said"."""
        return [
            f"{each.debtor.address.partition('@')[0]}: {each.action.quote}"
            for each in self.open_items(**options)
        ]

    def _file(self, content):
        found = read_entries([Entry(str(next(self._numbers)), content)], UTC)
        with self.store.transaction():
            places.fill(self.store, sources.id_of(self.store, "desk"), found)
