"""A real Prosody on loopback, with TLS, archives and a room service."""

from contextlib import contextmanager

from tests.servers.loopback import PASSWORD, ServerProcess, free_port, server_folder

DOMAIN = "localhost"
ROOMS = "rooms.localhost"

CONFIG = """
run_as_root = true
data_path = "{folder}/data"
certificates = "{folder}/data"
log = {{ info = "*console" }}
interfaces = {{ "127.0.0.1" }}
c2s_ports = {{ {port} }}
c2s_direct_tls_ports = {{ {direct_tls_port} }}
ssl = {{ key = "{folder}/key.pem", certificate = "{folder}/cert.pem" }}
c2s_direct_tls_ssl = {{ key = "{folder}/key.pem", certificate = "{folder}/cert.pem" }}
network_settings = {{ nagle = false }}
authentication = "internal_plain"
modules_disabled = {{ "s2s", "s2s_auth_certs" }}
modules_enabled = {{
    "roster", "saslauth", "tls", "disco", "ping", "carbons", "pep", "private", "blocklist",
    {modules}
}}
{settings}

VirtualHost "{domain}"

Component "{rooms}" "muc"
modules_enabled = {{ "muc_mam" }}
muc_room_locking = false
muc_room_default_persistent = true
"""


class Prosody(ServerProcess):
    """`port` takes STARTTLS. `stop`, `start` and `restart` keep the accounts and archives."""

    host = "127.0.0.1"

    def __init__(self, folder, modules, settings):
        config = folder / "prosody.cfg.lua"
        super().__init__(["prosody", "-F", "--config", config], folder, free_port())
        self.direct_tls_port = free_port()
        self.ca_file = folder / "ca.pem"
        self.data = folder / "data" / DOMAIN
        (self.data / "accounts").mkdir(parents=True)
        config.write_text(
            CONFIG.format(
                folder=folder,
                port=self.port,
                direct_tls_port=self.direct_tls_port,
                modules=", ".join(f'"{name}"' for name in modules),
                settings=settings,
                domain=DOMAIN,
                rooms=ROOMS,
            )
        )

    def register(self, name, password=PASSWORD):
        """Make an account, whose name is letters and digits, and return its JID."""
        account = self.data / "accounts" / f"{name}.dat"
        account.write_text(f'return {{ ["password"] = "{password}"; }};')
        return f"{name}@{DOMAIN}"


@contextmanager
def prosody(*users, modules=("mam", "bookmarks"), settings=""):
    """A running server. Each of `users` is `NAME@localhost`, with `loopback.PASSWORD`."""
    with server_folder() as folder, Prosody(folder, modules, settings) as server:
        for name in users:
            server.register(name)
        yield server
