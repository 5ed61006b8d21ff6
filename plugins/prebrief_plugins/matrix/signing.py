"""Cross-signing: a master key signs a self-signing key, which signs each of a user's devices."""

from dataclasses import dataclass

import vodozemac
from Crypto.Signature import eddsa
from nio import Api
from unpaddedbase64 import encode_base64

from prebrief.api import Unavailable
from prebrief_plugins.matrix.homeserver import Homeserver
from prebrief_plugins.matrix.settings import server_name
from prebrief_plugins.matrix.values import Json, object_at, text_at


def _signed_part(value: Json) -> Json:
    return {name: part for name, part in value.items() if name not in ("signatures", "unsigned")}


def is_signed(value: Json, user: str, key_id: str, public_key: str) -> bool:
    try:
        signature = text_at(value, "signatures", user, f"ed25519:{key_id}")
        vodozemac.Ed25519PublicKey.from_base64(public_key).verify_signature(
            Api.to_canonical_json(_signed_part(value)).encode(),
            vodozemac.Ed25519Signature.from_base64(signature),
        )
    except ValueError:
        return False
    return True


class SigningKey:
    def __init__(self, seed: bytes) -> None:
        self._key = eddsa.import_private_key(seed)
        self.public: str = encode_base64(self._key.public_key().export_key(format="raw"))

    def describe(self, user: str, usage: str) -> Json:
        return {"user_id": user, "usage": [usage], "keys": {f"ed25519:{self.public}": self.public}}

    def sign(self, user: str, value: Json) -> Json:
        part = _signed_part(value)
        signature = eddsa.new(self._key, "rfc8032").sign(Api.to_canonical_json(part).encode())
        return part | {"signatures": {user: {f"ed25519:{self.public}": encode_base64(signature)}}}


@dataclass(frozen=True, slots=True)
class DeviceKeys:
    user: str
    id: str
    ed25519: str
    curve25519: str


@dataclass(frozen=True, slots=True)
class Identity:
    """What a user has published, with the signatures checked."""

    master_key: str
    """Empty if they have not set up cross-signing."""
    self_signing_key: str
    devices: dict[DeviceKeys, Json]
    signed: frozenset[DeviceKeys]

    @classmethod
    def published_in(cls, answer: Json, user: str) -> Identity:
        master = _public_key(object_at(answer, "master_keys", user))
        described = object_at(answer, "self_signing_keys", user)
        signer = _public_key(described) if is_signed(described, user, master, master) else ""
        devices = {}
        for name, device in object_at(answer, "device_keys", user).items():
            keys = DeviceKeys(
                user,
                name,
                text_at(device, "keys", f"ed25519:{name}"),
                text_at(device, "keys", f"curve25519:{name}"),
            )
            if is_signed(device, user, name, keys.ed25519):
                devices[keys] = device
        signed = (keys for keys in devices if is_signed(devices[keys], user, signer, signer))
        return cls(master, signer, devices, frozenset(signed))

    def has_signed(self, device_id: str) -> bool:
        return any(keys.id == device_id for keys in self.signed)


def _public_key(described: Json) -> str:
    keys = object_at(described, "keys")
    return text_at(keys, next(iter(keys), ""))


async def fetch_identity(server: Homeserver, user: str) -> Identity:
    answer = await server.call("POST", "/keys/query", {"device_keys": {user: []}})
    if server_name(user) in object_at(answer, "failures"):
        raise Unavailable(
            f"The server of {user} cannot be reached.", "Check that id, and the server."
        )
    return Identity.published_in(answer, user)


async def sign_device(server: Homeserver, device: Json, key: SigningKey) -> None:
    body = {server.user: {device["device_id"]: key.sign(server.user, device)}}
    answer = await server.call("POST", "/keys/signatures/upload", body)
    if answer.get("failures"):
        raise Unavailable(
            f"{server.url} did not accept the signature of this device.",
            f"Run: {server.login_command}",
        )
