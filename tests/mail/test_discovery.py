import asyncio

import dns.asyncresolver
import dns.message
import dns.rrset
import pytest

from prebrief_plugins.sources.imap.discovery import server_of

RECORDS = {
    "_imaps._tcp.announced.test.": ("SRV", "10 0 993 spare.test.", "0 0 9993 main.test."),
    "_imaps._tcp.starttls.test.": ("SRV", "0 0 0 ."),
    "_imap._tcp.starttls.test.": ("SRV", "0 0 143 main.test."),
    "hosted.test.": ("MX", "1 aspmx.l.google.com."),
    "lookalike.test.": ("MX", "1 mail.notgoogle.com."),
}


class NameServer(asyncio.DatagramProtocol):
    def connection_made(self, transport):
        self.transport = transport

    def datagram_received(self, data, address):
        answer = dns.message.make_response(dns.message.from_wire(data))
        name = str(answer.question[0].name)
        if name in RECORDS:
            answer.answer.append(dns.rrset.from_text(name, 0, "IN", *RECORDS[name]))
        self.transport.sendto(answer.to_wire(), address)


@pytest.fixture(autouse=True)
async def name_server(monkeypatch):
    loop = asyncio.get_running_loop()
    transport, _ = await loop.create_datagram_endpoint(NameServer, local_addr=("127.0.0.1", 0))
    resolver = dns.asyncresolver.Resolver(configure=False)
    resolver.port = transport.get_extra_info("sockname")[1]
    resolver.nameservers = ["127.0.0.1"]
    monkeypatch.setattr(dns.asyncresolver, "default_resolver", resolver)
    yield
    transport.close()


@pytest.mark.parametrize(
    ("domain", "expected"),
    [
        ("GMail.com", ("imap.gmail.com", 993, "tls")),
        ("proton.me", ("127.0.0.1", 1143, "starttls")),
        ("announced.test", ("main.test", 9993, "tls")),
        ("starttls.test", ("main.test", 143, "starttls")),
        ("hosted.test", ("imap.gmail.com", 993, "tls")),
        ("lookalike.test", ("imap.lookalike.test", 993, "tls")),
    ],
)
async def test_finds_the_server_of_a_domain(domain, expected):
    server = await server_of(domain)
    assert (server.host, server.port, server.security) == expected
