"""A CA of the owner's own, made as most guides make one."""

import asyncio
import ssl
import subprocess

import pytest

from prebrief.settings import tls_context

NEW_KEY = "-newkey ec -pkeyopt ec_paramgen_curve:prime256v1 -nodes"


@pytest.fixture
async def port(tmp_path):
    (tmp_path / "names").write_text("subjectAltName=DNS:localhost")
    for command in (
        f"req -x509 {NEW_KEY} -keyout ca.key -out ca.pem -subj /CN=home",
        f"req -x509 {NEW_KEY} -keyout other.key -out other.pem -subj /CN=home",
        f"req {NEW_KEY} -keyout key.pem -out request.pem -subj /CN=server",
        "x509 -req -in request.pem -CA ca.pem -CAkey ca.key -out cert.pem -extfile names",
    ):
        await asyncio.to_thread(
            subprocess.run, ["openssl", *command.split()], cwd=tmp_path, check=True
        )
    context = ssl.create_default_context(ssl.Purpose.CLIENT_AUTH)
    context.load_cert_chain(tmp_path / "cert.pem", tmp_path / "key.pem")
    server = await asyncio.start_server(lambda _, out: out.close(), "127.0.0.1", 0, ssl=context)
    async with server:
        yield server.sockets[0].getsockname()[1]


async def subject(port, ca_file, name="localhost"):
    context = tls_context(ca_file)
    _, writer = await asyncio.open_connection("127.0.0.1", port, ssl=context, server_hostname=name)
    writer.close()
    return writer.get_extra_info("peercert")["subject"]


async def test_it_is_trusted_once_named(port, tmp_path):
    assert await subject(port, tmp_path / "ca.pem") == ((("commonName", "server"),),)


@pytest.mark.parametrize(
    ("ca", "name"), [(None, "localhost"), ("other.pem", "localhost"), ("ca.pem", "example.org")]
)
async def test_the_signature_and_the_name_are_still_checked(port, tmp_path, ca, name):
    with pytest.raises(ssl.SSLCertVerificationError):
        await subject(port, ca and tmp_path / ca, name)
