"""Finding the IMAP server for a mail address. No password is sent here."""

from dataclasses import dataclass

from dns.asyncresolver import resolve
from dns.exception import DNSException

from prebrief_plugins.sources.imap.settings import USUAL_PORTS, Security

DNS_SECONDS = 5


@dataclass(frozen=True, slots=True)
class Server:
    host: str
    port: int = USUAL_PORTS["tls"]
    security: Security = "tls"
    advice: str = ""
    needs_token: bool = False


_APP_PASSWORD = "This provider wants an app password. Make one in your account's security settings."
_GOOGLE = Server("imap.gmail.com", advice=_APP_PASSWORD)
_MICROSOFT = Server(
    "outlook.office365.com",
    advice="Microsoft takes no password for IMAP, only an OAuth token. See docs/mail.md.",
    needs_token=True,
)
_FASTMAIL = Server("imap.fastmail.com", advice=_APP_PASSWORD)
_ICLOUD = Server("imap.mail.me.com", advice=_APP_PASSWORD)
_YAHOO = Server("imap.mail.yahoo.com", advice=_APP_PASSWORD)
_PROTON = Server(
    "127.0.0.1",
    1143,
    "starttls",
    advice="Proton Mail Bridge must run here. Use the password that it shows.",
)

_BY_DOMAIN = {
    **dict.fromkeys(("gmail.com", "googlemail.com"), _GOOGLE),
    **dict.fromkeys(("outlook.com", "hotmail.com", "live.com"), _MICROSOFT),
    **dict.fromkeys(("fastmail.com", "fastmail.fm"), _FASTMAIL),
    **dict.fromkeys(("icloud.com", "me.com", "mac.com"), _ICLOUD),
    **dict.fromkeys(("proton.me", "protonmail.com", "pm.me"), _PROTON),
    "yahoo.com": _YAHOO,
}
# A domain of one's own shows its provider by where its mail is delivered.
_BY_MAIL_EXCHANGER = {
    ".google.com.": _GOOGLE,
    ".googlemail.com.": _GOOGLE,
    ".protection.outlook.com.": _MICROSOFT,
    ".mx.microsoft.": _MICROSOFT,
    ".messagingengine.com.": _FASTMAIL,
    ".mail.icloud.com.": _ICLOUD,
    ".yahoodns.net.": _YAHOO,
    ".protonmail.ch.": _PROTON,
}
_SERVICES: dict[str, Security] = {"_imaps": "tls", "_imap": "starttls"}


async def server_of(domain: str) -> Server:
    """The likeliest server for addresses at a domain."""
    domain = domain.lower()
    if "." not in domain:
        return Server(domain)
    return (
        _BY_DOMAIN.get(domain)
        or await _announced(domain)
        or await _hosted(domain)
        or Server(f"imap.{domain}")
    )


async def _announced(domain: str) -> Server | None:
    """By SRV records, as RFC 6186 lays out."""
    for service, security in _SERVICES.items():
        try:
            records = await resolve(f"{service}._tcp.{domain}.", "SRV", lifetime=DNS_SECONDS)
        except DNSException:
            continue
        best = min(records, key=lambda record: (record.priority, -record.weight))
        if host := str(best.target).rstrip("."):  # A lone dot says that there is no such service.
            return Server(host, best.port, security)
    return None


async def _hosted(domain: str) -> Server | None:
    try:
        records = await resolve(f"{domain}.", "MX", lifetime=DNS_SECONDS)
    except DNSException:
        return None
    exchanger = str(min(records, key=lambda record: record.preference).exchange).lower()
    known = (server for ending, server in _BY_MAIL_EXCHANGER.items() if exchanger.endswith(ending))
    return next(known, None)
