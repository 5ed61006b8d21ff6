"""Making the listener one of the owner's verified devices, so that people share keys with it."""

import asyncio

from prebrief.api import UsageError
from prebrief.api.accounts import Prompter
from prebrief_plugins.matrix.device import Device
from prebrief_plugins.matrix.homeserver import Homeserver
from prebrief_plugins.matrix.signing import Identity, SigningKey, sign_device
from prebrief_plugins.sources.matrix.recovery import backed_up_keys, parse_recovery_key, read_secret

ATTEMPTS = 3
KEYS_A_COMMIT = 200


def shortcoming(server: Homeserver, identity: Identity) -> str:
    """Why the listener may be refused keys, and the mend. Empty if it is verified."""
    if identity.has_signed(server.login.device):
        return ""
    effect = "so the Matrix listener may not be able to read encrypted chats"
    if not identity.master_key:
        return (
            f"{server.user} has no cross-signing identity, {effect}. Set up recovery in your "
            f"client (in Element: Settings, Encryption), then run: {server.login_command}"
        )
    # Naming the identity makes this a new notice after each reset.
    return (
        f"Your identity ({identity.master_key[:6]}) has not signed the device "
        f"{server.login.device}, {effect}. With your recovery key at hand, "
        f"run: {server.login_command}"
    )


async def verify(device: Device, owner: Prompter) -> None:
    server = device.server
    identity = await device.announce()
    lacking = shortcoming(server, identity)
    if not identity.master_key:
        owner.say(lacking)
        return
    if not lacking and not owner.confirm(
        "The listener is verified. Fetch keys from your key backup again?", default=False
    ):
        return
    recovered = await _ask_for_keys(server, identity, owner)
    if recovered is None:
        owner.say(lacking or "Nothing has changed.")
        return
    recovery_key, signing_key = recovered
    if lacking:
        await sign_device(server, identity.devices[device.keys], signing_key)
    keys = await backed_up_keys(server, recovery_key)
    for start in range(0, len(keys), KEYS_A_COMMIT):
        device.keyring.add_room_keys(keys[start : start + KEYS_A_COMMIT])
        await asyncio.sleep(0.05)  # A listener that is running needs the file too.
    owner.say(f"The listener is verified. Keys to earlier messages from your backup: {len(keys)}.")


async def _ask_for_keys(
    server: Homeserver, identity: Identity, owner: Prompter
) -> tuple[bytes, SigningKey] | None:
    for _ in range(ATTEMPTS):
        typed = owner.ask_hidden("Your Matrix recovery key (used once, not stored; empty to skip)")
        if not typed.strip():
            return None
        try:
            recovery_key = parse_recovery_key(typed)
            seed = await read_secret(server, recovery_key, "m.cross_signing.self_signing")
        except UsageError as error:
            owner.say(str(error))
            continue
        if seed is None or SigningKey(seed).public != identity.self_signing_key:
            raise UsageError(
                f"The recovery storage of {server.user} lacks its present identity.",
                "Set up recovery again in your client (in Element: Settings, Encryption), "
                f"then run: {server.login_command}",
            )
        return recovery_key, SigningKey(seed)
    raise UsageError(
        "The listener was not verified.", f"Find your recovery key and run: {server.login_command}"
    )
