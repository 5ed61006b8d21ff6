"""Looking over an account for mail that has come and gone.

The store's own places say what has been fetched, so a sync can stop anywhere and lose nothing.
"""

from collections.abc import Iterable

from prebrief.api.sources import Feed
from prebrief_plugins.sources.imap.connection import Connection, Declined
from prebrief_plugins.sources.imap.folder import Folder, locator_of, prefix_of, stem_of, stored_uids
from prebrief_plugins.sources.imap.folders import Folders, list_folders

_IDS_A_SEARCH = 25


class Survey:
    def __init__(
        self, connection: Connection, feed: Feed, chosen: tuple[str, ...], prefixes: Iterable[str]
    ) -> None:
        self._connection = connection
        self._feed = feed
        self._chosen = chosen
        self._layout: Folders | None = None
        self._abandoned: set[str] = set()
        self._gone: set[str] = set()
        self._gone_at_start: set[str] = set()
        self.folders: dict[str, Folder] = {}
        self.prefixes = set(prefixes)
        """Those under which the store may hold places."""
        self.notices: list[str] = []

    @property
    def backlog(self) -> int:
        queued = sum(len(each.backlog) + len(each.arrived) for each in self.folders.values())
        return queued + len(self._gone)

    @property
    def inbox(self) -> Folder | None:
        wanted = self._layout.wanted if self._layout else ()
        return self.folders.get(wanted[0]) if wanted else None

    async def look(self) -> bool:
        """Queue what is new and note what has gone. Gives whether there was any of either."""
        is_first = self._layout is None
        layout = self._layout = await list_folders(self._connection, self._chosen)
        self.notices = [f"The server has no folder named {name}." for name in layout.missing]
        names = layout.wanted + layout.others
        self.folders = {name: self.folders[name] for name in names if name in self.folders}
        changed = False
        refused = []
        for name in names:
            try:
                changed |= await self._look_in(name, name in layout.wanted, is_first)
            except Declined:
                if name in layout.wanted[:1]:
                    raise
                refused.append(name)
                self.notices.append(f"The server would not open the mail folder {name}.")
        changed |= await self._note_lost_folders(refused)
        if is_first:
            self._gone_at_start = set(self._gone)
        return changed

    async def _look_in(self, name: str, is_wanted: bool, is_first: bool) -> bool:
        items = ["MESSAGES", "UIDNEXT", "UIDVALIDITY"]
        if b"CONDSTORE" in self._connection.capabilities:
            items.append("HIGHESTMODSEQ")
        status = await self._connection.call("folder_status", name, items)
        folder = self.folders.get(name)
        if folder is None or folder.validity != status[b"UIDVALIDITY"]:
            folder = await self._load(name, status[b"UIDVALIDITY"])
        if folder.status == status:
            return False
        folder.status = None
        appeared, vanished = await folder.changes(self._connection)
        folder.status = status
        if self._gone:
            self._gone.difference_update(locator_of(folder.prefix, uid) for uid in appeared)
        self._gone.update(locator_of(folder.prefix, uid) for uid in vanished)
        folder.unqueue(vanished)
        if is_wanted:
            (folder.backlog if is_first else folder.arrived).extend(sorted(appeared))
        return bool(appeared or vanished)

    async def _load(self, name: str, validity: int) -> Folder:
        prefix = prefix_of(name, validity)
        self.folders[name] = Folder(name, validity, await stored_uids(self._feed, prefix))
        self.prefixes.add(prefix)
        if prefix in self._abandoned:
            self._abandoned.remove(prefix)
            self._gone = {locator for locator in self._gone if not locator.startswith(prefix)}
        return self.folders[name]

    async def _note_lost_folders(self, refused: list[str]) -> bool:
        """Those that were deleted, renamed, or given a new UIDVALIDITY."""
        present = {folder.prefix for folder in self.folders.values()}
        unknown = tuple(map(stem_of, refused))
        lost = [
            prefix
            for prefix in self.prefixes - present - self._abandoned
            if not prefix.startswith(unknown)
        ]
        for prefix in lost:
            if uids := await stored_uids(self._feed, prefix):
                self._gone.update(locator_of(prefix, uid) for uid in uids)
                self._abandoned.add(prefix)
            else:
                self.prefixes.remove(prefix)
        return bool(lost)

    async def take_removed(self) -> list[str]:
        """The places that can go, because mail that moved from them is stored at its new place.

        Call this only after a look that found no change: a look takes time, and can see a moving
        message leave one folder without seeing it arrive in another.
        """
        folders = self.folders.values()
        ready = self._gone
        if any(folder.backlog for folder in folders):
            ready = ready - self._gone_at_start
        if not ready or any(folder.arrived for folder in folders) or await self._follow(ready):
            return []
        self._gone = self._gone - ready
        return sorted(ready)

    async def _follow(self, locators: set[str]) -> bool:
        """Queue mail that has moved to a folder that is not read. Gives whether there was any."""
        names = self._layout.others if self._layout else ()
        others = [self.folders[name] for name in names if name in self.folders]
        if not others:
            return False
        message_ids = [
            version
            for locator in locators
            for version in (await self._feed.known(locator)).values()
            if version
        ]
        for folder in others:
            if message_ids and folder.status:
                for uid in await self._search(folder, message_ids):
                    stored = await self._feed.known(locator_of(folder.prefix, uid))
                    if not stored and uid not in folder.withheld:
                        folder.arrived.append(uid)
        return any(folder.arrived for folder in others)

    async def _search(self, folder: Folder, message_ids: list[str]) -> list[int]:
        await folder.open(self._connection)
        found: set[int] = set()
        for start in range(0, len(message_ids), _IDS_A_SEARCH):
            some = message_ids[start : start + _IDS_A_SEARCH]
            quoted = (each.replace("\\", "\\\\").replace('"', '\\"') for each in some)
            tests = " ".join(f'HEADER Message-ID "{each}"' for each in quoted)
            criteria = f"UNDELETED {'OR ' * (len(some) - 1)}{tests}"
            found.update(await self._connection.call("search", criteria))
        return sorted(found)
