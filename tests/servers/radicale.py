"""A real CalDAV server on loopback, with TLS."""

import base64
import ssl
import sys
import urllib.request
from contextlib import contextmanager
from datetime import UTC, timedelta
from urllib.parse import quote
from xml.sax.saxutils import escape

import icalendar

from tests.servers.loopback import PASSWORD, ServerProcess, free_port, server_folder

OWNER = "owner@example.org"

_NEW_CALENDAR = """<?xml version="1.0" encoding="utf-8"?>
<C:mkcalendar xmlns:D="DAV:" xmlns:C="urn:ietf:params:xml:ns:caldav">
<D:set><D:prop><D:displayname>{}</D:displayname></D:prop></D:set></C:mkcalendar>"""


class Radicale(ServerProcess):
    """The owner's account, which starts with one calendar, named Work."""

    def __init__(self, folder, password):
        port = free_port()
        (folder / "users").write_text(f"{OWNER}:{password}\n", encoding="utf-8")
        command = [
            *(sys.executable, "-m", "radicale", "--config", "", "--hosts", f"127.0.0.1:{port}"),
            *("--ssl", "--certificate", folder / "cert.pem", "--key", folder / "key.pem"),
            *("--auth-type", "htpasswd", "--auth-htpasswd-filename", folder / "users"),
            *("--auth-htpasswd-encryption", "plain", "--auth-delay", "0"),
            *("--storage-filesystem-folder", folder / "calendars"),
        ]
        super().__init__(command, folder, port)
        self.url = f"https://127.0.0.1:{port}/"
        self.user = OWNER
        self.password = password
        self.ca_file = folder / "ca.pem"
        self.password_file = folder / "password"
        self.password_file.write_text(password, encoding="utf-8")

    @property
    def settings(self):
        """A `[sources.NAME]` table for this account, less its `type`."""
        return {
            "url": self.url,
            "user": self.user,
            "password": {"file": str(self.password_file)},
            "ca_file": str(self.ca_file),
        }

    def add_calendar(self, name):
        self._request("MKCALENDAR", f"{name}/", _NEW_CALENDAR.format(escape(name)))

    def delete_calendar(self, name):
        self._request("DELETE", f"{name}/")

    def put_event(self, uid, title, start, *, calendar="Work", minutes=30, attendees=(), **more):
        """Add or replace an event. `more` holds further properties, such as `description`."""
        event = icalendar.Event()
        start = start.astimezone(UTC)
        times = {"dtstart": start, "dtend": start + timedelta(minutes=minutes)}
        for name, value in {"uid": uid, "summary": title, **times, **more}.items():
            event.add(name, value)
        for address in attendees:
            event.add("attendee", f"mailto:{address}")
        whole = icalendar.Calendar({"VERSION": "2.0", "PRODID": "tests"})
        whole.add_component(event)
        self.put(uid, whole.to_ical().decode(), calendar=calendar)

    def put(self, uid, text, *, calendar="Work"):
        self._request("PUT", f"{calendar}/{uid}.ics", text)

    def delete_event(self, uid, *, calendar="Work"):
        self._request("DELETE", f"{calendar}/{uid}.ics")

    def file_of(self, uid, *, calendar="Work"):
        """Where the server keeps an event, so that it can be changed while the server is down."""
        return self.folder / "calendars" / "collection-root" / OWNER / calendar / f"{uid}.ics"

    def _request(self, method, path, body=""):
        login = base64.b64encode(f"{self.user}:{self.password}".encode()).decode()
        request = urllib.request.Request(
            self.url + quote(f"{self.user}/{path}"),
            data=body.encode(),
            method=method,
            headers={"Authorization": f"Basic {login}", "Content-Type": "text/xml; charset=utf-8"},
        )
        context = ssl.create_default_context(cafile=self.ca_file)
        urllib.request.urlopen(request, context=context, timeout=60).close()


@contextmanager
def radicale(password=PASSWORD):
    with server_folder() as folder, Radicale(folder, password) as server:
        server.add_calendar("Work")
        yield server
