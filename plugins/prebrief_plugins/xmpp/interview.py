"""The questions that `prebrief init` asks about any XMPP account."""

from pathlib import Path

from prebrief.api import LoginRefused, Unavailable
from prebrief.api.accounts import Prompter
from prebrief_plugins.xmpp.connection import STARTTLS_PORT, BadCertificate, connect
from prebrief_plugins.xmpp.settings import XmppSettings, bare_jid


def ask_jid(owner: Prompter, question: str) -> str:
    while True:
        try:
            return bare_jid(owner.ask(question))
        except ValueError as error:
            owner.say(f"Please {error}.")


async def ask_login(owner: Prompter, jid: str) -> XmppSettings:
    """Ask for the password, and about the server only what a first try shows to be needed."""
    settings = XmppSettings(jid=jid, password=owner.ask_secret(f"Password of {jid}"))
    while True:
        try:
            async with connect(settings):
                return settings
        except LoginRefused:
            return settings  # The server is found. Checking the account reports the password.
        except BadCertificate as error:
            if settings.ca_file:
                raise
            owner.say(error.cause)
            settings = settings.model_copy(update={"ca_file": _ask_ca_file(owner)})
        except Unavailable as error:
            if settings.host:
                raise
            owner.say(error.cause)
            settings = settings.model_copy(update=_ask_server(owner, jid))


def _ask_server(owner: Prompter, jid: str) -> dict[str, object]:
    domain = jid.partition("@")[2]
    host = owner.ask("Host name of the server", default=domain).strip() or domain
    while True:
        port = owner.ask("Its port", default=str(STARTTLS_PORT)).strip()
        if port.isdecimal() and 0 < int(port) <= 65535:
            return {"host": host, "port": int(port)}
        owner.say("Please write a number from 1 to 65535.")


def _ask_ca_file(owner: Prompter) -> Path:
    return Path(owner.ask("File with the certificate of its CA").strip()).expanduser().absolute()
