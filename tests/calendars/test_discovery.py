import asyncio

import dns.asyncresolver
import dns.message
import dns.rrset
import pytest
from aiohttp import web

from prebrief.api import UsageError
from prebrief.testing import Harness, ScriptedOwner
from prebrief_plugins.sources.caldav import CalDav
from prebrief_plugins.sources.caldav.discovery import entry_point, server_of
from tests.calendars.web_server import WebServer, redirect
from tests.servers.radicale import radicale

SERVICE = "_caldavs._tcp.example.org."


class NameServer(asyncio.DatagramProtocol):
    def __init__(self):
        self.records = {}

    def connection_made(self, transport):
        self.transport = transport

    def datagram_received(self, data, sender):
        query = dns.message.from_wire(data)
        answer, asked = dns.message.make_response(query), query.question[0]
        if texts := self.records.get((str(asked.name), asked.rdtype.name)):
            answer.answer.append(dns.rrset.from_text(asked.name, 0, "IN", asked.rdtype, *texts))
        self.transport.sendto(answer.to_wire(), sender)


@pytest.fixture(autouse=True)
async def records(monkeypatch):
    """What the only name server that these tests ask will answer."""
    loop = asyncio.get_running_loop()
    transport, server = await loop.create_datagram_endpoint(NameServer, ("127.0.0.1", 0))
    resolver = dns.asyncresolver.Resolver(configure=False)
    resolver.port = transport.get_extra_info("sockname")[1]
    resolver.nameservers = ["127.0.0.1"]
    monkeypatch.setattr(dns.asyncresolver, "default_resolver", resolver)
    yield server.records
    transport.close()


async def test_the_table_then_dns_then_the_domain_itself(records):
    assert await server_of("Fastmail.com") == "https://caldav.fastmail.com/"
    assert await server_of("example.org") == "https://example.org/"
    records[SERVICE, "SRV"] = ["20 0 8443 spare.example.org.", "10 0 443 dav.example.org."]
    assert await server_of("example.org") == "https://dav.example.org/"
    records[SERVICE, "TXT"] = ['"path=/dav/"']
    assert await server_of("example.org") == "https://dav.example.org/dav/"


async def test_a_provider_without_caldav_is_named():
    with pytest.raises(UsageError, match=r"Google.*ICS address"):
        await server_of("gmail.com")


async def test_the_well_known_address_is_followed_without_a_password(certificates):
    def answer(request):
        return redirect("/dav/") if "well-known" in request.path else web.Response(status=401)

    async with WebServer(certificates, answer) as server:
        assert await entry_point(server.url, server.ca_file) == f"{server.url}/dav/"
        assert not any("Authorization" in request.headers for request in server.requests)
        server.answer = lambda _: web.Response(status=404)
        assert await entry_point(server.url, server.ca_file) == server.url


@pytest.mark.caldav
async def test_from_a_mail_address_to_a_working_account(records, tmp_path):
    with radicale() as server:
        records[SERVICE, "SRV"] = [f"0 0 {server.port} localhost."]
        owner = ScriptedOwner(tmp_path, server.user, "", "", server.password, str(server.ca_file))
        settings = await CalDav.interview(owner)
        assert (settings.url, settings.user) == (f"https://localhost:{server.port}/", server.user)
        async with Harness.open(tmp_path / "home") as harness:
            source = CalDav(settings, harness.environment())
            assert await source.check() == "Found 1 calendar: Work."
            assert source.owner_addresses == (server.user,)
