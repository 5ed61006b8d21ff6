"""One login to an XMPP server, on which every failure becomes a clear error."""

import asyncio
import secrets
import ssl
from collections.abc import AsyncIterator, Awaitable, Callable
from contextlib import asynccontextmanager, suppress
from typing import Any
from xml.etree.ElementTree import Element

from slixmpp import JID, ClientXMPP, InvalidJID
from slixmpp.exceptions import IqError, IqTimeout
from slixmpp.xmlstream import StanzaBase

from prebrief.api import ConfigError, LoginRefused, Unavailable
from prebrief.api.accounts import tls_context
from prebrief_plugins.xmpp.settings import XmppSettings
from prebrief_plugins.xmpp.stanzas import bare

ANSWER_SECONDS = 20
STARTTLS_PORT = 5222
DIRECT_TLS_PORTS = (5223, 443)

_STREAM = "{http://etherx.jabber.org/streams}"
_PLUGINS = ("xep_0030", "xep_0060", "xep_0199", "xep_0280", "xep_0313")


class BadCertificate(Unavailable):
    """The server could not prove who it is."""


class Refused(Unavailable):
    """One request failed, but the connection is sound."""

    def __init__(self, condition: str) -> None:
        super().__init__(f"An XMPP server answered with the error {condition}.")
        self.condition = condition
        self.unsupported = condition in ("service-unavailable", "feature-not-implemented")


