"""JSON over HTTPS, with rate limits obeyed and every failure put in the owner's words."""

import asyncio
import json
import re
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from pathlib import Path
from typing import Any
from urllib.parse import urlsplit

import aiohttp

from prebrief.api import Unavailable
from prebrief.api.accounts import tls_context
from prebrief_plugins.matrix.settings import is_secure
from prebrief_plugins.matrix.values import Json, text_at

REQUEST_SECONDS = 45
RATE_LIMIT_SECONDS = 120
"""How long one request may be held back by the server's rate limit before it counts as failed."""
_ERROR_CODE = re.compile(r"[\w.]{1,60}")


class Untrusted(Unavailable):
    """The server's certificate does not check out."""


class Refusal(Unavailable):
    """The server answered with an error. Only its code is repeated: its words may quote ours."""

    def __init__(self, host: str, status: int, answer: Json) -> None:
        code = text_at(answer, "errcode") or text_at(answer, "error")
        self.code = code if _ERROR_CODE.fullmatch(code) else ""
        self.status = status
        self.answer = answer
        self.reason = f"{status} {self.code}".strip()
        mend = "If that lasts, check that homeserver is right and that the server is well."
        super().__init__(f"{host} answered with the error {self.reason}.", mend)

    @property
    def is_final(self) -> bool:
        """The thing asked for is not there, or not ours to have."""
        return self.status in (400, 403, 404)


class Web:
    def __init__(self, session: aiohttp.ClientSession) -> None:
        self._session = session

    async def request(
        self, method: str, url: str, *, seconds: float = REQUEST_SECONDS, **options: Any
    ) -> Json:
        """Further options are aiohttp's. No redirect is taken: it could carry a password off."""
        if not is_secure(url):
            raise Unavailable(
                "The Matrix server pointed to an address without TLS.", "Tell its administrator."
            )
        host = urlsplit(url).hostname or ""
        options = {"allow_redirects": False, "timeout": aiohttp.ClientTimeout(seconds), **options}
        held_back = 0.0
        while True:
            response, answer = await self._once(method, url, host, options)
            if response.status != 429:
                break
            pause = _pause_asked(response, answer or {})
            held_back += pause
            if held_back > RATE_LIMIT_SECONDS:
                raise Unavailable(
                    f"{host} is limiting requests.", f"Try again in {pause:.0f} seconds."
                )
            await asyncio.sleep(pause)
        if response.status not in (200, 201) or answer is None or not is_secure(str(response.url)):
            raise Refusal(host, response.status, answer or {"errcode": "M_NOT_JSON"})
        return answer

    async def _once(
        self, method: str, url: str, host: str, options: Json
    ) -> tuple[aiohttp.ClientResponse, Json | None]:
        try:
            async with self._session.request(method, url, **options) as response:
                return response, parse_object(await response.read())
        except aiohttp.ClientConnectorCertificateError:
            raise Untrusted(
                f"The certificate of {host} cannot be verified.",
                "If the server has a private CA, set ca_file.",
            ) from None
        except TimeoutError:
            raise Unavailable(f"{host} did not answer in time.", "Is it overloaded?") from None
        except aiohttp.ClientError:
            mend = "Check the network, and that the server is running."
            raise Unavailable(f"Cannot reach the Matrix server {host}.", mend) from None


def parse_object(data: bytes | str) -> Json | None:
    try:
        value = json.loads(data)
    except ValueError, RecursionError:
        return None
    return value if isinstance(value, dict) else None


def _pause_asked(response: aiohttp.ClientResponse, answer: Json) -> float:
    if isinstance(milliseconds := answer.get("retry_after_ms"), int):
        return max(milliseconds / 1000, 0.1)
    header = response.headers.get("Retry-After", "")
    return max(int(header), 1) if header.isdecimal() else 5


@asynccontextmanager
async def open_web(ca_file: Path | None) -> AsyncIterator[Web]:
    connector = aiohttp.TCPConnector(ssl=tls_context(ca_file))
    async with aiohttp.ClientSession(connector=connector) as session:
        yield Web(session)
