"""When two messages are the same one.

A Message-ID alone will not do: broken programs repeat it or leave it out. Nor will the bytes:
each copy has its own route in its header, and a list adds a tag and a footer.
"""

import re
from hashlib import blake2b

from prebrief.api import Party
from prebrief_plugins.formats.mail import headers
from prebrief_plugins.formats.mail.mime import Part

_LIST_TAG = re.compile(r"\[[^\[\]]*+\]")
_FOOTER_RULE = re.compile(r"\n(?:--|__|-=|==)")
_WHITESPACE = b" \t\r\n"


def identity_of(
    message: Part, sender: Party | None, subject: str, text: str, files: tuple[str, ...]
) -> str:
    message_id = headers.message_ids(message.field("message-id"))
    facts = [*message_id, message.field("date"), sender.address if sender else ""]
    if message_id:
        footer = _FOOTER_RULE.search(text)
        facts += [_LIST_TAG.sub("", subject), text[: footer.start()] if footer else text]
    else:
        facts += [message.field("to"), subject, text, *files]
    content = "\0".join(facts).encode(errors="replace").translate(None, _WHITESPACE)
    return blake2b(content, digest_size=16).hexdigest()
