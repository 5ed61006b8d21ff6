import re
import shutil
from datetime import time
from pathlib import Path

import pytest

from prebrief.config import load_config
from prebrief.errors import ConfigError
from prebrief.home import Home
from prebrief.operations.config_writing import PREAMBLE
from prebrief.runtime.accounts import load_accounts
from prebrief.settings import Secret

IMAP = '[sources.work]\ntype = "imap"\nhost = "h"\nuser = "u"\n'


def load(folder, text):
    home = Home.at(folder)
    home.config.write_text(text, "utf-8")
    config = load_config(home)
    home.zone()
    return config, load_accounts(config, home)


@pytest.mark.parametrize(
    ("text", "said"),
    [
        ("[briefs]\nlead_minute = 5", "briefs.lead_minute: .*Did you mean lead_minutes?"),
        ("[briefs]\nlead_minutes = -1", "briefs.lead_minutes: this should be greater"),
        (
            '[briefs]\nquiet_hours = "late"',
            'briefs.quiet_hours: write a range such as "22:00-07:00"',
        ),
        ('timezone = "Berlin"', "timezone: there is no zone called 'Berlin'.*Europe/Berlin"),
        ("me = alex@example.org", r"not valid TOML.*line 1.*quotes"),
        ('[sources.work]\ntype = "imapp"', "sources.work.type: .*Did you mean imap?"),
        ('[sources]\ntype = "imap"', r"sources.type: this should be a table.*\[sources.work\]"),
        ('[chats.x]\ntype = "xmpp"', "chats.x.jid: this key is missing"),
        (IMAP + 'password = "hunter2"', "sources.work.password: secrets are kept out.*command"),
    ],
)
def test_a_wrong_config_names_the_file_the_key_and_the_mend(tmp_path, text, said):
    with pytest.raises(ConfigError, match=said) as raised:
        load(tmp_path, text)
    assert str(tmp_path / "config.toml") in str(raised.value)
    assert "hunter2" not in str(raised.value)


def test_a_config_as_people_type_and_save_it(tmp_path):
    text = '\ufeffme = "Alex <A@x.org>, b@x.org"\r\n[briefs]\r\nquiet_hours = "22.00 – 7:00"\r\n'
    config, _ = load(tmp_path, text)
    assert config.me == ("a@x.org", "b@x.org")
    assert config.briefs.quiet_hours == (time(22), time(7))


def test_the_example_and_the_commented_settings_of_a_new_config_are_valid(tmp_path):
    shutil.copy(Path(__file__).parents[2] / "config.example.toml", tmp_path / "example")
    for text in (PREAMBLE, (tmp_path / "example").read_text("utf-8")):
        config, _ = load(tmp_path, re.sub(r"(?m)^# (\w+ = |\[)", r"\1", text))
        assert config.keep_days
        assert config.briefs.overview


async def test_a_secret_comes_from_a_command_a_file_or_the_environment(tmp_path, monkeypatch):
    (tmp_path / "secret").write_bytes(b"\xef\xbb\xbf pass word\r\nnotes")
    monkeypatch.setenv("TESTED", " pass word")
    forms = [{"command": "echo ' pass word'"}, {"file": tmp_path / "secret"}, {"env": "TESTED"}]
    assert [await Secret(**form).reveal() for form in forms] == [" pass word"] * 3


@pytest.mark.parametrize("command", ["true", "echo hunter2; exit 3"])
async def test_a_secret_s_command_must_succeed_and_print(command):
    with pytest.raises(ConfigError) as raised:
        await Secret(command=command).reveal()
    assert "hunter2" not in str(raised.value)