class Connection:
    """It exchanges messages and presence with `partner` alone, and without one with nobody."""

    def __init__(self, settings: XmppSettings, password: str, partner: str | None) -> None:
        try:
            # A fixed resource could be guessed, and would evict a running bot during a check.
            jid = JID(f"{settings.jid}/{secrets.token_hex(8)}")
            self.partner = partner and JID(partner).bare
        except InvalidJID:
            raise ConfigError(
                f"An address in the settings of {settings.jid} is not a valid XMPP address.",
                "Check its spelling.",
            ) from None
        self.jid = jid.bare
        self.domain = jid.domain
        self.on_message: Callable[[Element], None] = lambda _: None
        """Called with every message from anyone, before strangers' are dropped."""
        self.client = ClientXMPP(jid, password, ssl_context=tls_context(settings.ca_file))
        self._lost: asyncio.Future[Unavailable] = asyncio.get_running_loop().create_future()
        self._likely_cause: Unavailable | None = None
        for name in _PLUGINS:
            self.client.register_plugin(name)
        self.client.add_filter("in", self._admit)
        self.client.add_filter("out", self._release)

    def plugin(self, name: str) -> Any:
        return self.client.plugin[name]  # type: ignore[literal-required]

    async def ask[T](self, request: Awaitable[T]) -> T:
        """The answer to a request. Raises `Refused` for an error, or if a far server is silent."""
        try:
            return await self._while_connected(request, ANSWER_SECONDS)
        except IqError as error:
            raise Refused(error.condition) from None
        except TimeoutError, IqTimeout:
            await self.ping()
            raise Refused("remote-server-timeout") from None

    async def get(self, query: Element) -> Element:
        """The account's answer to a query for which slixmpp's plugin would add nothing."""
        request: Any = self.client.make_iq_get()
        request.append(query)
        answer: StanzaBase = await self.ask(request.send())
        return answer.xml

    async def ping(self) -> None:
        """Return once the server has dealt with everything sent so far."""
        request = self.plugin("xep_0199").send_ping(self.domain)
        try:
            with suppress(IqError):  # "I do not know pings" is an answer too
                await self._while_connected(request, ANSWER_SECONDS)
        except TimeoutError:
            raise self._silence() from None

    async def wait(self, *alternatives: Awaitable[object]) -> None:
        """Wait for the first of `alternatives`, and cancel the others."""
        tasks: list[asyncio.Future[Any]] = [asyncio.ensure_future(each) for each in alternatives]
        try:
            await asyncio.wait([*tasks, self._lost], return_when=asyncio.FIRST_COMPLETED)
        finally:
            for task in tasks:
                task.cancel()
        if self._lost.done():
            raise self._lost.result()

    async def _while_connected[T](self, work: Awaitable[T], seconds: float) -> T:
        task = asyncio.ensure_future(work)
        try:
            async with asyncio.timeout(seconds):
                await self.wait(task)
        except Unavailable:
            if not task.done() or task.cancelled():
                raise
        return task.result()

    async def log_in(self, host: str | None, port: int | None) -> None:
        started = asyncio.Event()
        handlers: dict[str, Callable[[Any], None]] = {
            "session_start": lambda _: started.set(),
            "connection_failed": self._note_failed_connection,
            "failed_auth": self._note_failed_login,
            "connected": self._note_success,
            "auth_success": self._note_success,
            "ssl_invalid_chain": self._give_up,
            # slixmpp is about to try again, which is the core's job.
            "reconnect_delay": self._give_up,
            "failed_all_auth": self._give_up,
            "disconnected": self._give_up,
        }
        for event, handler in handlers.items():
            self.client.add_event_handler(event, handler)
        if host or port:
            self.client.enable_direct_tls = port in DIRECT_TLS_PORTS
            self.client.enable_starttls = port not in DIRECT_TLS_PORTS
            self.client.connect(host or self.domain, port or STARTTLS_PORT)
        else:
            self.client.connect()
        try:
            # Twice as long, since this takes several look-ups and round trips.
            await self._while_connected(started.wait(), 2 * ANSWER_SECONDS)
        except TimeoutError:
            raise self._silence() from None

    def close(self) -> None:
        self._lose(self._failure("is no longer connected."))
        self.client.cancel_connection_attempt()
        self.client.abort()
        # slixmpp ends its sending task only when the client is garbage collected.
        if sending := self.client._run_out_filters:
            sending.cancel()

    def _admit(self, stanza: StanzaBase) -> StanzaBase | None:
        xml = stanza.xml
        if xml.tag == f"{_STREAM}error":
            # Kept from slixmpp, which would follow a redirection and trust the new host's name.
            self._lose(self._failure(f"ended the connection ({stanza['condition']})."))
            return None
        if xml.tag == f"{_STREAM}features" and not self._is_or_can_be_encrypted(xml):
            self._lose(self._failure("offers no TLS, so no password was sent.", "Switch TLS on."))
            return None
        if stanza.name == "message":
            if xml.find("{urn:xmpp:mam:2}result") is not None:
                return stanza
            self.on_message(xml)
        is_answer = stanza.name == "iq" and xml.get("type") in ("result", "error")
        known = bare(xml.get("from", "")) in ("", self.jid, self.domain, self.partner)
        return stanza if is_answer or known else None

    def _release(self, stanza: StanzaBase) -> StanzaBase | None:
        recipient = bare(stanza.xml.get("to", ""))
        if stanza.name == "message" and recipient != self.partner:
            return None
        if stanza.name == "presence" and not (self.partner and recipient in ("", self.partner)):
            return None
        return stanza

    def _is_or_can_be_encrypted(self, features: Element) -> bool:
        if isinstance(self.client.socket, ssl.SSLObject):
            return True
        offered = features.find("{urn:ietf:params:xml:ns:xmpp-tls}starttls") is not None
        return offered and self.client.enable_starttls

    def _note_failed_connection(self, error: object) -> None:
        # Of the several addresses tried, the one that showed a certificate is the telling one.
        if not isinstance(self._likely_cause, BadCertificate):
            self._likely_cause = self._connection_failure(error)

    def _note_failed_login(self, failure: StanzaBase) -> None:
        if failure["condition"] == "temporary-auth-failure":
            self._likely_cause = self._failure("cannot check passwords at the moment.")
        else:
            self._likely_cause = LoginRefused(
                f"The XMPP server refused the login of {self.jid} ({failure['condition']}).",
                "Check the address and the password.",
            )

    def _note_success(self, _: object) -> None:
        self._likely_cause = None

    def _give_up(self, reason: object) -> None:
        if isinstance(reason, ssl.SSLCertVerificationError):
            self._note_failed_connection(reason)
        self._lose(self._likely_cause or self._failure("dropped the connection."))

    def _lose(self, error: Unavailable) -> None:
        if not self._lost.done():
            self._lost.set_result(error)

    def _connection_failure(self, error: object) -> Unavailable:
        if isinstance(error, ssl.SSLCertVerificationError):
            return BadCertificate(
                f"The certificate of the XMPP server for {self.domain} is not trusted: "
                f"{error.verify_message.rstrip('.')}.",
                "Renew it or, if it comes from a private CA, set ca_file.",
            )
        return self._failure("cannot be reached.", "Check the network, and the host and port.")

    def _silence(self) -> Unavailable:
        return self._failure("does not answer.")

    def _failure(self, what: str, mend: str = "") -> Unavailable:
        return Unavailable(f"The XMPP server for {self.domain} {what}", mend)


@asynccontextmanager
async def connect(settings: XmppSettings, partner: str | None = None) -> AsyncIterator[Connection]:
    settings.require_libraries()
    connection = Connection(settings, await settings.password.reveal(), partner)
    try:
        await connection.log_in(settings.host, settings.port)
        yield connection
    finally:
        connection.close()
