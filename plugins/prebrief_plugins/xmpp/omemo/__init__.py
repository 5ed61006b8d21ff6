"""OMEMO. Only this package imports the extra's libraries, and only `omemo = true` imports it."""

from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from pathlib import Path
from typing import Any
from xml.etree.ElementTree import Element, SubElement

import omemo
from oldmemo.oldmemo import NAMESPACE
from slixmpp import JID
from slixmpp import Message as Stanza
from slixmpp.plugins import register_plugin
from slixmpp_omemo import XEP_0384

from prebrief.api import Unavailable
from prebrief_plugins.xmpp.cipher import Cipher
from prebrief_plugins.xmpp.connection import Connection, Refused
from prebrief_plugins.xmpp.omemo.keys import KeyFile
from prebrief_plugins.xmpp.stanzas import Message


class _Plugin(XEP_0384):
    """Trusts every device that an account lists, as clients do until a key has been verified."""

    keys: KeyFile

    @property
    def storage(self) -> KeyFile:
        return self.keys

    @property
    def _btbv_enabled(self) -> bool:
        return True

    async def _prompt_manual_trust(self, manually_trusted: Any, identifier: str | None) -> None:
        """Only asked once some key is marked as verified, which none ever is."""

    def session_bind(self, jid: JID) -> None:
        """The library would start itself here, in a task whose failure nobody sees."""


register_plugin(_Plugin)


class Omemo(Cipher):
    def __init__(self, connection: Connection, plugin: _Plugin, fingerprint: str) -> None:
        self.fingerprint = fingerprint
        self._connection = connection
        self._plugin = plugin
        self._keys = plugin.keys

    async def read(self, message: Message, sender: str, archive: str, key: str) -> str | None:
        text = self._keys.recall(archive, key)
        # A sender known only by a nickname has no keys to look up.
        if text is None and message.omemo is not None and "/" not in sender:
            try:
                text = await self._connection.ask(
                    self._decrypt(message.omemo, sender, archive, key)
                )
            except Refused:
                text = None
        # Anyone could have written the plain body beside an encrypted element.
        return text if message.is_sealed else message.body

    def release(self, archive: str) -> None:
        self._keys.release(archive)

    async def seal(self, stanza: Stanza) -> Stanza:
        try:
            sealed = await self._connection.ask(self._encrypt(stanza))
        except omemo.OMEMOException:
            sealed = None
        if sealed is None:
            raise Unavailable(
                f"{stanza['to']} has no OMEMO device to encrypt for, so nothing was sent.",
                "Switch OMEMO on in your chat client, or set omemo = false.",
            )
        SubElement(sealed.xml, "{urn:xmpp:eme:0}encryption", namespace=NAMESPACE)
        return sealed

    async def _encrypt(self, stanza: Stanza) -> Stanza | None:
        async with self._keys.transaction():
            # News of an added or removed device may have come while the bot was away.
            manager = await self._plugin.get_session_manager()
            await manager.refresh_device_list(NAMESPACE, stanza["to"].bare)
            sealed, _ = await self._plugin.encrypt_message(stanza, stanza["to"])
        return sealed

    async def _decrypt(self, element: Element, sender: str, archive: str, key: str) -> str | None:
        try:
            # A stanza of our own making, as the library looks up a room's members by presence.
            stanza = self._connection.client.Message(sfrom=sender)
            stanza.append(element)
            async with self._keys.transaction():
                opened, _ = await self._plugin.decrypt_message(stanza)
                text: str = opened["body"]
                self._keys.keep(archive, key, text)
        except omemo.BundleUploadFailed:
            raise _cannot_publish(self._connection) from None
        except Unavailable:
            raise
        except Exception:
            # Bad input surfaces as the errors of five libraries, which share no base class.
            return None
        return text


@asynccontextmanager
async def open_omemo(connection: Connection, folder: Path) -> AsyncIterator[Omemo]:
    connection.client.register_plugin(_Plugin.name)
    plugin: _Plugin = connection.plugin(_Plugin.name)
    plugin.keys = KeyFile(folder / connection.jid / "omemo.json")
    try:
        try:
            manager = await connection.ask(plugin.get_session_manager())
        except omemo.OMEMOException:
            raise _cannot_publish(connection) from None
        try:
            device, _ = await connection.ask(manager.get_own_device_information())
            fingerprint = " ".join(manager.format_identity_key(device.identity_key))
            yield Omemo(connection, plugin, fingerprint)
        finally:
            await manager.shutdown()
    finally:
        plugin.keys.close()


def _cannot_publish(connection: Connection) -> Unavailable:
    return Unavailable(
        f"The XMPP server would not publish the OMEMO keys of {connection.jid}.",
        "Ask its administrator to enable PEP, or set omemo = false.",
    )
