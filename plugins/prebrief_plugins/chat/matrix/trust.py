"""The bot's own cross-signing identity, and which of the owner's devices it trusts."""

import secrets

from pydantic import Field

from prebrief.api import LoginRefused, Unavailable, printable
from prebrief.api.accounts import Prompter
from prebrief_plugins.matrix.device import Device
from prebrief_plugins.matrix.homeserver import Homeserver
from prebrief_plugins.matrix.signing import Identity, SigningKey, fetch_identity, sign_device
from prebrief_plugins.matrix.state import State, exclusively
from prebrief_plugins.matrix.values import Json, object_at, text_at
from prebrief_plugins.matrix.web import Refusal

_USAGES = ("master", "self_signing", "user_signing")


class Secrets(State):
    file_name = "identity.json"
    seeds: dict[str, str] = Field(
        default_factory=lambda: {usage: secrets.token_hex(32) for usage in _USAGES}
    )
    pinned: dict[str, str] = Field(default_factory=dict)
    """The owner's master key, as first seen or last accepted."""

    def key(self, usage: str) -> SigningKey:
        return SigningKey(bytes.fromhex(self.seeds[usage]))


class OwnerUntrusted(Unavailable):
    """No device can be told to be the owner's. The words hold nothing private."""

    def __init__(self, identity: Identity, cause: str, mend: str) -> None:
        super().__init__(cause, mend)
        self.identity = identity


class Trust:
    def __init__(self, server: Homeserver, owner: str) -> None:
        self._server = server
        self._owner = owner

    async def check(self) -> int:
        """How many of the owner's devices are trusted."""
        self._refuse_foreign(await fetch_identity(self._server, self._server.user))
        return len((await self.owner_identity()).signed)

    async def settle(self, device: Device, owner: Prompter) -> None:
        """Ask the owner about each change of identity, which is never accepted unasked."""
        bot = self._server.user
        if self._is_foreign(await device.announce()):
            owner.say(f"{bot} has an identity already, perhaps from a login in another client.")
            if owner.confirm("Replace it? Do so only if the account is the bot's.", default=False):
                await self._replace_identity(owner)
        await self.sign_self(device)
        current = (await fetch_identity(self._server, self._owner)).master_key
        if current and self._secrets().pinned.get(self._owner, current) != current:
            owner.say(f"The identity of {self._owner} has changed.")
            if owner.confirm("Did you reset it yourself?", default=False):
                await self._pin(current)
        await self.owner_identity()

    async def sign_self(self, device: Device) -> None:
        identity = await device.announce()
        self._refuse_foreign(identity)
        if not identity.self_signing_key:
            await self._publish_identity({})
        if device.keys not in identity.signed:
            key = self._secrets().key("self_signing")
            await sign_device(self._server, identity.devices[device.keys], key)

    async def owner_identity(self) -> Identity:
        """The owner's keys as they are now, if they descend from the pinned one."""
        identity = await fetch_identity(self._server, self._owner)
        if not identity.master_key:
            raise OwnerUntrusted(
                identity,
                f"{self._owner} has no cross-signing identity, so I cannot tell which devices "
                "are yours, and I send no briefs.",
                "Check that id, and set up recovery in your client (in Element: Settings, "
                "Encryption). I then go on by myself.",
            )
        pinned = self._secrets().pinned.get(self._owner)
        if pinned is None:
            await self._pin(identity.master_key)
        elif pinned != identity.master_key:
            raise OwnerUntrusted(
                identity,
                f"The identity of {self._owner} has been reset, so I send no briefs and take "
                "no commands.",
                f"If that was you, run: {self._server.login_command}",
            )
        if not identity.signed:
            raise OwnerUntrusted(
                identity,
                f"{self._owner} has no verified device, so I send no briefs.",
                "Verify your client with your recovery key. I then go on by myself.",
            )
        return identity

    def _secrets(self) -> Secrets:
        # Read each time, as `prebrief login` may change it while the bot runs.
        return Secrets.load(self._server.folder, self._server.user)

    async def _pin(self, master_key: str) -> None:
        async with exclusively(self._server.folder):
            kept = self._secrets()
            kept.pinned[self._owner] = master_key
            kept.save(self._server.folder)

    def _is_foreign(self, identity: Identity) -> bool:
        return identity.master_key not in ("", self._secrets().key("master").public)

    def _refuse_foreign(self, identity: Identity) -> None:
        if self._is_foreign(identity):
            raise Unavailable(
                f"{self._server.user} has a cross-signing identity that prebrief does not hold, "
                "so your client would not trust the bot.",
                f"To replace it, run: {self._server.login_command}",
            )

    async def _publish_identity(self, proof: Json) -> None:
        async with exclusively(self._server.folder):
            kept = self._secrets()
            kept.save(self._server.folder)
        user, master = self._server.user, kept.key("master")
        keys = {
            f"{usage}_key": master.sign(user, kept.key(usage).describe(user, usage))
            for usage in _USAGES
        }
        await self._server.call("POST", "/keys/device_signing/upload", keys | proof)

    async def _replace_identity(self, owner: Prompter) -> None:
        try:
            await self._publish_identity({})
            return
        except Refusal as refusal:
            if refusal.status != 401:
                raise
            challenge = refusal.answer
        stages = object_at(challenge, "params").values()
        if link := next(filter(None, (text_at(stage, "url") for stage in stages)), ""):
            owner.ask(f"Allow it at {printable(link)} and then press Enter", default="")
            proof = {}
        else:
            proof = await self._server.password_proof()
        try:
            await self._publish_identity({"auth": proof | {"session": challenge.get("session")}})
        except Refusal as refusal:
            raise LoginRefused(
                f"The server did not let the identity be replaced ({refusal.reason}).",
                f"Check the password or the approval, and run again: {self._server.login_command}",
            ) from None
