import pytest
from pydantic import ValidationError

from prebrief_plugins.chat.matrix.settings import BotSettings

ACCOUNTS = {"user": "@bot:example.org", "owner": "@ada:example.org"}


def test_ids_and_addresses_as_people_type_them():
    settings = BotSettings(
        user="Bot:Example.org ",
        owner="@Ada:example.org",
        homeserver="matrix.example.org/",
        rooms=["https://matrix.to/#/%23team:example.org?via=example.org", "!opaque"],
    )
    assert settings == BotSettings(
        **ACCOUNTS, homeserver="https://matrix.example.org", rooms=["#team:example.org", "!opaque"]
    )


@pytest.mark.parametrize(
    ("change", "words"),
    [
        ({"user": "bot@example.org"}, "looks like @name:example.org"),
        ({"user": "@ada:example.org"}, "an account of its own"),
        ({"homeserver": "http://matrix.example.org"}, "must start with https://"),
        ({"homeserver": "example.org:https"}, "Port"),
        ({"owner": "@ada:example.org:"}, "looks like @name:example.org"),
        ({"rooms": ["team"]}, "looks like #name:example.org"),
    ],
)
def test_a_wrong_setting_is_explained(change, words):
    with pytest.raises(ValidationError, match=words):
        BotSettings(**ACCOUNTS | change)
