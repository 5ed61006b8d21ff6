"""HTTP for calendars. An address may itself be a secret, so an error names only its host."""

from collections.abc import AsyncIterator, Mapping
from contextlib import asynccontextmanager
from pathlib import Path
from urllib.parse import urljoin, urlsplit

import aiohttp
from yarl import URL

from prebrief.api import ConfigError, Unavailable
from prebrief.api.accounts import tls_context

TIMEOUT_SECONDS = 60
MAX_REDIRECTS = 5

_THIS_MACHINE = ("localhost", "127.0.0.1", "::1")
_REDIRECTS = (301, 302, 303, 307, 308)


class Untrusted(Unavailable):
    """The server's certificate could not be verified."""

    def __init__(self, host: str | None) -> None:
        super().__init__(
            f"The certificate of {host} cannot be verified.",
            "If the server has a CA of its own, give that CA's certificate as ca_file.",
        )


def is_private(url: str) -> bool:
    """Whether nobody else can read what is sent there: it uses TLS, or stays on this machine."""
    try:
        parts = urlsplit(url)
        is_local = parts.scheme == "http" and parts.hostname in _THIS_MACHINE
        return bool(parts.hostname) and parts.port != 0 and (parts.scheme == "https" or is_local)
    except ValueError:
        return False


def unreachable(host: str | None) -> Unavailable:
    return Unavailable(f"Cannot reach {host}.", "Check the address and the network.")


def without_tls(host: str | None) -> ConfigError:
    return ConfigError(
        f"{host} points to an address without TLS.", "Have the server use https throughout."
    )


@asynccontextmanager
async def request(
    method: str, url: str, ca_file: Path | None, headers: Mapping[str, str]
) -> AsyncIterator[aiohttp.ClientResponse]:
    """The answer at the end of any redirects, none of which may leave TLS."""
    context = tls_context(ca_file)
    timeout = aiohttp.ClientTimeout(
        total=5 * TIMEOUT_SECONDS, connect=TIMEOUT_SECONDS, sock_read=TIMEOUT_SECONDS
    )
    host = urlsplit(url).hostname
    try:
        async with aiohttp.ClientSession(timeout=timeout, headers=headers) as session:
            for _ in range(MAX_REDIRECTS + 1):
                async with session.request(
                    method, _as_given(url), ssl=context, allow_redirects=False
                ) as response:
                    if response.status not in _REDIRECTS or "Location" not in response.headers:
                        yield response
                        return
                previous, url = url, urljoin(url, response.headers["Location"])
                if not is_private(url) or (previous[:5], url[:5]) == ("https", "http:"):
                    raise without_tls(host)
                host = urlsplit(url).hostname
    except aiohttp.ClientConnectorCertificateError:
        raise Untrusted(host) from None
    except aiohttp.ClientError, OSError, ValueError:
        raise unreachable(host) from None
    raise Unavailable(f"{host} redirects in a circle.", "Check the address.")


def _as_given(url: str) -> URL:
    """Escapes stay as they are, since a signed address is good in one spelling only."""
    return URL(url, encoded=url.isascii() and " " not in url)
