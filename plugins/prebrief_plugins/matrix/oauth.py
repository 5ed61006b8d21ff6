"""The OAuth device grant (RFC 8628), for servers that take no password."""

import asyncio

from pydantic import BaseModel

from prebrief.api import ConfigError, LoginRefused, printable
from prebrief.api.accounts import Prompter
from prebrief_plugins.matrix.settings import server_name
from prebrief_plugins.matrix.values import Json, text_at
from prebrief_plugins.matrix.web import Refusal, Web

_DEVICE_GRANT = "urn:ietf:params:oauth:grant-type:device_code"


class Grant(BaseModel):
    """What it takes to get the next access token."""

    client_id: str
    token_endpoint: str
    refresh_token: str = ""


async def authorise(
    web: Web, homeserver: str, user: str, device: str, owner: Prompter
) -> tuple[str, Grant]:
    """Have the owner approve this device in a browser. Returns an access token and its grant."""
    service = await _find_service(web, homeserver)
    client = {
        "client_name": "prebrief",
        # Required, and shown on the consent page. A self-hosted program has no site of its own.
        "client_uri": f"https://{server_name(user)}/",
        "application_type": "native",
        "token_endpoint_auth_method": "none",
        "grant_types": [_DEVICE_GRANT, "refresh_token"],
        "response_types": [],
    }
    registered = await web.request("POST", service["registration_endpoint"], json=client)
    grant = Grant(client_id=registered["client_id"], token_endpoint=service["token_endpoint"])
    scope = f"urn:matrix:client:api:* urn:matrix:client:device:{device}"
    offer = await web.request(
        "POST",
        service["device_authorization_endpoint"],
        data={"client_id": grant.client_id, "scope": scope},
    )
    link = offer.get("verification_uri_complete") or offer["verification_uri"]
    owner.say(printable(f"Open {link}, sign in as {user} and give the code {offer['user_code']}."))
    return await _await_approval(web, grant, offer)


async def refresh(web: Web, grant: Grant) -> tuple[str, Grant]:
    return await _exchange(web, grant, "refresh_token", refresh_token=grant.refresh_token)


async def _find_service(web: Web, homeserver: str) -> Json:
    try:
        service = await web.request("GET", f"{homeserver}/_matrix/client/v1/auth_metadata")
    except Refusal as refusal:
        if not refusal.is_final:
            raise
        service = {}
    if not {"registration_endpoint", "device_authorization_endpoint"} <= service.keys():
        cause = f"{homeserver} offers no login through a browser."
        raise ConfigError(cause, "Set password in the config.")
    return service


async def _await_approval(web: Web, grant: Grant, offer: Json) -> tuple[str, Grant]:
    interval = offer.get("interval", 5)
    waited = 0
    while waited < offer["expires_in"]:
        await asyncio.sleep(interval)
        waited += interval
        try:
            return await _exchange(web, grant, _DEVICE_GRANT, device_code=offer["device_code"])
        except Refusal as refusal:
            if refusal.code in ("access_denied", "expired_token"):
                break
            if refusal.code == "slow_down":
                interval += 5
            elif refusal.code != "authorization_pending":
                raise
    raise LoginRefused("The login was turned down, or not approved in time.", "Try it again.")


async def _exchange(web: Web, grant: Grant, kind: str, **proof: str) -> tuple[str, Grant]:
    form = {"grant_type": kind, "client_id": grant.client_id, **proof}
    answer = await web.request("POST", grant.token_endpoint, data=form)
    refresh_token = text_at(answer, "refresh_token") or grant.refresh_token
    return answer["access_token"], grant.model_copy(update={"refresh_token": refresh_token})
