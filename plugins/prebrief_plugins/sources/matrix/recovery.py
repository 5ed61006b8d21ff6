"""What a recovery key opens: the account's secret storage, and through it the key backup."""

import hmac
from contextlib import suppress
from functools import reduce
from operator import xor

import vodozemac
from Crypto.Cipher import AES
from Crypto.Hash import SHA256
from Crypto.Protocol.KDF import HKDF
from nio.crypto import InboundGroupSession
from unpaddedbase64 import decode_base64

from prebrief.api import UsageError
from prebrief_plugins.matrix.homeserver import Homeserver, path
from prebrief_plugins.matrix.timeline import CATCH_UP_SECONDS
from prebrief_plugins.matrix.values import Json, object_at, text_at
from prebrief_plugins.matrix.web import parse_object

_BASE58 = "123456789ABCDEFGHJKLMNPQRSTUVWXYZabcdefghijkmnopqrstuvwxyz"
_KEY_CHARACTERS = 48
_KEY_PREFIX = b"\x8b\x01"


def parse_recovery_key(typed: str) -> bytes:
    digits = [_BASE58.find(character) for character in "".join(typed.split())]
    if len(digits) == _KEY_CHARACTERS and -1 not in digits:
        data = reduce(lambda number, digit: number * 58 + digit, digits).to_bytes(36).lstrip(b"\0")
        if data.startswith(_KEY_PREFIX) and reduce(xor, data) == 0:
            return data[2:-1]
    raise UsageError(
        "That is not a recovery key, or it has a typing error.",
        "The key is twelve groups of four characters, and starts with Es.",
    )


async def read_secret(server: Homeserver, recovery_key: bytes, name: str) -> bytes | None:
    """None if the account's secret storage does not hold it."""

    async def account_data(kind: str) -> Json:
        return await server.get(path("user", server.user, "account_data", kind))

    key_id = text_at(await account_data("m.secret_storage.default_key"), "key")
    sealed = object_at(await account_data(name), "encrypted", key_id)
    if not sealed:
        return None
    cipher_key, mac_key = HKDF(recovery_key, 32, bytes(32), SHA256, 2, name.encode())
    iv, ciphertext, mac = (decode_base64(sealed[part]) for part in ("iv", "ciphertext", "mac"))
    if not hmac.compare_digest(hmac.digest(mac_key, ciphertext, "sha256"), mac):
        raise UsageError(
            f"That is not the present recovery key of {server.user}.", "Is there a newer one?"
        )
    cipher = AES.new(cipher_key, AES.MODE_CTR, nonce=b"", initial_value=iv)
    return decode_base64(cipher.decrypt(ciphertext).decode())


async def backed_up_keys(server: Homeserver, recovery_key: bytes) -> list[InboundGroupSession]:
    secret = await read_secret(server, recovery_key, "m.megolm_backup.v1")
    backup = await server.get("/room_keys/version")
    if secret is None or not backup:
        return []
    opener = vodozemac.PkDecryption.from_key(vodozemac.Curve25519SecretKey.from_bytes(secret))
    if opener.public_key.to_base64() != text_at(backup, "auth_data", "public_key"):
        return []
    answer = await server.call(
        "GET", "/room_keys/keys", params={"version": backup["version"]}, seconds=CATCH_UP_SECONDS
    )
    keys = []
    for room, backed_up in object_at(answer, "rooms").items():
        for sealed in object_at(backed_up, "sessions").values():
            with suppress(ValueError):  # One broken key does not cost the rest.
                keys.append(_open_key(opener, room, object_at(sealed, "session_data")))
    return keys


def _open_key(opener: vodozemac.PkDecryption, room: str, sealed: Json) -> InboundGroupSession:
    parts = (text_at(sealed, part) for part in ("ciphertext", "mac", "ephemeral"))
    key = parse_object(opener.decrypt(vodozemac.Message.from_base64(*parts)))
    return InboundGroupSession.import_session(
        text_at(key, "session_key"),
        text_at(key, "sender_claimed_keys", "ed25519"),
        text_at(key, "sender_key"),
        room,
    )
