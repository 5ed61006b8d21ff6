"""One owner with every kind of account, each behind a proxy, and a colleague who writes to them."""

import asyncio
import secrets
from collections import Counter
from datetime import UTC, datetime, timedelta
from itertools import count

from prebrief.store import Store, analyses, integrity, items
from prebrief.testing import eventually
from tests.faults.owners import MatrixOwner, XmppOwner
from tests.program import table
from tests.servers.dovecot import mail
from tests.servers.loopback import PASSWORD
from tests.servers.matrix_client import matrix_client
from tests.servers.proxy import Proxy
from tests.servers.radicale import radicale
from tests.servers.xmpp_client import xmpp_client


def request(number):
    return f"Could you send me the Harbor pricing for lot {number}?"


class World:
    def __init__(self, home):
        self.home = home
        self.mail_password = home / "mail-password"
        self.ahead = timedelta()
        self.written = []
        self.meetings = []
        self._numbers = count(1)

    @classmethod
    async def open(cls, stack, home, xmpp, imap, matrix):
        self = cls(home)
        self.xmpp, self.imap, self.caldav = xmpp, imap, stack.enter_context(radicale())
        names = ("owner", "bot", "priya")
        self.address, bot, self.priya = (xmpp.register(x + secrets.token_hex(3)) for x in names)
        self.matrix_owner, self.matrix_bot, self._tom = map(matrix.register, names)
        self._room = self._tom.create_room()
        self._tom.call("POST", f"/rooms/{self._room}/invite", {"user_id": self.matrix_owner.id})
        self.matrix_owner.join(self._room)
        self.colleague = await stack.enter_async_context(xmpp_client(xmpp, self.priya))
        self.owners = [
            XmppOwner(await stack.enter_async_context(xmpp_client(xmpp, self.address)), bot),
            MatrixOwner(stack.enter_context(matrix_client(self.matrix_owner)), self.matrix_bot.id),
        ]
        servers = {"xmpp": xmpp, "imap": imap, "matrix": matrix, "caldav": self.caldav}
        self.proxies = {x: stack.enter_context(Proxy(each.port)) for x, each in servers.items()}
        self._configure(bot, matrix)
        yesterday = datetime.now(UTC) - timedelta(days=1)
        self.caldav.put_event("past", "Harbor kick-off", yesterday, attendees=self._guests)
        return self

    def _configure(self, bot, matrix):
        port = {name: proxy.port for name, proxy in self.proxies.items()}
        password = {"password": {"file": self.imap.password_file}}
        xmpp = {"type": "xmpp", "host": self.xmpp.host, "port": port["xmpp"], **password}
        xmpp["ca_file"] = self.xmpp.ca_file
        synapse = {"type": "matrix", "ca_file": matrix.ca_file, **password}
        synapse["homeserver"] = f"https://localhost:{port['matrix']}"
        imap = self.imap.settings(self.address) | {"port": port["imap"]}
        self.mail_password.write_text(PASSWORD)
        imap["password"] = {"file": self.mail_password}
        caldav = self.caldav.settings | {"url": f"https://127.0.0.1:{port['caldav']}/"}
        (self.home / "config.toml").write_text(
            table("chats.xmpp", jid=bot, owner=self.address, **xmpp)
            + table("chats.matrix", user=self.matrix_bot.id, owner=self.matrix_owner.id, **synapse)
            + table("sources.xmpp", jid=self.address, **xmpp)
            + table("sources.matrix", user=self.matrix_owner.id, **synapse)
            + table("sources.mail", type="imap", **imap)
            + table("sources.calendar", type="caldav", **caldav)
        )

    def now(self):
        return datetime.now(UTC) + self.ahead

    @property
    def _guests(self):
        return [self.address, self.priya]

    def next_request(self):
        self.written.append(request(next(self._numbers)))
        return self.written[-1]

    def next_mail(self):
        text, subject = self.next_request(), f"Harbor lot {len(self.written)}"
        return mail(subject, text, sender=self.priya, to=self.address, date=self.now())

    async def traffic(self, mails=1):
        """A request on each network."""
        for _ in range(mails):
            self.imap.deliver(self.next_mail(), user=self.address)
        await self.colleague.send(self.address, self.next_request())
        self._tom.say(self._room, self.next_request())

    def schedule(self):
        """Add a meeting whose brief is due, and give the words that the brief starts with."""
        title = f"Harbor review {len(self.meetings)}"
        soon = self.now() + timedelta(minutes=14)
        self.caldav.put_event(secrets.token_hex(4), title, soon, attendees=self._guests)
        self.meetings.append(f"{title} ")
        return self.meetings[-1]

    def look(self, query):
        with Store.open(self.home / "store.db") as store:
            return query(store)

    def texts(self):
        pages = self.look(lambda store: list(items.pages(store)))
        return Counter(item.own_text.strip() for page in pages for item in page)

    async def all_hear(self, words):
        for owner in self.owners:
            await owner.hears(words)

    async def briefs(self, owner):
        """How often each meeting has been briefed."""
        heard = await owner.heard()
        return [sum(text.startswith(title) for text in heard) for title in self.meetings]

    async def settles(self):
        """The running bot comes to hold each message once, and has sent each brief once."""

        async def has_caught_up():
            await asyncio.sleep(0.2)
            counts = [number for owner in self.owners for number in await self.briefs(owner)]
            missing = set(self.written) - set(self.texts())
            return all(counts) and not missing and not self.look(analyses.backlog)

        try:
            await eventually(has_caught_up)
        finally:
            texts = self.texts()
            assert {text: texts[text] for text in self.written if texts[text] != 1} == {}
            for owner in self.owners:
                counts = zip(self.meetings, await self.briefs(owner), strict=True)
                assert {title: times for title, times in counts if times != 1} == {}
                assert len(await owner.heard("Hello.")) == 1
        assert self.look(integrity.faults) == []
