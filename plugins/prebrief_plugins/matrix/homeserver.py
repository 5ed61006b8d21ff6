"""Requests in an account's name. A token that has expired or been revoked is replaced."""

import secrets
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from typing import Any
from urllib.parse import quote

from pydantic import Field

from prebrief.api import LoginRefused
from prebrief.api.accounts import Environment, Prompter
from prebrief_plugins.matrix import oauth
from prebrief_plugins.matrix.discovery import find_homeserver
from prebrief_plugins.matrix.settings import MatrixSettings
from prebrief_plugins.matrix.state import State, exclusively
from prebrief_plugins.matrix.values import Json, text_at
from prebrief_plugins.matrix.web import Refusal, Web, open_web


class Login(State):
    file_name = "login.json"
    device: str = Field(default_factory=lambda: f"PREBRIEF{secrets.token_hex(4).upper()}")
    """Kept across logins, so that its keys and the ids of sent messages stay good."""
    token: str = ""
    grant: oauth.Grant | None = None


def path(*parts: str) -> str:
    return "".join("/" + quote(part, safe="") for part in parts)


class Homeserver:
    def __init__(
        self, web: Web, url: str, settings: MatrixSettings, environment: Environment
    ) -> None:
        self.user = settings.user
        self.password = settings.password
        self.url = url
        self.folder = environment.folder
        self.log = environment.log
        self.login_command = f"prebrief login {environment.name}"
        self.login = Login.load(self.folder, self.user)
        self._web = web

    async def call(self, method: str, where: str, body: Json | None = None, **options: Any) -> Json:
        if not self.login.token:
            await self._renew("")
        token = self.login.token
        try:
            return await self._request(token, method, where, json=body, **options)
        except Refusal as refusal:
            if refusal.code != "M_UNKNOWN_TOKEN":
                raise
        await self._renew(token)
        return await self._request(self.login.token, method, where, json=body, **options)

    async def get(self, where: str, **options: Any) -> Json:
        """What is there, or nothing if it is missing or not ours to see."""
        try:
            return await self.call("GET", where, **options)
        except Refusal as refusal:
            if refusal.is_final:
                return {}
            raise

    async def log_in(self, owner: Prompter | None) -> None:
        """Make sure of a token that works. Only with the owner at hand can a browser be used."""
        try:
            await self.call("GET", "/account/whoami")
        except LoginRefused:
            if owner is None or self.password is not None:
                raise
            token, grant = await oauth.authorise(
                self._web, self.url, self.user, self.login.device, owner
            )
            await self._check_account(token)
            async with exclusively(self.folder):
                self._keep(token, grant)

    async def become_new_device(self) -> None:
        async with exclusively(self.folder):
            self.login = Login(user=self.user)
            self._keep("", None)

    async def password_proof(self) -> Json:
        if self.password is None:
            raise LoginRefused(f"{self.user} is not logged in.", f"Run: {self.login_command}")
        return {
            "type": "m.login.password",
            "identifier": {"type": "m.id.user", "user": self.user},
            "password": await self.password.reveal(),
        }

    async def _request(self, token: str, method: str, where: str, **options: Any) -> Json:
        headers = {"Authorization": f"Bearer {token}"} if token else {}
        url = f"{self.url}/_matrix/client/v3{where}"
        return await self._web.request(method, url, headers=headers, **options)

    async def _renew(self, stale: str) -> None:
        # A refresh token works once, so whoever comes second takes the first one's result.
        async with exclusively(self.folder):
            self.login = Login.load(self.folder, self.user)
            if self.login.token not in ("", stale):
                return
            if self.login.grant is not None:
                try:
                    self._keep(*await oauth.refresh(self._web, self.login.grant))
                    return
                except Refusal as refusal:
                    if refusal.status not in (400, 401):
                        raise
            # The device's id is saved first, so that a crash leaves no stray device behind.
            self._keep("", None)
            self._keep(await self._log_in_by_password(), None)

    async def _log_in_by_password(self) -> str:
        device = {"device_id": self.login.device, "initial_device_display_name": "prebrief"}
        body = await self.password_proof() | device
        try:
            answer = await self._request("", "POST", "/login", json=body)
        except Refusal as refusal:
            if refusal.status not in (400, 401, 403):
                raise
            raise LoginRefused(
                f"{self.url} refused the password of {self.user} ({refusal.reason}).",
                "Check user and password in the config. If the server takes no passwords, "
                f"leave password out and run: {self.login_command}",
            ) from None
        self.log.info("Logged in as the device %s", self.login.device)
        return text_at(answer, "access_token")

    async def _check_account(self, token: str) -> None:
        approver = text_at(await self._request(token, "GET", "/account/whoami"), "user_id")
        if approver != self.user:
            raise LoginRefused(
                f"The browser was signed in as {approver}, not as {self.user}.",
                f"Use a private window, and run again: {self.login_command}",
            )

    def _keep(self, token: str, grant: oauth.Grant | None) -> None:
        self.login.token, self.login.grant = token, grant
        self.login.save(self.folder)


@asynccontextmanager
async def open_homeserver(
    settings: MatrixSettings, environment: Environment, owner: Prompter | None = None
) -> AsyncIterator[Homeserver]:
    """Log in. There is no logging out, which would delete the device and its keys."""
    environment.folder.mkdir(mode=0o700, parents=True, exist_ok=True)
    async with open_web(settings.ca_file) as web:
        url = settings.homeserver or await find_homeserver(web, settings.user)
        server = Homeserver(web, url, settings, environment)
        await server.log_in(owner)
        yield server
