import json

import pytest
import vodozemac
from hypothesis import given
from hypothesis import strategies as st
from nio.crypto import InboundGroupSession, OlmDevice

from prebrief.api import Unavailable
from prebrief_plugins.matrix.events import ENCRYPTED, MESSAGE, open_event
from prebrief_plugins.matrix.keyring import open_keyring

ADA, TOM, ROOM = "@ada:example.org", "@tom:example.org", "!room:example.org"
MEGOLM = "m.megolm.v1.aes-sha2"


class Pair:
    """Tom's device, with a channel to ours."""

    def __init__(self, ours, toms):
        self.ours, self._toms = ours, toms
        published = ours.new_public_keys(with_device=True, held=0, with_fallback=False)
        key = next(iter(published["one_time_keys"].values()))["key"]
        self._device = OlmDevice(ADA, "OURS", ours.account.identity_keys)
        self._channel = toms.create_session(key, self._device.curve25519)

    def to_device(self, kind, content):
        encrypted = self._toms._olm_encrypt(self._channel, self._device, kind, content)
        return {"type": ENCRYPTED, "sender": TOM, "content": encrypted}

    def room_key(self, session):
        key = {"session_id": session.session_id, "session_key": session.session_key.to_base64()}
        return self.to_device("m.room_key", {"algorithm": MEGOLM, "room_id": ROOM, **key})


def sealed(session, room=ROOM):
    message = {"type": MESSAGE, "room_id": room, "content": {"body": "Hello"}}
    ciphertext = session.encrypt(json.dumps(message).encode()).to_base64()
    # No sender_key or device_id: they are deprecated, and newer clients leave them out.
    content = {"algorithm": MEGOLM, "session_id": session.session_id, "ciphertext": ciphertext}
    return {"type": ENCRYPTED, "sender": TOM, "event_id": "$one", "content": content}


@pytest.fixture(scope="module")
def pair(tmp_path_factory):
    with (
        open_keyring(tmp_path_factory.mktemp("ours"), ADA, "OURS") as ours,
        open_keyring(tmp_path_factory.mktemp("toms"), TOM, "TOMS") as toms,
    ):
        yield Pair(ours, toms)


def test_a_key_shared_again_later_does_not_shut_earlier_messages(pair):
    session = vodozemac.GroupSession()
    first_key, message = pair.room_key(session), sealed(session)
    pair.ours.receive([first_key, pair.room_key(session)])
    assert open_event(pair.ours, ROOM, message).content == {"body": "Hello"}


def test_a_backed_up_key_opens_what_a_later_one_could_not(pair):
    session = vodozemac.GroupSession()
    earlier = InboundGroupSession(session.session_key.to_base64(), "ed25519", "curve25519", ROOM)
    message = sealed(session)
    pair.ours.receive([pair.room_key(session)])
    assert open_event(pair.ours, ROOM, message).awaited_session == session.session_id
    pair.ours.add_room_keys([earlier])
    assert open_event(pair.ours, ROOM, message).content == {"body": "Hello"}


def test_a_message_counts_only_in_its_own_room(pair):
    session = vodozemac.GroupSession()
    pair.ours.receive([pair.room_key(session)])
    assert open_event(pair.ours, ROOM, sealed(session, "!other:example.org")).type != MESSAGE
    assert open_event(pair.ours, "!other:example.org", sealed(session)).type != MESSAGE


def test_a_failure_midway_leaves_the_key_to_be_received_again(tmp_path, monkeypatch):
    def fail(key):
        raise OSError

    session = vodozemac.GroupSession()
    with open_keyring(tmp_path, ADA, "OURS") as ours, open_keyring(tmp_path, TOM, "TOMS") as toms:
        event = Pair(ours, toms).room_key(session)
        monkeypatch.setattr(ours, "save_inbound_group_session", fail)
        with pytest.raises(OSError):  # noqa: PT011
            ours.receive([event])
    with open_keyring(tmp_path, ADA, "OURS") as ours:
        ours.receive([event])
        assert ours.room_key(session.session_id)


junk = st.sampled_from([None, 0, 1, [], {}, "", "AAAA", "A" * 43, "Aw", "é", "\ud800"])


@given(junk, junk, st.sampled_from(["type", "body", "sender_key", "session_key", "ciphertext"]))
def test_junk_beside_a_key_does_not_cost_it(pair, value, kind, field):
    key = {"algorithm": MEGOLM, "room_id": ROOM, "session_id": "id", "session_key": value}
    broken = pair.to_device("m.room_key" if field == "session_key" else kind, key)
    (ours,) = broken["content"]["ciphertext"].values()
    (ours if field in ours else broken["content"])[field] = value
    session = vodozemac.GroupSession()
    pair.ours.receive([broken, pair.room_key(session)])
    message = sealed(session)
    assert open_event(pair.ours, ROOM, message).type == MESSAGE
    message["content"]["ciphertext"] = value
    assert open_event(pair.ours, ROOM, message).type == ENCRYPTED


def test_a_damaged_key_file_is_named(tmp_path):
    (tmp_path / "keys.db").write_bytes(b"not a database" * 100)
    with pytest.raises(Unavailable, match=r"keys\.db"), open_keyring(tmp_path, ADA, "OURS"):
        pass
