"""A web server on loopback, with TLS, whose answers a test decides."""

import ssl

from aiohttp import web

from tests.servers.loopback import free_port


class WebServer:
    def __init__(self, certificates, answer):
        self.port = free_port()
        self.url = f"https://127.0.0.1:{self.port}"
        self.ca_file = certificates / "ca.pem"
        self.answer = answer
        self.requests = []
        self._context = ssl.create_default_context(ssl.Purpose.CLIENT_AUTH)
        self._context.load_cert_chain(certificates / "cert.pem", certificates / "key.pem")

    async def _handle(self, request):
        self.requests.append(request)
        return self.answer(request)

    async def start(self):
        self._runner = web.ServerRunner(web.Server(self._handle, access_log=None))
        await self._runner.setup()
        await web.TCPSite(self._runner, "127.0.0.1", self.port, ssl_context=self._context).start()

    async def stop(self):
        await self._runner.cleanup()

    async def __aenter__(self):
        await self.start()
        return self

    async def __aexit__(self, *_):
        await self.stop()


def redirect(location):
    return web.Response(status=301, headers={"Location": location})
