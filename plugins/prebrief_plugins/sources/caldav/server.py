"""The few requests that are made of a CalDAV server. All of them only read."""

import asyncio
import ssl
from collections.abc import AsyncIterator, Sequence
from contextlib import asynccontextmanager, suppress
from dataclasses import dataclass
from http import HTTPStatus
from typing import Any
from urllib.parse import quote, unquote, urljoin, urlsplit

import niquests
from caldav.aio import AsyncDAVClient
from caldav.lib.error import AuthorizationError, DAVError
from caldav.response import DAVResponse
from niquests.auth import AsyncHTTPDigestAuth, HTTPDigestAuth

from prebrief.api import LoginRefused, Unavailable
from prebrief.api.accounts import tls_context
from prebrief_plugins.sources import web
from prebrief_plugins.sources.caldav.discovery import entry_point
from prebrief_plugins.sources.caldav.settings import CalDavSettings

_NAME = "{DAV:}displayname"
_ETAG = "{DAV:}getetag"
_CTAG = "{http://calendarserver.org/ns/}getctag"


@dataclass(frozen=True, slots=True)
class Collection:
    name: str
    url: str


class _Session:
    """On a thread, since niquests' async session leaks each socket that the server closes first."""

    def __init__(self) -> None:
        # By default it would also call on the certificate's issuer, to ask about revocation.
        self._session = niquests.Session(revocation_configuration=None, disable_http3=True)

    async def request(self, auth: Any = None, **options: Any) -> niquests.Response:
        if isinstance(auth, AsyncHTTPDigestAuth):
            auth = HTTPDigestAuth(auth.username, auth.password)
        return await asyncio.to_thread(self._session.request, auth=auth, **options)

    async def close(self) -> None:
        await asyncio.to_thread(self._session.close)


class _Client(AsyncDAVClient):
    async def request(self, url: str, *arguments: Any, **options: Any) -> DAVResponse:
        # The server names the addresses after the first, and each is sent the password.
        if not web.is_private(str(url)):
            raise web.without_tls(self.url.hostname)
        return await super().request(url, *arguments, **options)


class Server:
    def __init__(self, client: AsyncDAVClient) -> None:
        self._client = client

    async def calendars(self) -> list[Collection]:
        found = await self._client.get_calendars()
        return [Collection(str(each.props.get(_NAME) or each.id), str(each.url)) for each in found]

    async def version(self, calendar: Collection) -> str:
        """Changes whenever anything in the calendar does. Empty if the server does not say."""
        results = await self._properties(calendar, _CTAG, depth=0)
        return "".join(str(each.properties.get(_CTAG) or "") for each in results)

    async def listing(self, calendar: Collection) -> dict[str, str]:
        """The ETag of each object, by its path."""
        results = await self._properties(calendar, _ETAG, depth=1)
        if any(each.status == HTTPStatus.INSUFFICIENT_STORAGE for each in results):
            raise DAVError(status=HTTPStatus.INSUFFICIENT_STORAGE)  # the list is cut short
        own = unquote(urlsplit(calendar.url).path).rstrip("/")
        return {
            each.href: str(each.properties.get(_ETAG) or "")
            for each in results
            if each.status != HTTPStatus.NOT_FOUND and not each.href.endswith("/")
            if unquote(each.href) != own
        }

    async def _properties(self, calendar: Collection, name: str, depth: int) -> list[Any]:
        try:
            return _results(await self._client.propfind(calendar.url, props=[name], depth=depth))
        except AuthorizationError as error:
            if error.status != HTTPStatus.FORBIDDEN:
                raise
            raise Unavailable(
                f"The server does not let this login read the calendar {calendar.name!r}.",
                "Name the others in the setting calendars.",
            ) from None

    async def fetch(self, calendar: Collection, paths: Sequence[str]) -> dict[str, bytes]:
        """The objects at these paths, less any that have gone meanwhile."""
        fetched: dict[str, bytes] = {}
        # One object that cannot be written as XML spoils the answer for all of them.
        with suppress(SyntaxError, DAVError):
            response = await self._client.calendar_multiget(calendar.url, [*map(_quoted, paths)])
            for each in _results(response):
                if each.calendar_data:
                    fetched[each.href] = each.calendar_data.encode()
        for path in set(paths) - fetched.keys():
            response = await self._client.request(urljoin(calendar.url, _quoted(path)))
            if response.status == HTTPStatus.OK:
                fetched[path] = response.raw.encode()
            elif response.status not in (HTTPStatus.NOT_FOUND, HTTPStatus.GONE):
                raise DAVError(status=response.status)
        return {path: fetched[path] for path in paths if path in fetched}


def _quoted(path: str) -> str:
    """caldav unquotes a path but for `%40`, which some servers tell apart from `@`."""
    return quote(path, safe="/@").replace("%2540", "%40")


def _results(response: DAVResponse) -> list[Any]:
    """An answer of any other kind must not pass for an empty calendar."""
    if response.status != HTTPStatus.MULTI_STATUS or not response.results:
        raise DAVError(status=response.status)
    return list(response.results)


@asynccontextmanager
async def connect(settings: CalDavSettings) -> AsyncIterator[Server]:
    tls_context(settings.ca_file)  # for its clear word on a file that is no certificate
    client = _Client(
        url=await entry_point(settings.url, settings.ca_file),
        username=settings.user,
        password=await settings.password.reveal(),
        ssl_verify_cert=str(settings.ca_file or "")
        or ssl.get_default_verify_paths().cafile
        or True,
        timeout=web.TIMEOUT_SECONDS,
        enable_rfc6764=False,
        features={"http.multiplexing": False},  # else it tries a refused password twice
    )
    client.session = _Session()
    host = client.url.hostname
    try:
        async with client:
            yield Server(client)
    except AuthorizationError:
        raise LoginRefused(
            f"{host} refused the login of {settings.user}.",
            "Check user and password. Many providers want an app password.",
        ) from None
    except niquests.exceptions.SSLError:
        raise web.Untrusted(host) from None
    except OSError:
        raise web.unreachable(host) from None
    except (DAVError, SyntaxError, ValueError) as error:
        status = getattr(error, "status", None)
        raise Unavailable(
            f"{host} did not answer as a CalDAV server does{f' ({status})' if status else ''}.",
            "If that lasts, set url to the CalDAV address that your provider gives.",
        ) from None
