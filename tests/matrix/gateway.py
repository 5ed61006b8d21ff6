"""A stand-in in front of Synapse, for what Synapse alone cannot be made to do on cue.

It plays an OAuth service with the device grant (RFC 8628), limits rates and delays room keys.
"""

import secrets
from contextlib import asynccontextmanager

import aiohttp
from aiohttp import web

from prebrief.api.accounts import tls_context
from tests.matrix.worlds import password_proof
from tests.servers.loopback import free_port

DEVICE_SCOPE = "urn:matrix:client:device:"
SIGNING_KEYS = "/keys/device_signing/upload"


def error(status, **body):
    return web.json_response(body, status=status)


class Gateway:
    def __init__(self, server, session):
        self.port = free_port()
        self.url = f"http://127.0.0.1:{self.port}"
        self.requests = []
        self.errors = {}
        """For a part of a path, the errors to answer its next requests with."""
        self.delays_keys = False
        self.browser_user = None
        """Who approves a device grant. With one, passwords are refused; None declines."""
        self._server = server
        self._session = session
        self._delayed = []
        self._device = None
        self._polls = 0
        self._access = {}
        self._refresh = {}

    def expire_tokens(self):
        self._access.clear()

    def end_sessions(self):
        self._access.clear()
        self._refresh.clear()

    async def handle(self, request):
        self.requests.append((request.method, request.path))
        for part, errors in self.errors.items():
            if part in request.path and errors:
                return errors.pop(0)
        if self.browser_user and request.path.endswith("/login"):
            return error(404, errcode="M_UNRECOGNIZED")
        if self.browser_user and request.path.endswith(SIGNING_KEYS):
            return await self._replace_identity(request)
        own = {
            "/_matrix/client/v1/auth_metadata": self._metadata,
            "/oauth/register": self._register,
            "/oauth/device": self._offer,
            "/oauth/token": self._token,
        }
        return await own.get(request.path, self._forward)(request)

    async def _metadata(self, request):
        return web.json_response(
            {
                "registration_endpoint": f"{self.url}/oauth/register",
                "device_authorization_endpoint": f"{self.url}/oauth/device",
                "token_endpoint": f"{self.url}/oauth/token",
            }
        )

    async def _register(self, request):
        assert (await request.json())["client_uri"].startswith("https://")
        return web.json_response({"client_id": "client"}, status=201)

    async def _offer(self, request):
        api, device = (await request.post())["scope"].split()
        assert api == "urn:matrix:client:api:*"
        self._device, self._polls = device.removeprefix(DEVICE_SCOPE), 0
        codes = {"device_code": "code", "user_code": "WXYZ-1234", "expires_in": 60, "interval": 0}
        return web.json_response({"verification_uri": f"{self.url}/link", **codes})

    async def _token(self, request):
        form = await request.post()
        if form["grant_type"] == "refresh_token":
            token = self._refresh.pop(form["refresh_token"], None)
            return self._issue(token) if token else error(400, error="invalid_grant")
        self._polls += 1
        if self._polls == 1:
            return error(400, error="authorization_pending")
        if self.browser_user is None:
            return error(400, error="access_denied")
        login = {**password_proof(self.browser_user), "device_id": self._device}
        answer = self._server.request("POST", "/_matrix/client/v3/login", login)
        return self._issue(answer["access_token"])

    async def _replace_identity(self, request):
        keys = await request.json()
        if "auth" not in keys:
            return error(401, session="reset", params={"m.oauth": {"url": f"{self.url}/reset"}})
        approved = {**keys, "auth": password_proof(self.browser_user)}
        return web.json_response(self.browser_user.call("POST", SIGNING_KEYS, approved))

    def _issue(self, token):
        access, refresh = f"oauth_{secrets.token_hex()}", secrets.token_hex()
        self._access[access] = self._refresh[refresh] = token
        return web.json_response({"access_token": access, "refresh_token": refresh})

    async def _forward(self, request):
        token = request.headers.get("Authorization", "").removeprefix("Bearer ")
        async with self._session.request(
            request.method,
            self._server.url + request.raw_path,
            data=await request.read(),
            headers={"Authorization": f"Bearer {self._access.get(token, token)}"} if token else {},
        ) as response:
            answer = await response.json()
        if request.path.endswith("/sync") and response.ok:
            self._delayed += answer.pop("to_device", {}).get("events", [])
            if not self.delays_keys:
                answer["to_device"], self._delayed = {"events": self._delayed}, []
        return web.json_response(answer, status=response.status)


@asynccontextmanager
async def open_gateway(server):
    connector = aiohttp.TCPConnector(ssl=tls_context(server.ca_file))
    async with aiohttp.ClientSession(connector=connector) as session:
        gateway = Gateway(server, session)
        runner = web.ServerRunner(web.Server(gateway.handle, handler_cancellation=True))
        await runner.setup()
        try:
            await web.TCPSite(runner, "127.0.0.1", gateway.port).start()
            yield gateway
        finally:
            await runner.cleanup()
