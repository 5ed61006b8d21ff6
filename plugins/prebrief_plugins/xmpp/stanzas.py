"""What a message stanza says. Anyone can write one, so nothing in it is assumed well formed."""

from dataclasses import dataclass
from xml.etree.ElementTree import Element

from prebrief.api import Party

OMEMO = "{eu.siacs.conversations.axolotl}"
MUC_USER = "{http://jabber.org/protocol/muc#user}"

_SEALED = (
    f"{OMEMO}encrypted/{OMEMO}payload",
    "{urn:xmpp:omemo:2}encrypted/{urn:xmpp:omemo:2}payload",
    "{urn:xmpp:openpgp:0}openpgp",
    "{jabber:x:encrypted}x",
)
_FASTENED = "{urn:xmpp:fasten:0}apply-to"
_RETRACTIONS = (
    "{urn:xmpp:message-retract:1}retract",
    _FASTENED + "[{urn:xmpp:message-retract:0}retract]",
    _FASTENED + "[{urn:xmpp:message-moderate:0}moderated]",
)
_REPLY_QUOTE = "{urn:xmpp:fallback:0}fallback[@for='urn:xmpp:reply:0']/{urn:xmpp:fallback:0}body"


def bare(jid: str) -> str:
    return jid.partition("/")[0].lower()


def occupant(jid: str) -> Party:
    """Someone known only by their nickname in a room."""
    return Party(jid.lower(), jid.partition("/")[2])


@dataclass(frozen=True, slots=True)
class Message:
    xml: Element

    @property
    def id(self) -> str:
        return self.xml.get("id", "")

    @property
    def origin_id(self) -> str:
        return self._attribute("{urn:xmpp:sid:0}origin-id") or self.id

    @property
    def kind(self) -> str:
        return self.xml.get("type", "normal")

    @property
    def is_personal(self) -> bool:
        return self.kind in ("chat", "normal")

    @property
    def sender(self) -> str:
        return self.xml.get("from", "")

    @property
    def recipient(self) -> str:
        return self.xml.get("to", "")

    @property
    def body(self) -> str:
        return self.xml.findtext("{jabber:client}body", "")

    @property
    def is_sealed(self) -> bool:
        """Whether its text is encrypted, so that the body is only a client's stand-in."""
        announced = self.body and self._has("{urn:xmpp:eme:0}encryption")
        return bool(announced or self.body.startswith("?OTR") or any(map(self._has, _SEALED)))

    @property
    def omemo(self) -> Element | None:
        """The encrypted text or, where the message is not sealed, only keys."""
        return self.xml.find(f"{OMEMO}encrypted")

    @property
    def corrects(self) -> str:
        return self._attribute("{urn:xmpp:message-correct:0}replace")

    @property
    def retracts(self) -> str:
        return next(filter(None, map(self._attribute, _RETRACTIONS)), "")

    @property
    def answers(self) -> str:
        return self._attribute("{urn:xmpp:reply:0}reply")

    @property
    def is_reaction(self) -> bool:
        return self._has("{urn:xmpp:reactions:0}reactions")

    @property
    def is_via_room(self) -> bool:
        return self._has(f"{MUC_USER}x")

    @property
    def real_sender(self) -> str:
        """In the archive of a room that is not anonymous, who is behind the nickname."""
        # The room adds its own element after any that the writer made up.
        items = self.xml.findall(f"{MUC_USER}x/{MUC_USER}item")
        return bare(items[-1].get("jid", "")) if items else ""

    @property
    def occupant_id(self) -> str:
        """A room's name for the writer, which unlike a nickname nobody else can take."""
        return self._attribute("{urn:xmpp:occupant-id:0}occupant-id")

    @property
    def invites_to(self) -> str:
        return bare(self._attribute("{jabber:x:conference}x", "jid"))

    @property
    def claimed_inviter(self) -> str:
        """Who is inviting, according to the room that passes an invitation on."""
        return bare(self._attribute(f"{MUC_USER}x/{MUC_USER}invite", "from"))

    def archive_id(self, archive: str) -> str:
        stamps = self.xml.iterfind("{urn:xmpp:sid:0}stanza-id")
        return next((each.get("id", "") for each in stamps if each.get("by") == archive), "")

    def without_quote(self, text: str) -> str:
        """`text`, its body or what was decrypted, less the quotation that a reply begins with."""
        try:
            start, end = (int(self._attribute(_REPLY_QUOTE, name)) for name in ("start", "end"))
        except ValueError:
            return text
        return text[:start] + text[end:] if 0 <= start <= end <= len(text) else text

    def _has(self, path: str) -> bool:
        return self.xml.find(path) is not None

    def _attribute(self, path: str, name: str = "id") -> str:
        element = self.xml.find(path)
        return "" if element is None else element.get(name, "")
