"""The parts that every table of the config is made of."""

import asyncio
import os
import ssl
import subprocess
from pathlib import Path
from typing import Annotated, Any, Self

from pydantic import AfterValidator, BaseModel, ConfigDict, ValidationInfo, model_validator

from prebrief.errors import ConfigError

SECRET_COMMAND_SECONDS = 60
_SECRET_FORMS = 'write { command = "..." }, { file = "..." } or { env = "..." }'


def _beside_config(path: Path, info: ValidationInfo) -> Path:
    folder: Path = (info.context or {}).get("folder", Path.cwd())
    return folder / os.path.expanduser(path)


ConfigPath = Annotated[Path, AfterValidator(_beside_config)]
"""A path that may start with `~`, or be relative to the config's folder."""


class Settings(BaseModel):
    """A table of the config. Give each field a description: `prebrief init` writes it out."""

    model_config = ConfigDict(
        extra="forbid", frozen=True, hide_input_in_errors=True, str_strip_whitespace=True
    )


class Secret(Settings):
    """Says where a password or token is, so that the config never holds one."""

    command: str | None = None
    file: ConfigPath | None = None
    env: str | None = None

    @model_validator(mode="before")
    @classmethod
    def _not_inline(cls, value: Any) -> Any:
        if not isinstance(value, dict | cls):
            raise ValueError(f"secrets are kept out of this file: {_SECRET_FORMS}")
        return value

    @model_validator(mode="after")
    def _one_form(self) -> Self:
        if [self.command, self.file, self.env].count(None) != 2:
            raise ValueError(_SECRET_FORMS)
        return self

    async def reveal(self) -> str:
        """Fetch the secret anew, since a token may have expired. Only its first line counts."""
        text, where = await asyncio.to_thread(self._fetch)
        secret = text.partition("\n")[0].removesuffix("\r")
        if not secret:
            raise ConfigError(f"{where} gave no secret.", "Put the password or token there.")
        return secret

    def _fetch(self) -> tuple[str, str]:
        if self.command is not None:
            return _output_of(self.command), "The secret's command"
        if self.file is not None:
            try:
                return self.file.read_text("utf-8-sig"), f"The file {self.file}"
            except (OSError, UnicodeError) as error:
                reason = getattr(error, "strerror", "it is not UTF-8 text")
                raise ConfigError(
                    f"Cannot read the secret in {self.file}: {reason}.", "Check that file."
                ) from None
        return os.environ.get(self.env or "", ""), f"The environment variable {self.env}"


def _output_of(command: str) -> str:
    # Neither the command nor its output is repeated in an error: either may hold the secret.
    mend = "Run it in a terminal to see why."
    try:
        done = subprocess.run(
            command,
            shell=True,
            stdin=subprocess.DEVNULL,
            capture_output=True,
            encoding="utf-8",
            errors="replace",
            timeout=SECRET_COMMAND_SECONDS,
        )
    except subprocess.TimeoutExpired:
        cause = f"The secret's command did not end within {SECRET_COMMAND_SECONDS} seconds."
        raise ConfigError(cause, mend) from None
    if done.returncode:
        raise ConfigError(f"The secret's command exited with status {done.returncode}.", mend)
    return done.stdout


def tls_context(ca_file: Path | None) -> ssl.SSLContext:
    """A context that verifies the server, against `ca_file` if given and else the system's CAs."""
    try:
        context = ssl.create_default_context(cafile=ca_file)
    except OSError as error:
        raise ConfigError(
            f"Cannot use {ca_file} as a CA file: {error.strerror}.",
            "Point ca_file at a certificate in PEM form.",
        ) from None
    if ca_file:
        # A CA made by a plain `openssl req -x509` lacks an extension that strict checking wants.
        context.verify_flags &= ~ssl.VERIFY_X509_STRICT
    return context
