from urllib.parse import urlsplit

from pydantic import Field, field_validator

from prebrief.api.accounts import ConfigPath, Secret, Settings
from prebrief_plugins.sources.web import is_private


class CalDavSettings(Settings):
    url: str = Field(description="The server's address.")
    user: str = Field(min_length=1, description="The name to log in with.")
    password: Secret = Field(description="Where the password or app password is.")
    ca_file: ConfigPath | None = Field(
        default=None, description="The certificate of the server's CA, if it has its own."
    )
    calendars: tuple[str, ...] = Field(
        default=(), description="The names of the calendars to read. Without it, all are."
    )

    @field_validator("url")
    @classmethod
    def _private(cls, url: str) -> str:
        url = url if "://" in url else f"https://{url}"
        if not is_private(url):
            raise ValueError("write it like https://dav.example.org/; http would bare the password")
        if urlsplit(url).username is not None:
            raise ValueError("leave the login out of the address, and set user and password")
        return url
