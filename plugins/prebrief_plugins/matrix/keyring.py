"""nio's Olm machine and key store, made to outlive a crash and to hold years of room keys."""

import logging
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from functools import lru_cache
from pathlib import Path

import peewee  # type: ignore[import-untyped]
import vodozemac
from nio.crypto import GroupSessionStore, InboundGroupSession, Olm
from nio.events import OlmEvent
from nio.store import MegolmInboundSessions, SqliteStore

from prebrief.api import Unavailable
from prebrief_plugins.matrix.values import Json, text_at

CACHED_ROOM_KEYS = 500

# nio logs whole events that it finds fault with, and peewee logs the keys that it stores.
for _library in ("nio", "peewee"):
    logging.getLogger(_library).setLevel(logging.CRITICAL + 1)


class _Store(SqliteStore):  # type: ignore[misc]
    def load_inbound_group_sessions(self) -> GroupSessionStore:
        """None: they are looked up as they are needed, where nio would load them all."""
        return GroupSessionStore()

    def load_room_key(self, session_id: str) -> InboundGroupSession | None:
        with self.database.bind_ctx([MegolmInboundSessions], bind_refs=False, bind_backrefs=False):
            row = MegolmInboundSessions.get_or_none(session_id=session_id)
        return row and InboundGroupSession.from_pickle(
            row.session, row.fp_key, row.sender_key, row.room_id
        )


class Keyring(Olm):  # type: ignore[misc]
    def __init__(self, store: _Store) -> None:
        super().__init__(store.user_id, store.device_id, store)
        self.room_key = lru_cache(CACHED_ROOM_KEYS)(store.load_room_key)
        self.broken_channels: set[tuple[str, str]] = set()
        """Each user and Curve25519 key from which something came that could not be decrypted."""
        self._arrived: set[str] = set()
        self._data_version: int | None = None

    def receive(self, events: list[Json]) -> None:
        """Take in to-device events. Each decrypts only once, so their effects are one commit."""
        encrypted = [event for event in events if event.get("type") == "m.room.encrypted"]
        if not encrypted:
            return
        with self.store.database.atomic("IMMEDIATE"):
            for event in encrypted:
                try:
                    self.decrypt_event(OlmEvent.from_dict(event))
                except vodozemac.SessionCreationException:
                    sender_key = text_at(event, "content", "sender_key")
                    self._mark_device_for_unwedging(event["sender"], sender_key)
                except ValueError, LookupError, TypeError, AttributeError, RecursionError:
                    continue  # Anyone can send these, so a malformed one must not stop the sync.
            self.save_account()

    def add_room_keys(self, keys: Iterable[InboundGroupSession]) -> None:
        """Keep each key, unless one that opens as many of its session's messages is here."""
        with self.store.database.atomic("IMMEDIATE"):
            for key in keys:
                held = self.store.load_room_key(key.id)
                if held is None or key.first_known_index < held.first_known_index:
                    self.save_inbound_group_session(key)
                    self._arrived.add(key.id)
        self.room_key.cache_clear()

    def take_arrivals(self) -> set[str] | None:
        """The sessions whose keys came since the last call. None: any may have."""
        arrived, self._arrived = self._arrived, set()
        # SQLite changes this number when another process writes, as `prebrief login` does.
        before, self._data_version = self._data_version, self.store.database.data_version
        if before == self._data_version:
            return arrived
        self.room_key.cache_clear()
        return None

    def new_public_keys(self, *, with_device: bool, held: int, with_fallback: bool) -> Json:
        """The body of an upload. The private halves are saved before it can be sent."""
        self.account.shared = not with_device
        self.uploaded_key_count = held
        body: Json = self.share_keys() if self.should_upload_keys else {"one_time_keys": {}}
        body["one_time_keys"] = _named_by_value(body["one_time_keys"].values())
        if with_fallback:
            account = self.account._account
            if not account.fallback_key:
                account.generate_fallback_key()
            (public,) = account.fallback_key.values()
            key = {"key": public.to_base64(), "fallback": True}
            signatures = {self.user_id: {f"ed25519:{self.device_id}": self.sign_json(key)}}
            body["fallback_keys"] = _named_by_value([key | {"signatures": signatures}])
        self.save_account()
        return body

    def create_group_session(
        self, sender_key: str, sender_fp_key: str, room_id: str, session_id: str, session_key: str
    ) -> None:
        self.add_room_keys([InboundGroupSession(session_key, sender_fp_key, sender_key, room_id)])

    def _mark_device_for_unwedging(self, sender: str, sender_key: str) -> None:
        self.broken_channels.add((sender, sender_key))


def _named_by_value(keys: Iterable[Json]) -> Json:
    # nio numbers its keys, and after a restore from backup the server would refuse a number reused.
    return {f"signed_curve25519:{key['key'][:12]}": key for key in keys}


@contextmanager
def open_keyring(folder: Path, user: str, device: str) -> Iterator[Keyring]:
    file = folder / "keys.db"
    file.touch(mode=0o600)
    try:
        store = _Store(user, device, str(folder), database_name=file.name)
        try:
            yield Keyring(store)
        finally:
            store.database.close()
    except peewee.DatabaseError as error:
        raise Unavailable(
            f"Cannot use the Matrix keys in {file}: {error}.",
            "Check the disk. If the file is damaged, restore it from a backup or delete it.",
        ) from None
