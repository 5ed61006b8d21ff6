"""A logged-in IMAPClient, driven from asyncio, whose failures say how to mend them."""

import asyncio
import logging
import re
import socket
import ssl
import threading
from collections.abc import AsyncIterator, Awaitable, Callable
from concurrent.futures import Future
from contextlib import asynccontextmanager, suppress
from functools import partial
from typing import Any

from imapclient import IMAPClient
from imapclient.exceptions import IMAPClientAbortError, IMAPClientError, LoginError

from prebrief.api import LoginRefused, Unavailable
from prebrief.api.accounts import tls_context
from prebrief_plugins.sources.imap.settings import ImapSettings

TIMEOUT_SECONDS = 90

# Its debug log holds tokens and mail.
logging.getLogger("imapclient").setLevel(logging.WARNING)

_BUSY = re.compile(r"\[(?:UNAVAILABLE|LIMIT|OVERQUOTA|INUSE)\]|throttled|too many", re.IGNORECASE)


class Declined(Unavailable):
    """The server said no to one command, and the connection is still good."""


class Untrusted(Unavailable):
    """The server's certificate could not be verified."""


class Connection:
    def __init__(self, settings: ImapSettings) -> None:
        self._settings = settings
        self._client: Any = None
        self._in_use = threading.Lock()
        self.capabilities: frozenset[bytes] = frozenset()

    async def call(self, method: str, *arguments: Any, **options: Any) -> Any:
        """Call one of IMAPClient's methods."""
        return await self._run(partial(getattr(self._client, method), *arguments, **options))

    async def idle(self, pause: Awaitable[None]) -> None:
        """Return when the open folder changes, the server hangs up, or `pause` ends."""
        waits: list[asyncio.Future[Any]] = [asyncio.ensure_future(pause)]
        loop = asyncio.get_running_loop()
        descriptor = self._client.socket().fileno()
        heard = asyncio.Event()
        try:
            await self.call("idle")
            # News that came with the server's go-ahead is buffered, so the socket will not show it.
            if await self.call("idle_check", timeout=0):
                heard.set()
            # To wait in `idle_check` would hold a thread that nothing can wake.
            loop.add_reader(descriptor, heard.set)
            waits.append(asyncio.ensure_future(heard.wait()))
            done, _ = await asyncio.wait(waits, return_when=asyncio.FIRST_COMPLETED)
            done.pop().result()
        finally:
            loop.remove_reader(descriptor)
            for each in waits:
                each.cancel()
        await self.call("idle_done")

    async def open(self) -> None:
        """Connect, and verify the server's certificate. No secret is sent."""
        settings = self._settings
        context = tls_context(settings.ca_file)
        self._client = await self._run(
            lambda: IMAPClient(
                settings.host,
                settings.server_port,
                ssl=settings.security == "tls",
                ssl_context=context,
                timeout=TIMEOUT_SECONDS,
            )
        )
        self._client.normalise_times = False
        self._client._imap.debug = 0  # or each mail is formatted for a log that is turned off
        if settings.security == "starttls":
            if not await self.call("has_capability", "STARTTLS"):
                raise Unavailable(
                    f"{settings.host} does not offer STARTTLS.",
                    'Set security = "tls" and the port for it, usually 993.',
                )
            await self.call("starttls", context)

    async def log_in(self) -> None:
        settings = self._settings
        if settings.token:
            await self.call("oauth2_login", settings.user, await settings.token.reveal())
        elif settings.password:
            # The LOGIN command cannot carry every name and password.
            plain = await self.call("has_capability", "AUTH=PLAIN")
            method = "plain_login" if plain else "login"
            await self.call(method, settings.user, await settings.password.reveal())
        self.capabilities = frozenset(await self.call("capabilities"))

    def close(self) -> None:
        """Hang up without a word, so that a server that hangs cannot hold us."""
        if self._client:
            with suppress(OSError):
                # Beneath TLS, since a thread may be reading. This wakes it.
                socket.socket.shutdown(self._client.socket(), socket.SHUT_RDWR)
            threading.Thread(target=self._free_socket, name="imap", daemon=True).start()

    def _free_socket(self) -> None:
        # Any sooner, a thread could read or write the next file that gets the descriptor's number.
        with self._in_use, suppress(OSError):
            self._client.shutdown()

    async def _run[T](self, work: Callable[[], T]) -> T:
        def alone() -> T:
            with self._in_use:
                return work()

        try:
            return await _in_thread(alone)
        except (OSError, IMAPClientError, UnicodeError) as error:
            raise _explained(error, self._settings) from None


@asynccontextmanager
async def connect(settings: ImapSettings, *, log_in: bool = True) -> AsyncIterator[Connection]:
    connection = Connection(settings)
    try:
        await connection.open()
        if log_in:
            await connection.log_in()
        yield connection
    finally:
        connection.close()


def _in_thread[T](work: Callable[[], T]) -> Awaitable[T]:
    """Unlike `asyncio.to_thread`, this leaves no thread that the program must await to exit."""
    outcome: Future[T] = Future()

    def run() -> None:
        if outcome.set_running_or_notify_cancel():
            try:
                outcome.set_result(work())
            except Exception as error:
                outcome.set_exception(error)

    threading.Thread(target=run, name="imap", daemon=True).start()
    return asyncio.wrap_future(outcome)


def _explained(error: Exception, settings: ImapSettings) -> Unavailable:
    """The server's own words are not passed on: they may repeat a secret or a mail."""
    server = f"{settings.host}:{settings.server_port}"
    if isinstance(error, ssl.SSLCertVerificationError):
        return Untrusted(
            f"The certificate of {server} is not trusted: {error.verify_message.rstrip('.')}.",
            "Check host, or set ca_file if the server has its own CA.",
        )
    if isinstance(error, ssl.SSLError) and error.reason == "WRONG_VERSION_NUMBER":
        return Unavailable(f"{server} does not speak TLS.", 'Try security = "starttls".')
    if isinstance(error, ssl.SSLError):
        return Unavailable(f"The encrypted connection to {server} broke off.", "Check the server.")
    if isinstance(error, UnicodeError):
        return LoginRefused(f"Cannot log in to {server}.", "Check host, user and password.")
    if isinstance(error, OSError):
        reason = "no answer" if isinstance(error, TimeoutError) else error.strerror or "no answer"
        return Unavailable(
            f"Cannot reach {server}: {reason}.", "Check host, port, security and the network."
        )
    if _BUSY.search(str(error)):
        return Unavailable(f"{server} is busy, or is limiting this account.")
    # IMAPClient reports a connection that drops during the login as a refusal.
    if any(isinstance(each, IMAPClientAbortError) for each in (error, error.__context__)):
        return Unavailable(f"{server} closed the connection.")
    if isinstance(error, LoginError):
        mend = (
            "Check that the token command prints a fresh token that allows IMAP."
            if settings.token
            else "Check user and password. Many providers want an app password."
        )
        return LoginRefused(f"{server} refused the login of {settings.user}.", mend)
    return Declined(f"{server} refused a command.", "Check that IMAP is allowed for the account.")
