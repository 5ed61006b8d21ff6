"""The settings that both Matrix roles have."""

import re
from typing import Annotated
from urllib.parse import urlsplit

from pydantic import AfterValidator, Field

from prebrief.api.accounts import ConfigPath, Secret, Settings

_USER_ID = re.compile(r"@[^\s:@]+:([a-z0-9.-]+|\[[0-9a-f:.]+\])(:\d{1,5})?")
_LOOPBACK = {"localhost", "127.0.0.1", "::1"}


def user_id(text: str) -> str:
    full = "@" + text.strip().lower().removeprefix("@")
    if not _USER_ID.fullmatch(full):
        raise ValueError("a Matrix id looks like @name:example.org")
    return full


def server_name(user: str) -> str:
    return user.partition(":")[2]


def is_secure(url: str) -> bool:
    parts = urlsplit(url)
    if parts.scheme == "http":
        return parts.hostname in _LOOPBACK
    return parts.scheme == "https" and bool(parts.hostname)


def base_url(text: str) -> str:
    url = text.strip() if "://" in text else f"https://{text.strip()}"
    if not is_secure(url):
        raise ValueError("the address must start with https://, unless it is on this machine")
    if urlsplit(url).port == 0:  # Reading the port also refuses one that is not a number.
        raise ValueError("the port must be above 0")
    return url.rstrip("/")


UserId = Annotated[str, AfterValidator(user_id)]
BaseUrl = Annotated[str, AfterValidator(base_url)]


class MatrixSettings(Settings):
    user: UserId = Field(description="The account's Matrix id, such as @name:example.org.")
    password: Secret | None = Field(
        None, description="Leave it out to log in through a browser, with `prebrief login`."
    )
    homeserver: BaseUrl | None = Field(
        None, description="The server's address, if it cannot be found from the Matrix id."
    )
    ca_file: ConfigPath | None = Field(
        None, description="A certificate in PEM form, for a server with a private CA."
    )
