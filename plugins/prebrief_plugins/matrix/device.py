"""Our device on the network: it publishes its keys, and exchanges room keys with other devices."""

import asyncio
import secrets
import time
from collections.abc import AsyncIterator, Collection
from contextlib import asynccontextmanager

from nio.crypto import OlmDevice

from prebrief.api import Unavailable
from prebrief.api.accounts import Environment, Prompter
from prebrief_plugins.matrix.homeserver import Homeserver, open_homeserver, path
from prebrief_plugins.matrix.keyring import Keyring, open_keyring
from prebrief_plugins.matrix.settings import MatrixSettings
from prebrief_plugins.matrix.signing import DeviceKeys, Identity, fetch_identity, is_signed
from prebrief_plugins.matrix.values import Json, object_at, objects_at, text_at

MEGOLM = "m.megolm.v1.aes-sha2"
REPAIR_SECONDS = 3600
"""The specification allows one attempt an hour to mend the channel to a device."""


class Device:
    def __init__(self, server: Homeserver, keyring: Keyring) -> None:
        self.server = server
        self.keyring = keyring
        self.keys = DeviceKeys(server.user, server.login.device, **keyring.account.identity_keys)
        self._uploading = asyncio.Lock()
        self._channels_opened: dict[DeviceKeys, float] = {}
        self._audience: Collection[DeviceKeys] = ()

    async def announce(self) -> Identity:
        """Publish this device if the server lacks it. Returns its own user's identity."""
        identity = await fetch_identity(self.server, self.keys.user)
        if self.keys in identity.devices:
            return identity
        if any(keys.id == self.keys.id for keys in identity.devices):
            await self.server.become_new_device()
        if self.server.login.device != self.keys.id:
            raise Unavailable(
                "The keys of this Matrix device are lost, so it is replaced by a new one.",
                f"If that does not happen by itself, run: {self.server.login_command}",
            )
        await self._upload(with_device=True, held=0, with_fallback=True)
        return await fetch_identity(self.server, self.keys.user)

    async def receive(self, sync: Json) -> None:
        """Take the keys that a sync brought, and replace those of ours that were used up."""
        self.keyring.receive(objects_at(sync, "to_device", "events"))
        held = object_at(sync, "device_one_time_keys_count").get("signed_curve25519", 0)
        fallback_used = sync.get("device_unused_fallback_key_types") == []
        if fallback_used or held < self.keyring.account.max_one_time_keys:
            await self._upload(with_device=False, held=held, with_fallback=fallback_used)
        while self.keyring.broken_channels:
            await self._repair(*self.keyring.broken_channels.pop())

    async def encrypt(self, room: str, content: Json, audience: frozenset[DeviceKeys]) -> Json:
        """The content of an encrypted message that only these devices can read."""
        if audience != self._audience or self.keyring.should_share_group_session(room):
            await self._share_new_room_key(room, audience)
        message = {"type": "m.room.message", "content": content}
        encrypted: Json = self.keyring.group_encrypt(room, message)
        return encrypted

    async def _upload(self, *, with_device: bool, held: int, with_fallback: bool) -> None:
        async with self._uploading:
            body = self.keyring.new_public_keys(
                with_device=with_device, held=held, with_fallback=with_fallback
            )
            await self.server.call("POST", "/keys/upload", body)
            self.keyring.mark_keys_as_published()
            self.keyring.save_account()

    async def _share_new_room_key(self, room: str, audience: frozenset[DeviceKeys]) -> None:
        # Stored channels are not used first: one restored from a backup fails without a word.
        await self._open_channels(audience - self._channels_opened.keys())
        reached = {keys for keys in audience if self.keyring.session_store.get(keys.curve25519)}
        if not reached:
            raise Unavailable(
                "None of your Matrix devices can take a new key.", "Open your Matrix client."
            )
        self.keyring.create_outbound_group_session(room)
        session = self.keyring.outbound_group_sessions[room]
        key = {"room_id": room, "session_id": session.id, "session_key": session.session_key}
        await self._send_to_devices(reached, "m.room_key", {"algorithm": MEGOLM, **key})
        session.mark_as_shared()
        self._audience = reached

    async def _repair(self, user: str, curve25519: str) -> None:
        """Open a new channel, which the other device then uses in place of the broken one."""
        try:
            for keys in (await fetch_identity(self.server, user)).devices:
                opened = self._channels_opened.get(keys)
                is_due = opened is None or time.monotonic() - opened > REPAIR_SECONDS
                if keys.curve25519 == curve25519 and is_due:
                    await self._send_to_devices(await self._open_channels([keys]), "m.dummy", {})
        except Unavailable as error:
            self.server.log.info("Could not mend the channel to a device: %s", error.cause)

    async def _open_channels(self, devices: Collection[DeviceKeys]) -> list[DeviceKeys]:
        if not devices:
            return []
        wanted: Json = {}
        for keys in devices:
            wanted.setdefault(keys.user, {})[keys.id] = "signed_curve25519"
        answer = await self.server.call("POST", "/keys/claim", {"one_time_keys": wanted})
        opened = []
        for keys in devices:
            claimed = object_at(answer, "one_time_keys", keys.user, keys.id)
            key = object_at(claimed, next(iter(claimed), ""))
            if not is_signed(key, keys.user, keys.id, keys.ed25519):
                continue
            try:
                self.keyring.create_session(text_at(key, "key"), keys.curve25519)
            except ValueError:
                continue
            self._channels_opened[keys] = time.monotonic()
            opened.append(keys)
        return opened

    async def _send_to_devices(
        self, devices: Collection[DeviceKeys], kind: str, content: Json
    ) -> None:
        messages: Json = {}
        for keys in devices:
            channel = self.keyring.session_store.get(keys.curve25519)
            recipient = OlmDevice(
                keys.user, keys.id, {"ed25519": keys.ed25519, "curve25519": keys.curve25519}
            )
            encrypted = self.keyring._olm_encrypt(channel, recipient, kind, content)
            messages.setdefault(keys.user, {})[keys.id] = encrypted
        where = path("sendToDevice", "m.room.encrypted", secrets.token_hex(16))
        await self.server.call("PUT", where, {"messages": messages})


@asynccontextmanager
async def open_device(
    settings: MatrixSettings, environment: Environment, owner: Prompter | None = None
) -> AsyncIterator[Device]:
    async with open_homeserver(settings, environment, owner) as server:
        with open_keyring(server.folder, server.user, server.login.device) as keyring:
            yield Device(server, keyring)
