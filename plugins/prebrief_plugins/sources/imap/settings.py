from typing import Literal, Self

from pydantic import Field, model_validator

from prebrief.api.accounts import ConfigPath, Secret, Settings

Security = Literal["tls", "starttls"]
USUAL_PORTS: dict[Security, int] = {"tls": 993, "starttls": 143}


class ImapSettings(Settings):
    host: str = Field(min_length=1, description="The server's name, such as imap.example.org.")
    port: int | None = Field(
        default=None, ge=1, le=65535, description="Without it, 993, or 143 for STARTTLS."
    )
    user: str = Field(min_length=1, description="The name to log in with.")
    password: Secret | None = Field(
        default=None, description="Where the password or app password is."
    )
    token: Secret | None = Field(
        default=None, description="In place of a password: a command that prints an OAuth token."
    )
    security: Security = Field(default="tls", description='"tls" or "starttls".')
    ca_file: ConfigPath | None = Field(
        default=None, description="The certificate of the server's CA, if it has its own."
    )
    folders: tuple[str, ...] = Field(
        default=(), description="The folders to read. Without it, all but Junk, Trash and Drafts."
    )

    @model_validator(mode="after")
    def _one_secret(self) -> Self:
        if (self.password is None) == (self.token is None):
            raise ValueError("set either password or token")
        return self

    @property
    def server_port(self) -> int:
        return self.port or USUAL_PORTS[self.security]
