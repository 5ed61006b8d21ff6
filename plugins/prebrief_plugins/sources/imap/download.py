"""Fetching mail in batches of bounded size, without marking it as seen."""

from collections import Counter
from dataclasses import dataclass, field
from datetime import UTC, datetime, timedelta, timezone

from prebrief.api import Unavailable, Unreadable
from prebrief.api.formats import Blob
from prebrief.api.sources import Entry
from prebrief_plugins.formats.mail import MAX_MESSAGE_BYTES, TOO_LARGE
from prebrief_plugins.formats.mail.mime import Part
from prebrief_plugins.sources.imap.connection import Connection, Declined
from prebrief_plugins.sources.imap.folder import Folder, locator_of

BATCH_MESSAGES = 200
BATCH_BYTES = 8 * 2**20
MOST_TRIES = 3


@dataclass(slots=True)
class Download:
    entries: list[Entry] = field(default_factory=list)
    withheld: list[int] = field(default_factory=list)
    """The server did not give these. They may be gone, or damaged."""
    count: int = 0
    """How many of the UIDs were dealt with, from the first on."""
    size: int = 0
    oldest: float | None = None


class Downloader:
    """Singles out a damaged message, for which a server fails the whole batch.

    It outlives connections, because some servers fail by hanging up.
    """

    def __init__(self) -> None:
        self._failures: Counter[str] = Counter()

    async def download(self, connection: Connection, folder: Folder, uids: list[int]) -> Download:
        """Fetch as many of these as make one batch."""
        locators = [locator_of(folder.prefix, uid) for uid in uids]
        if self._failures[locators[0]] >= MOST_TRIES:
            self._failures[locators[0]] -= 1  # It gets one more try when it is next asked for.
            return Download(withheld=uids[:1], count=1)
        if any(locator in self._failures for locator in locators):
            uids, locators = uids[:1], locators[:1]
        try:
            result = await _download(connection, folder, uids)
        except Unavailable as error:
            self._failures.update(locators)
            if isinstance(error, Declined):
                return Download()
            raise
        del self._failures[locators[0]]
        return result


async def _download(connection: Connection, folder: Folder, uids: list[int]) -> Download:
    await folder.open(connection)
    summaries = await connection.call("fetch", uids, ["RFC822.SIZE", "INTERNALDATE"])
    result = Download()
    received: dict[int, datetime] = {}
    for uid in uids:
        summary = summaries.get(uid, {})
        size = summary.get(b"RFC822.SIZE") or 0
        date = _portable(summary.get(b"INTERNALDATE") or datetime.now(UTC))
        if size > MAX_MESSAGE_BYTES:
            refusal = Unreadable(f"{_named(folder, date)}: {TOO_LARGE}")
            result.entries.append(Entry(locator_of(folder.prefix, uid), (refusal,)))
        elif received and result.size + size > BATCH_BYTES:
            break
        else:
            received[uid] = date
            result.size += size
        result.count += 1
    bodies = await connection.call("fetch", list(received), ["BODY.PEEK[]"])
    for uid, date in received.items():
        data = bodies.get(uid, {}).get(b"BODY[]")
        if isinstance(data, bytes):
            blob = Blob(name=_named(folder, date), data=data, date=date, format="mail")
            result.entries.append(Entry(locator_of(folder.prefix, uid), blob, _message_id(data)))
        else:
            result.withheld.append(uid)
    result.oldest = min(received.values()).timestamp() if received else None
    return result


def _portable(moment: datetime) -> datetime:
    """IMAPClient's own class of zone cannot be sent to a worker process."""
    return moment.replace(tzinfo=timezone(moment.utcoffset() or timedelta()))


def _named(folder: Folder, received: datetime) -> str:
    return f"the mail of {received:%Y-%m-%d %H:%M} in {folder.name}"


def _message_id(data: bytes) -> str:
    """Kept as the place's version, so that the message can be looked for once it has moved."""
    head = data[: data.find(b"\r\n\r\n")]
    message_id = Part(head).field("message-id").strip()
    return message_id if message_id.isascii() and message_id.isprintable() else ""
