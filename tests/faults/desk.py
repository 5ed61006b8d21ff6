"""The smallest set-up with a real chat: XMPP, and whatever a test adds."""

from dataclasses import dataclass
from pathlib import Path

from prebrief.store import Store
from tests.faults.owners import XmppOwner
from tests.program import table


@dataclass
class Desk:
    home: Path
    address: str
    owner: XmppOwner
    chat: dict

    def configure(self, *tables, **chat):
        config = table("chats.xmpp", **self.chat, **chat) + "".join(tables)
        (self.home / "config.toml").write_text(config)

    def look(self, query):
        with Store.open(self.home / "store.db") as store:
            return query(store)
