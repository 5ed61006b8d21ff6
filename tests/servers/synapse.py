"""A real Synapse, as installed by `scripts/install-matrix-servers`.

Its name is `localhost:PORT`, so discovery from a Matrix id reaches this server and no other.
"""

import hmac
import json
import secrets
import ssl
import urllib.error
import urllib.request
from base64 import b64encode
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path

from tests.servers.loopback import PASSWORD, ServerProcess, free_port, server_folder

INSTALLED = Path(__file__).resolve().parents[2] / ".cache"
_SHARED_SECRET = "test-only"
_UNLIMITED = {"per_second": 1000, "burst_count": 1000}


def installed(path):
    if not (INSTALLED / path).exists():
        raise RuntimeError(f"{INSTALLED / path} is missing. Run scripts/install-matrix-servers.")
    return INSTALLED / path


@dataclass
class User:
    """A login with no encryption, for setting scenes and looking at what the server holds."""

    server: Synapse
    id: str
    token: str

    def call(self, method, path, body=None):
        return self.server.request(method, f"/_matrix/client/v3{path}", body, self.token)

    def create_room(self, **options):
        return self.call("POST", "/createRoom", options)["room_id"]

    def join(self, room):
        self.call("POST", f"/join/{room}", {})

    def say(self, room, text, **content):
        content = {"msgtype": "m.text", "body": text, **content}
        path = f"/rooms/{room}/send/m.room.message/{secrets.token_hex(8)}"
        return self.call("PUT", path, content)["event_id"]

    def redact(self, room, event):
        self.call("PUT", f"/rooms/{room}/redact/{event}/{secrets.token_hex(8)}", {})


class Synapse(ServerProcess):
    def __init__(self, folder):
        python = installed("synapse/bin/python")
        super().__init__(
            [python, "-m", "synapse.app.homeserver", "-c", "hs.yaml"], folder, free_port()
        )
        self.name = f"localhost:{self.port}"
        self.url = f"https://{self.name}"
        self.ca_file = folder / "ca.pem"
        self._tls = ssl.create_default_context(cafile=self.ca_file)
        seed = b64encode(secrets.token_bytes(32)).decode().rstrip("=")
        (folder / "signing.key").write_text(f"ed25519 a_test {seed}\n")
        (folder / "hs.yaml").write_text(json.dumps(self._config()))

    def _config(self):
        listener = {"port": self.port, "bind_addresses": ["127.0.0.1"], "type": "http", "tls": True}
        return {
            "server_name": self.name,
            "public_baseurl": self.url,
            "listeners": [{**listener, "resources": [{"names": ["client"]}]}],
            "tls_certificate_path": "cert.pem",
            "tls_private_key_path": "key.pem",
            "signing_key_path": "signing.key",
            "media_store_path": "media",
            "database": {"name": "sqlite3", "args": {"database": "hs.db"}},
            "report_stats": False,
            "trusted_key_servers": [],
            "federation_domain_whitelist": [],
            "registration_shared_secret": _SHARED_SECRET,
            "macaroon_secret_key": _SHARED_SECRET,
            "bcrypt_rounds": 4,
            "caches": {"sync_response_cache_duration": 0},
            "rc_message": _UNLIMITED,
            "rc_registration": _UNLIMITED,
            "rc_room_creation": _UNLIMITED,
            "rc_presence": {"per_user": _UNLIMITED},
            "rc_login": dict.fromkeys(["address", "account", "failed_attempts"], _UNLIMITED),
            "rc_joins": {"local": _UNLIMITED},
            "rc_joins_per_room": _UNLIMITED,
            "rc_invites": dict.fromkeys(["per_room", "per_user", "per_issuer"], _UNLIMITED),
        }

    def request(self, method, path, body=None, token=None):
        request = urllib.request.Request(
            self.url + path,
            method=method,
            data=None if body is None else json.dumps(body).encode(),
            headers={"Authorization": f"Bearer {token}"} if token else {},
        )
        opener = urllib.request.build_opener(
            urllib.request.ProxyHandler({}), urllib.request.HTTPSHandler(context=self._tls)
        )
        try:
            with opener.open(request, timeout=60) as answer:
                return json.load(answer)
        except urllib.error.HTTPError as error:
            raise RuntimeError(f"{method} {path}: {error.code} {error.read().decode()}") from None

    def register(self, name):
        """A new user whose id starts with `name`, and whose password is `PASSWORD`."""
        path = "/_synapse/admin/v1/register"
        name = f"{name}-{secrets.token_hex(3)}"
        nonce = self.request("GET", path)["nonce"]
        signed = "\0".join([nonce, name, PASSWORD, "notadmin"]).encode()
        mac = hmac.new(_SHARED_SECRET.encode(), signed, "sha1").hexdigest()
        body = {"nonce": nonce, "username": name, "password": PASSWORD, "admin": False, "mac": mac}
        answer = self.request("POST", path, body)
        return User(self, answer["user_id"], answer["access_token"])


@contextmanager
def synapse():
    with server_folder() as folder, Synapse(folder) as server:
        yield server
