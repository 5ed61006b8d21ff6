"""Setting an account up with the owner."""

from pathlib import Path

from prebrief.api import Unavailable
from prebrief.api.accounts import Prompter, Secret
from prebrief_plugins.sources.imap.connection import Untrusted, connect
from prebrief_plugins.sources.imap.discovery import Server, server_of
from prebrief_plugins.sources.imap.settings import USUAL_PORTS, ImapSettings, Security


async def interview(owner: Prompter) -> ImapSettings:
    address = owner.ask("Your mail address").strip()
    found = await server_of(address.rpartition("@")[2])
    if found.advice:
        owner.say(found.advice)
    # DNS can be forged, so the owner sees the server before it gets the password.
    server = _confirmed(owner, found)
    answers: dict[str, object] = {
        "host": server.host,
        "port": server.port,
        "security": server.security,
        "user": owner.ask("User name", default=address),
    }
    if found.needs_token and server.host == found.host:
        answers["token"] = Secret(command=owner.ask("Command that prints an access token"))
    else:
        answers["password"] = owner.ask_secret("Password")
    try:
        async with connect(ImapSettings.model_validate(answers), log_in=False):
            pass
    except Untrusted as fault:
        owner.say(fault.cause)
        answers["ca_file"] = Path(owner.ask("Path of the certificate of the server's CA").strip())
    except Unavailable:
        pass  # The check that follows the interview says why.
    return ImapSettings.model_validate(answers)


def _confirmed(owner: Prompter, found: Server) -> Server:
    answer = owner.ask("IMAP server", default=f"{found.host}:{found.port}").strip()
    host, _, digits = answer.rpartition(":")
    if not (host and digits.isdecimal()):
        return found if answer == found.host else Server(answer)
    port = int(digits)
    if (host, port) == (found.host, found.port):
        return found
    usual = [security for security, number in USUAL_PORTS.items() if number == port]
    chosen = usual[0] if usual else owner.choose("How is it secured?", list(USUAL_PORTS))
    security: Security = "tls" if chosen == "tls" else "starttls"
    return Server(host, port, security)
