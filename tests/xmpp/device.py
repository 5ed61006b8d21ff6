"""OMEMO for a test client."""

from xml.etree.ElementTree import tostring

from omemo.storage import Just, Nothing, Storage
from slixmpp import JID
from slixmpp_omemo import XEP_0384


class MemoryStorage(Storage):
    def __init__(self):
        super().__init__()
        self.values = {}

    async def _load(self, key):
        return Just(self.values[key]) if key in self.values else Nothing()

    async def _store(self, key, value):
        self.values[key] = value

    async def _delete(self, key):
        self.values.pop(key, None)


class Device(XEP_0384):
    storage = None
    _btbv_enabled = True

    async def _prompt_manual_trust(self, manually_trusted, identifier):
        raise AssertionError

    async def send(self, to, text, *, readers=None, kind="chat", extra=()):
        readers = {JID(reader) for reader in readers or [to]}
        manager = await self.get_session_manager()
        for jid in (*readers, self.xmpp.boundjid):
            await manager.refresh_device_list("eu.siacs.conversations.axolotl", jid.bare)
        plain = self.xmpp.make_message(to, text, mtype=kind)
        sealed, _ = await self.encrypt_message(plain, readers)
        element = sealed.xml.find("{eu.siacs.conversations.axolotl}encrypted")
        return await self.client.send(
            to, "Your client lacks OMEMO", kind=kind, extra=[tostring(element), *extra]
        )

    async def open(self, stanza):
        return (await self.decrypt_message(stanza))[0]["body"]
