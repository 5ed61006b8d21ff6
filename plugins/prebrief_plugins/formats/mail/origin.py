"""Who is behind a message, going by its header."""

import re

from prebrief.api import Origin, Party
from prebrief_plugins.formats.mail import headers
from prebrief_plugins.formats.mail.mime import Part

_AUTOMATIC_FIELDS = frozenset(
    {"x-autoreply", "x-autorespond", "x-failed-recipients", "x-cron-env", "x-github-reason"}
    | {"x-gitlab-project", "x-jira-fingerprint", "x-bugzilla-reason"}
)
_CAMPAIGN_FIELDS = frozenset({"x-campaign", "x-campaign-id", "x-campaignid", "x-mc-user"})
# Only mailboxes that nobody writes from. People do write as info@, support@ and billing@.
_ROBOT = re.compile(
    r"(?:[^@]*[._+-])?(?:no[._-]?reply|do[._-]?not[._-]?reply)(?:[._+-][^@]*)?@"
    r"|(?:mailer-daemon|postmaster|(?:\w+-)?notifications?|bounces?|alerts?)(?:\+[^@]*)?@"
)
_PUBLISHER = re.compile(r"newsletters?@")
_AUTOMATIC_SUBJECT = re.compile(
    r"(?:automatic reply|auto[ -]?(?:reply|response)|out of (?:the )?office (?:auto)?reply"
    r"|automatische antwort|abwesenheitsnotiz|réponse automatique|respuesta automática"
    r"|resposta automática|risposta automatica|automatisch antwoord|automatiskt? svar"
    r"|undeliverable|returned mail|delivery failure|unzustellbar|non remis) ?:"
    r"|delivery status notification|undelivered mail returned",
    re.IGNORECASE,
)


def origin_of(message: Part, sender: Party | None, subject: str) -> Origin:
    address = sender.address if sender else ""
    precedence = message.field("precedence").strip().lower()
    if _is_automatic(message, subject) or precedence == "auto_reply":
        return Origin.AUTOMATIC
    unsubscribable = "list-unsubscribe" in message.fields
    if _ROBOT.match(address):
        return Origin.BULK if unsubscribable else Origin.AUTOMATIC
    if _PUBLISHER.match(address) or not _CAMPAIGN_FIELDS.isdisjoint(message.fields):
        return Origin.BULK
    if _is_discussion(message, precedence):
        return Origin.LIST
    if unsubscribable or "list-id" in message.fields or precedence in ("bulk", "junk"):
        return Origin.BULK
    return Origin.PERSON


def _is_automatic(message: Part, subject: str) -> bool:
    submitted = message.field("auto-submitted").lower()
    return (
        (submitted.startswith("auto-") and not submitted.startswith("auto-forwarded"))
        or message.media_type == "multipart/report"
        or message.field("return-path").strip() == "<>"
        or not _AUTOMATIC_FIELDS.isdisjoint(message.fields)
        or _AUTOMATIC_SUBJECT.match(subject) is not None
    )


def _is_discussion(message: Part, precedence: str) -> bool:
    fields = message.fields
    if "list-post" in fields:
        return "<" in fields["list-post"]  # An announcement list says "NO".
    if "list-unsubscribe-post" in fields:
        return False
    if "list-id" not in fields and "mailing-list" not in fields:
        return precedence == "list" and "list-unsubscribe" not in fields
    if precedence == "list" or "in-reply-to" in fields or "mailing-list" in fields:
        return True
    return not precedence and "list-unsubscribe" not in fields


def sender_of(message: Part) -> Party | None:
    """The writer, even where a list has put its own address in From to satisfy DMARC."""
    senders = headers.parties(message.field("from") or message.field("sender"))
    if not senders:
        return None
    posting_address = message.field("list-post").lower()
    if f"mailto:{senders[0].address}>" in posting_address:
        for name in ("x-original-from", "x-mailfrom", "reply-to"):
            for party in headers.parties(message.field(name)):
                if party.address != senders[0].address:
                    return party
    return senders[0]
