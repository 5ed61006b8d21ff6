"""Reading and writing encrypted messages, where that is switched on."""

from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from pathlib import Path

from slixmpp import Message as Stanza

from prebrief_plugins.xmpp.connection import Connection
from prebrief_plugins.xmpp.stanzas import Message


class Cipher:
    """Without OMEMO: sealed messages stay unread, and what is sent is plain."""

    fingerprint = ""

    async def read(self, message: Message, sender: str, archive: str, key: str) -> str | None:
        """The text of a message, or None if it cannot be decrypted.

        Asked again for the same `archive` and `key`, even after a crash, it gives the same text.
        """
        return None if message.is_sealed else message.body

    def release(self, archive: str) -> None:
        """What has been read from `archive` is safe elsewhere, and is not asked for again."""

    async def seal(self, stanza: Stanza) -> Stanza:
        return stanza


@asynccontextmanager
async def open_cipher(
    connection: Connection, folder: Path, *, omemo: bool
) -> AsyncIterator[Cipher]:
    if not omemo:
        yield Cipher()
        return
    from prebrief_plugins.xmpp.omemo import open_omemo

    async with open_omemo(connection, folder) as cipher:
        yield cipher
