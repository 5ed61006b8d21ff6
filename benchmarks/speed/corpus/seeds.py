"""Many people's real mail, recast as one owner's, with its rare words and people made variable.

A variable letter is stored with its high bit set. One `bytes.translate` then spells a whole
message for an era, which is what makes half a million messages quick to write.
"""

import email
import gzip
import random
import re
from collections import Counter
from email.utils import parsedate_to_datetime
from string import ascii_letters
from typing import NamedTuple

OWNER = "alex.rivera@example.org"
COLLEAGUES = tuple(
    f"{name}@example.org"
    for name in ("priya.nairan", "tomas.beckert", "ines.okafor", "mei.lindqvist", "omar.haddadi")
)
FOLDED_SENDERS = 100
"""So many of the commonest senders become the five colleagues, most of them the first."""
FOLDING = (0, 1, 0, 2, 0, 3, 1, 4)
LASTING_SENDERS = 300
OWNER_STARTS = 0.27
WITHOUT_OWNER = 0.03
RARE_MESSAGES = 50
THREAD_GAP_SECONDS = 14 * 24 * 3600

_VARIABLE = bytes.maketrans(ascii_letters.encode(), bytes(ord(x) | 0x80 for x in ascii_letters))
_LONG_WORD = re.compile(rb"([A-Za-z]{4,})")
_ADDRESS = re.compile(r"[a-z0-9][a-z0-9_-]*(?:\.+[a-z0-9_-]+)*@[a-z0-9-]+(?:\.[a-z0-9-]+)+")
_PREFIXES = re.compile(rb"^(?:(?:re|fwd?) ?: ?)+", re.IGNORECASE)


class Seed(NamedTuple):
    thread: int
    sender: bytes
    to: list
    cc: list
    subject: bytes
    body: bytes


class _Original(NamedTuple):
    time: float
    sender: str
    to: list
    cc: list
    subject: bytes
    body: bytes


def spelling(era):
    """A table for `bytes.translate`. Era 0 keeps the real words."""
    chance, letters, replacements = random.Random(era), "", ""
    for group in ("aeiou", "bcdfghjklmnpqrstvwxyz"):
        letters += group
        replacements += "".join(chance.sample(group, len(group))) if era else group
    variable = (letters + letters.upper()).encode().translate(_VARIABLE)
    return bytes.maketrans(variable, (replacements + replacements.upper()).encode())


def name_of(address):
    return " ".join(re.findall("[a-z]+", address.partition("@")[0])).title()


def topic_of(subject):
    return _PREFIXES.sub(b"", subject)


def read_seeds(data):
    """Every message of the mbox files in `data`, oldest first."""
    originals = sorted(_originals(data))
    senders = [address for address, _ in Counter(x.sender for x in originals).most_common()]
    folded = {
        address: COLLEAGUES[FOLDING[rank % len(FOLDING)]]
        for rank, address in enumerate(senders[:FOLDED_SENDERS])
    }
    lasting = {OWNER, *COLLEAGUES, *senders[:LASTING_SENDERS]}
    rare = _rare_words(originals)
    chance, owners, seeds = random.Random(0), {}, []

    def parties(addresses, owner):
        recast = (OWNER if each == owner else folded.get(each, each) for each in addresses)
        return [_party(each, lasts=each in lasting) for each in dict.fromkeys(recast)]

    for thread, each in zip(_threads(originals), originals, strict=True):
        if thread not in owners:
            starts = each.to and chance.random() < OWNER_STARTS
            owners[thread] = each.sender if starts else next(iter(each.to), OWNER)
        owner, to = owners[thread], each.to
        if chance.random() < WITHOUT_OWNER:
            to = ["everyone@example.org"]
        elif owner not in (each.sender, *to, *each.cc):
            to = [*to, owner]
        (sender,) = parties([each.sender], owner)
        texts = _marked(each.subject, rare), _marked(each.body, rare)
        seeds.append(Seed(thread, sender, parties(to, owner), parties(each.cc, owner), *texts))
    return seeds


def _originals(data):
    for part in sorted(data.glob("part-*.mbox.gz")):
        for entry in gzip.decompress(part.read_bytes()).split(b"\nFrom "):
            message = email.message_from_bytes(entry.partition(b"\n")[2])
            sender, to, cc = (
                _ADDRESS.findall(str(message.get(name, "")).lower())
                for name in ("From", "To", "Cc")
            )
            yield _Original(
                parsedate_to_datetime(message["Date"]).timestamp(),
                next(iter(sender), "unknown@example.org"),
                to,
                cc,
                " ".join(str(message.get("Subject", "")).split()).encode("ascii", "ignore"),
                message.get_payload(decode=True).decode("ascii", "ignore").encode(),
            )


def _threads(originals):
    """A number for each message, shared by a reply and what came shortly before on its topic."""
    latest = {}
    for number, each in enumerate(originals):
        topic = topic_of(each.subject)
        thread, time = latest.get(topic.lower(), (number, 0))
        if not topic or topic == each.subject or each.time - time > THREAD_GAP_SECONDS:
            thread = number
        latest[topic.lower()] = thread, each.time
        yield thread


def _rare_words(originals):
    counts = Counter()
    for each in originals:
        counts.update(set(_LONG_WORD.findall((each.subject + b" " + each.body).lower())))
    return {
        form: form.translate(_VARIABLE)
        for word, count in counts.items()
        if count < RARE_MESSAGES
        for form in (word, word.title(), word.upper())
    }


def _marked(text, rare):
    pieces = _LONG_WORD.split(text)
    return b"".join(map(rare.get, pieces, pieces, strict=True))


def _party(address, *, lasts):
    mailbox, domain = re.sub(r"\.+", ".", address).split("@")
    person = f"{name_of(address)} <{mailbox}".lstrip().encode()
    return (person if lasts else person.translate(_VARIABLE)) + f"@{domain}>".encode()
