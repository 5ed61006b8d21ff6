"""A person's XMPP client, for tests."""

import asyncio
import secrets
import ssl
from contextlib import asynccontextmanager
from xml.etree import ElementTree

import slixmpp

from tests.servers.loopback import PASSWORD
from tests.servers.prosody import DOMAIN

WAIT_SECONDS = 60


class XmppClient:
    """`received` and `presences` hold the stanzas that other accounts have sent to this one."""

    def __init__(self, server, jid):
        self.jid = jid
        self.received = []
        self.presences = []
        self._unread = asyncio.Queue()
        self.stream = slixmpp.ClientXMPP(
            f"{jid}/{secrets.token_hex(4)}",
            PASSWORD,
            ssl_context=ssl.create_default_context(cafile=server.ca_file),
        )
        self.stream.enable_direct_tls = False
        for number in ("0045", "0048", "0049", "0060", "0199", "0313", "0441"):
            self.stream.register_plugin(f"xep_{number}")
        self.stream.add_event_handler("message", self._on_message)
        self.stream.add_event_handler("presence", self._on_presence)

    async def send(self, to, text, *, kind="chat", extra=(), message_id=None):
        """Send `text`, with any `extra` elements given as XML, and return the message's id."""
        message = self.stream.make_message(to, text, mtype=kind)
        if message_id:
            message["id"] = message_id
        for element in extra:
            message.append(ElementTree.fromstring(element))
        message.send()
        await self.settle()
        return message["id"]

    async def receive(self, seconds=WAIT_SECONDS):
        """The text of the next message."""
        return (await self.receive_stanza(seconds))["body"]

    async def receive_stanza(self, seconds=WAIT_SECONDS):
        return await asyncio.wait_for(self._unread.get(), seconds)

    async def settle(self):
        """Wait until the server has dealt with all that was sent, and its answers are here."""
        await self.stream.plugin["xep_0199"].send_ping(DOMAIN, timeout=WAIT_SECONDS)

    async def archived(self, other):
        """The texts from `other` in this account's archive, which outlives any connection."""
        pages = self.stream.plugin["xep_0313"].iterate(with_jid=other, rsm={"max": 50})
        messages = [each["mam_result"]["forwarded"]["stanza"] async for each in pages]
        return [each["body"] for each in messages if each["from"].bare == other]

    async def befriend(self, other):
        """Subscribe both ways with an online client, so that each sees the other's presence."""
        self.stream.send_presence_subscription(other.jid)
        async with asyncio.timeout(WAIT_SECONDS):
            while self.stream.client_roster[other.jid]["subscription"] != "both":
                await other.settle()
                await self.settle()

    def seen_online(self, jid):
        """The resources of `jid` that have ever shown themselves as available."""
        return {
            presence["from"].resource
            for presence in self.presences
            if presence["from"].bare == jid and presence.xml.get("type") is None
        }

    async def join(self, room, nick, **configuration):
        """Enter a room, making it if need be. Options lack their prefix: `whois="anyone"`."""
        rooms = self.stream.plugin["xep_0045"]
        await rooms.join_muc_wait(slixmpp.JID(room), nick, maxstanzas=0, timeout=WAIT_SECONDS)
        if configuration:
            form = self.stream.plugin["xep_0004"].make_form("submit")
            form.add_field("FORM_TYPE", value="http://jabber.org/protocol/muc#roomconfig")
            for name, value in configuration.items():
                form.add_field(f"muc#roomconfig_{name}", value=value)
            await rooms.set_room_config(slixmpp.JID(room), form)

    def _on_message(self, message):
        if message["from"].bare != self.jid:
            self.received.append(message)
            if message["type"] != "groupchat":
                self._unread.put_nowait(message)

    def _on_presence(self, presence):
        if presence["from"].bare != self.jid:
            self.presences.append(presence)


@asynccontextmanager
async def xmpp_client(server, jid, *, online=True):
    """Log in to `server`. A client does not outlive a restart: open another."""
    client = XmppClient(server, jid)
    stream = client.stream
    stream.connect(server.host, server.port)
    try:
        await stream.wait_until("session_start", WAIT_SECONDS)
        await stream.get_roster()
        if online:
            stream.send_presence()
            await client.settle()
        yield client
        # So that the server has let go of its presence and nicknames before the test goes on.
        await stream.disconnect(wait=5)
    finally:
        stream.cancel_connection_attempt()
        stream.abort()
        # slixmpp leaves its sending task running.
        stream._run_out_filters.cancel()
