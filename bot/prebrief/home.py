"""Where one owner's files are. This stays light, since every shell command starts here."""

from dataclasses import dataclass
from datetime import tzinfo
from pathlib import Path
from typing import Any
from zoneinfo import ZoneInfo, ZoneInfoNotFoundError

from prebrief.errors import ConfigError


@dataclass(frozen=True, slots=True)
class Home:
    config: Path
    data: Path

    @classmethod
    def at(cls, folder: Path | None) -> Home:
        """Everything in `folder`, or without one in the platform's usual places."""
        if folder is not None:
            folder = folder.expanduser().absolute()
            return cls(folder / "config.toml", folder)
        import platformdirs

        config = platformdirs.user_config_path("prebrief") / "config.toml"
        return cls(config, platformdirs.user_data_path("prebrief"))

    @property
    def store(self) -> Path:
        return self.data / "store.db"

    @property
    def accounts(self) -> Path:
        """Holds a folder of keys and tokens for each account."""
        return self.data / "accounts"

    @property
    def heartbeat(self) -> Path:
        """Touched each time that the event sensor has looked."""
        return self.data / "heartbeat"

    @property
    def lock(self) -> Path:
        return self.data / "run.lock"

    @property
    def secrets(self) -> Path:
        """Holds the passwords that were typed into `prebrief init`."""
        return self.config.parent / "secrets"

    def config_table(self) -> dict[str, Any]:
        """The config as written, unchecked. No file is an empty config."""
        if not self.config.exists():
            return {}
        import tomllib

        try:
            return tomllib.loads(self.config.read_text("utf-8-sig"))
        except OSError as error:
            cause, mend = f"cannot be read: {error.strerror}", "Check its owner and permissions."
        except UnicodeError:
            cause, mend = "is not UTF-8 text", "Save it again as UTF-8."
        except tomllib.TOMLDecodeError as error:
            cause = f"is not valid TOML: {error}"
            mend = 'Text goes in straight quotes, as in key = "value", and each key comes once.'
        raise ConfigError(f"{self.config} {cause}.", mend)

    def zone(self) -> tzinfo:
        """The configured time zone, or else the system's."""
        name = self.config_table().get("timezone")
        try:
            return _system_zone() if name is None else ZoneInfo(str(name).strip())
        except ZoneInfoNotFoundError, ValueError, OSError:
            cause = (
                "The system's time zone has no name that I know."
                if name is None
                else f"{self.config}: timezone: there is no zone called {name!r}."
            )
            mend = f'Write a name such as timezone = "Europe/Berlin" in {self.config.name}.'
            raise ConfigError(cause, mend) from None


def _system_zone() -> tzinfo:
    import tzlocal

    # A zone that was read from a nameless file could not be sent to a worker.
    return ZoneInfo(tzlocal.get_localzone_name() or "UTC")
