"""Finding a Matrix id's server, and asking the owner for the least that is needed."""

from collections.abc import Callable
from pathlib import Path

from prebrief.api import Unavailable
from prebrief.api.accounts import Prompter
from prebrief_plugins.matrix.settings import MatrixSettings, base_url, server_name, user_id
from prebrief_plugins.matrix.values import objects_at, text_at
from prebrief_plugins.matrix.web import Refusal, Untrusted, Web, open_web


async def find_homeserver(web: Web, user: str) -> str:
    site = f"https://{server_name(user)}"
    try:
        answer = await web.request("GET", f"{site}/.well-known/matrix/client", allow_redirects=True)
        return base_url(text_at(answer, "m.homeserver", "base_url"))
    except Refusal as refusal:
        if refusal.status >= 500:
            raise
    except ValueError:
        cause = f"{site} names no secure address for its Matrix server."
        raise Unavailable(cause, "Set homeserver in the config.") from None
    # Before a password goes to the site itself, it must show that it is a Matrix server.
    await web.request("GET", f"{site}/_matrix/client/versions")
    return site


def ask_valid(owner: Prompter, question: str, clean: Callable[[str], str]) -> str:
    while True:
        try:
            return clean(owner.ask(question))
        except ValueError as error:
            owner.say(f"That will not do: {error}.")


async def ask_for_account(owner: Prompter, question: str) -> MatrixSettings:
    user = ask_valid(owner, question, user_id)
    homeserver = ca_file = None
    while True:
        try:
            async with open_web(ca_file) as web:
                homeserver = homeserver or await find_homeserver(web, user)
                takes_password = await _takes_password(web, homeserver)
            break
        except Unavailable as error:
            if isinstance(error, Untrusted) and ca_file is None:
                owner.say(error.cause)
                ca_file = _absolute(owner.ask("The file with its CA's certificate"))
            elif homeserver is None:
                owner.say(error.cause)
                homeserver = ask_valid(owner, "The address of the Matrix server", base_url)
            else:
                raise
    password = owner.ask_secret(f"The password of {user}") if takes_password else None
    return MatrixSettings(user=user, password=password, homeserver=homeserver, ca_file=ca_file)


def _absolute(path: str) -> Path:
    return Path(path.strip()).expanduser().absolute()


async def _takes_password(web: Web, homeserver: str) -> bool:
    await web.request("GET", f"{homeserver}/_matrix/client/versions")
    try:
        answer = await web.request("GET", f"{homeserver}/_matrix/client/v3/login")
    except Refusal as refusal:
        if refusal.is_final:
            return False
        raise
    return any(flow.get("type") == "m.login.password" for flow in objects_at(answer, "flows"))
