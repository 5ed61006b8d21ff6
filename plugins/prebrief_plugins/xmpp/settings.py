"""The settings of an XMPP account."""

import re
from importlib.util import find_spec
from typing import Annotated

from pydantic import AfterValidator, Field

from prebrief.api import ConfigError
from prebrief.api.accounts import ConfigPath, Secret, Settings

_JID = re.compile(r"(?:xmpp:)?([^\s@/:<>&'\"]+@[^\s@/?<>&'\"]+)(?:[/?].*)?")


def bare_jid(typed: str) -> str:
    """The bare JID in an address as it is typed, or copied from a client as a link."""
    match = _JID.fullmatch(typed.strip().lower())
    if match is None:
        raise ValueError("write an XMPP address, such as name@example.org")
    return match[1]


Jid = Annotated[str, AfterValidator(bare_jid)]


def omemo_installed() -> bool:
    return find_spec("slixmpp_omemo") is not None


class XmppSettings(Settings):
    jid: Jid = Field(description="The account's address.")
    password: Secret = Field(description="Where its password is.")
    host: str | None = Field(default=None, description="The server, if DNS does not name it.")
    port: int | None = Field(
        default=None, ge=1, le=65535, description="Its port, if DNS does not name it."
    )
    ca_file: ConfigPath | None = Field(
        default=None, description="The certificate to trust, for a server with a private CA."
    )
    rooms: tuple[Jid, ...] = Field(default=(), description="The addresses of rooms to read.")
    omemo: bool = Field(
        default=False, description="Use end-to-end encryption. Needs the extra `omemo`."
    )

    def require_libraries(self) -> None:
        if self.omemo and not omemo_installed():
            raise ConfigError(
                f"omemo = true is set for {self.jid}, but the OMEMO libraries are not installed.",
                "Install prebrief with its extra: prebrief[omemo].",
            )
