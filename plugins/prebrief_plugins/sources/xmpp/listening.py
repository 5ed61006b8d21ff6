"""The listener's session. It sends no presence, so the server offers it only the archive."""

from collections.abc import AsyncGenerator
from contextlib import aclosing, suppress
from functools import partial

from prebrief.api import Unavailable
from prebrief.api.accounts import Environment
from prebrief.api.sources import Batch, Feed
from prebrief_plugins.sources.xmpp.bookmarks import bookmarks
from prebrief_plugins.xmpp.archive import archiving_policy
from prebrief_plugins.xmpp.cipher import open_cipher
from prebrief_plugins.xmpp.connection import Connection, Refused, connect
from prebrief_plugins.xmpp.reader import Reader, Scope, no_archive
from prebrief_plugins.xmpp.settings import XmppSettings


async def listen(
    settings: XmppSettings, environment: Environment, feed: Feed
) -> AsyncGenerator[Batch]:
    async with (
        connect(settings) as connection,
        open_cipher(connection, environment.folder, omemo=settings.omemo) as cipher,
    ):
        reader = Reader(connection, cipher, feed)
        # Servers send carbons to a session without presence only at times: they are just a hint.
        for event in ("carbon_received", "carbon_sent"):
            connection.client.add_event_handler(event, lambda _: reader.nudge.set())
        with suppress(Refused):
            await connection.ask(connection.plugin("xep_0280").enable())
        with suppress(Refused):
            await connection.ask(connection.client.get_roster())

        notices = []
        if await archiving_policy(connection) == "never":
            notices.append(no_archive(connection.jid))
        if cipher.fingerprint:
            notices.append(
                f"I read the encrypted chats of {connection.jid} as a device of yours, "
                f"with the OMEMO fingerprint {cipher.fingerprint}."
            )
        if notices:
            yield Batch(notices=notices, backlog=1)

        scope = partial(_scope, connection, settings, environment.bot_addresses)
        async with aclosing(reader.follow(scope)) as batches:
            async for batch in batches:
                yield batch


async def describe(settings: XmppSettings) -> str:
    async with connect(settings) as connection:
        policy = await archiving_policy(connection)
        if policy == "never":
            raise Unavailable(no_archive(connection.jid))
        rooms = len((await _scope(connection, settings, frozenset())).rooms)
    kept = "chats with your contacts" if policy == "roster" else "all chats"
    return f"Logged in as {connection.jid}. The server archives {kept}. Rooms to read: {rooms}."


async def _scope(connection: Connection, settings: XmppSettings, bots: frozenset[str]) -> Scope:
    marks = await bookmarks(connection)
    roster = connection.client.client_roster
    return Scope(
        personal=True,
        skipped=bots,
        rooms={*settings.rooms, *(mark.room for mark in marks if mark.joined)},
        nicknames={mark.room: mark.nickname for mark in marks if mark.nickname},
        names={jid: roster[jid]["name"] for jid in roster},
    )
