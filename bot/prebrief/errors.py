"""Failures that the owner can act on. Their text is shown as it is, so it holds no secret."""


class PrebriefError(Exception):
    """What went wrong, and how to mend it."""

    def __init__(self, cause: str, mend: str = "") -> None:
        super().__init__(cause, mend)
        self.cause = cause
        self.mend = mend

    def __str__(self) -> str:
        return f"{self.cause} {self.mend}".strip()


class ConfigError(PrebriefError):
    """A setting is missing or wrong."""


class StoreError(PrebriefError):
    """The store cannot be opened, read or written."""


class Unreadable(PrebriefError):
    """One file or message is broken, or past a limit. Everything else goes on."""


class Unavailable(PrebriefError):
    """A server or folder cannot be reached now. It is tried again soon."""


class LoginRefused(Unavailable):
    """A server refused the credentials. It is tried again slowly, so as not to lock the account."""


class UsageError(PrebriefError):
    """A command was given an argument that it cannot use."""
