"""The settings of the bot's Matrix account."""

import re
from typing import Annotated, Self
from urllib.parse import unquote

from pydantic import AfterValidator, Field, model_validator

from prebrief_plugins.matrix.settings import MatrixSettings, UserId

_ROOM = re.compile(r"![^\s/]+|#[^\s:]+:[^\s/]+")
_SHARING_LINK = "https://matrix.to/#/"


def _room(text: str) -> str:
    if text.startswith(_SHARING_LINK):
        text = unquote(text.removeprefix(_SHARING_LINK).partition("?")[0])
    if not _ROOM.fullmatch(text):
        raise ValueError("a room looks like #name:example.org, or is an id that starts with !")
    return text


class BotSettings(MatrixSettings):
    owner: UserId = Field(description="Your own Matrix id. The bot talks with nobody else.")
    rooms: tuple[Annotated[str, AfterValidator(_room)], ...] = Field(
        (), description="Rooms for the bot to join and read, such as #team:example.org."
    )

    @model_validator(mode="after")
    def _two_accounts(self) -> Self:
        if self.user == self.owner:
            raise ValueError("the bot needs an account of its own: user and owner must differ")
        return self
