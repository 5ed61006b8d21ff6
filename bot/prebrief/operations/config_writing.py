"""Adding an account to config.toml. What is there already stays as it was written."""

import json
import textwrap
from pathlib import Path
from typing import Any

from prebrief.home import Home
from prebrief.settings import Secret, Settings

PREAMBLE = """\
# prebrief's settings. `prebrief init` adds accounts, and `prebrief doctor` checks them.

# Addresses of yours that the accounts below do not show, such as aliases.
# me = ["alex@example.org"]

# Without this, the system's time zone is used.
# timezone = "Europe/Berlin"

# Let mail and chat go after this many days. Without it, all is kept.
# keep_days = 730

[briefs]
# lead_minutes = 15
# quiet_hours = "22:00-07:00"
# overview = "08:00"
"""


def table_of(settings: Settings, folder: Path) -> dict[str, Any]:
    """The settings that differ from their defaults, as the config in `folder` would have them."""
    table = settings.model_dump(mode="json", exclude_defaults=True)
    for key, value in settings:
        if isinstance(value, Secret) and value.file and value.file.is_relative_to(folder):
            # Relative, so that a home still works after it is moved or restored elsewhere.
            table[key] = {"file": str(value.file.relative_to(folder))}
    return table


def append_account(home: Home, heading: str, kind: str, settings: Settings) -> None:
    lines = ["", f"[{heading}]", f"type = {_toml(kind)}"]
    for key, value in table_of(settings, home.config.parent).items():
        description = type(settings).model_fields[key].description or ""
        lines += textwrap.wrap(description, 98, initial_indent="# ", subsequent_indent="# ")
        lines.append(f"{key} = {_toml(value)}")
    home.config.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
    opening = "" if home.config.exists() else PREAMBLE
    with home.config.open("a", encoding="utf-8") as file:
        file.write(opening + "\n".join(lines) + "\n")


def _toml(value: object) -> str:
    if isinstance(value, dict):
        return "{ " + ", ".join(f"{key} = {_toml(each)}" for key, each in value.items()) + " }"
    # TOML writes strings, numbers, booleans and lists of them as JSON does.
    return json.dumps(value, ensure_ascii=False)
