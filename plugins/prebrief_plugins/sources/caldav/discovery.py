"""Finding a CalDAV server, as RFC 6764 lays out. No password is sent here."""

from pathlib import Path
from urllib.parse import urlsplit

from prebrief.api import UsageError
from prebrief_plugins.sources.web import request

DNS_SECONDS = 5

_PROVIDERS = {
    "https://caldav.fastmail.com/": ("fastmail.com", "fastmail.fm"),
    "https://caldav.icloud.com/": ("icloud.com", "me.com", "mac.com"),
    "https://dav.mailbox.org/": ("mailbox.org",),
    "https://posteo.de:8443/": ("posteo.de", "posteo.net"),
}
_ONLY_ICS = {
    "Google": ("gmail.com", "googlemail.com"),
    "Microsoft": ("outlook.com", "hotmail.com", "live.com"),
    "Proton": ("proton.me", "protonmail.com", "pm.me"),
}


async def server_of(domain: str) -> str:
    """The likeliest address of the server for accounts at a domain."""
    domain = domain.lower()
    for provider, domains in _ONLY_ICS.items():
        if domain in domains:
            raise UsageError(
                f"{provider} offers no CalDAV with a password.",
                "Add the calendar by its ICS address instead.",
            )
    known = next((url for url, domains in _PROVIDERS.items() if domain in domains), None)
    return known or await _announced(domain) or f"https://{domain}/"


async def entry_point(url: str, ca_file: Path | None) -> str:
    """Where CalDAV starts on a server that is given without a path."""
    if urlsplit(url).path.strip("/"):
        return url
    well_known = f"{url.rstrip('/')}/.well-known/caldav"
    async with request("PROPFIND", well_known, ca_file, {"Depth": "0"}) as response:
        redirected = "/.well-known/" not in response.url.path
        return str(response.url) if redirected and response.status in (207, 401) else url


async def _announced(domain: str) -> str | None:
    from dns.asyncresolver import resolve
    from dns.exception import DNSException

    service = f"_caldavs._tcp.{domain}."
    try:
        records = await resolve(service, "SRV", lifetime=DNS_SECONDS)
    except DNSException:
        return None
    best = min(records, key=lambda record: (record.priority, -record.weight))
    host = str(best.target).rstrip(".")
    if not host:  # says that there is no such service
        return None
    try:
        notes = await resolve(service, "TXT", lifetime=DNS_SECONDS)
        paths = [text[5:] for note in notes for text in note.strings if text.startswith(b"path=/")]
    except DNSException:
        paths = []
    port = "" if best.port == 443 else f":{best.port}"
    return f"https://{host}{port}{paths[0].decode(errors='replace') if paths else '/'}"
