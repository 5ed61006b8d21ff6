"""config.toml, checked. Each account's table is checked by the plugin that it names."""

import difflib
import re
from collections.abc import Mapping
from datetime import time, timedelta
from typing import Annotated, Any, Literal

from pydantic import BeforeValidator, Field, ValidationError
from pydantic_core import ErrorDetails

from prebrief.errors import ConfigError
from prebrief.home import Home
from prebrief.model import bare_address
from prebrief.settings import Settings

_TIME = r"(\d{1,2})[:.](\d\d)"


def _time_of_day(value: Any) -> Any:
    if isinstance(value, time):
        return value
    if not (found := re.fullmatch(_TIME, str(value).strip())):
        raise ValueError('write a time such as "08:30"')
    return time(int(found[1]), int(found[2]))


def _hours(value: Any) -> Any:
    ends = re.split(r"-|–|\bto\b", value) if isinstance(value, str) else value
    if not isinstance(ends, list | tuple) or len(ends) != 2:
        raise ValueError('write a range such as "22:00-07:00"')
    return [_time_of_day(end) for end in ends]


def _addresses(value: Any) -> Any:
    listed = re.split("[,;]", value) if isinstance(value, str) else value
    if not isinstance(listed, list) or not all(isinstance(each, str) for each in listed):
        raise ValueError('write a list such as ["alex@example.org"]')
    return [bare_address(each) for each in listed if each.strip()]


class Briefs(Settings):
    lead_minutes: int = Field(default=15, ge=0, le=24 * 60)
    quiet_hours: Annotated[tuple[time, time], BeforeValidator(_hours)] | None = None
    overview: Annotated[time, BeforeValidator(_time_of_day)] | None = None

    @property
    def lead(self) -> timedelta:
        return timedelta(minutes=self.lead_minutes)


class Config(Settings):
    me: Annotated[tuple[str, ...], BeforeValidator(_addresses)] = ()
    timezone: str | None = None
    keep_days: int | None = Field(default=None, ge=1, le=36_500)
    activity_prior: Literal["default", "dirichlet", "pitman-yor", "uniform"] = "default"
    briefs: Briefs = Briefs()
    sources: dict[str, dict[str, Any]] = Field(default_factory=dict)
    chats: dict[str, dict[str, Any]] = Field(default_factory=dict)


def load_config(home: Home) -> Config:
    return checked(Config, home.config_table(), home)


def checked[SettingsT: Settings](
    kind: type[SettingsT], table: Mapping[str, Any], home: Home, *at: str
) -> SettingsT:
    """The table at that place in the config, or an error that names each wrong key."""
    try:
        return kind.model_validate(table, context={"folder": home.config.parent})
    except ValidationError as error:
        faults = (
            f"{home.config}: {'.'.join(map(str, (*at, *fault['loc'])))}: {_explain(kind, fault)}"
            for fault in error.errors(include_input=False)
        )
        raise ConfigError("\n".join(faults)) from None


def _explain(kind: type[Settings], fault: ErrorDetails) -> str:
    for key in fault["loc"][:-1]:
        field = kind.model_fields.get(str(key))
        if field and isinstance(field.annotation, type) and issubclass(field.annotation, Settings):
            kind = field.annotation
    key = str(fault["loc"][-1]) if fault["loc"] else ""
    if fault["type"] == "extra_forbidden":
        return f"there is no such key here. {did_you_mean(key, list(kind.model_fields))}"
    if fault["type"] == "missing":
        field = kind.model_fields.get(key)
        return f"this key is missing. Add it. {field.description or '' if field else ''}".strip()
    if fault["type"] in ("dict_type", "model_type"):
        return "this should be a table. Accounts are headed like [sources.work] or [chats.xmpp]."
    message = fault["msg"].removeprefix("Value error, ").replace("Input should", "this should")
    return message.rstrip(".") + "."


def did_you_mean(word: str, choices: list[str]) -> str:
    close = difflib.get_close_matches(word.lower(), choices, n=1)
    return f"Did you mean {close[0]}?" if close else f"Choose from {', '.join(choices)}."
