"""A made-up week of mail, chat, documents and meetings, for the demo and for tests.

The files in `week` are ordinary ones but for their dates. `{{-3d 09:15|FORMAT}}` is three days
ago at that time, `{{+12m|FORMAT}}` is twelve minutes from now, and FORMAT is for `strftime`.
"""

import os
import re
from datetime import UTC, datetime, timedelta
from pathlib import Path

OWNER = "alex@northwind.example"
_WEEK = Path(__file__).with_name("week")
_DATE = re.compile(r"\{\{([-+]\d+)([dm])(?: (\d\d):(\d\d))?\|([^}]+)\}\}")
_FORMATS = {"mail": "%a, %d %b %Y %H:%M:%S %z", "iso": "%Y-%m-%dT%H:%M:%S%z"}
_DOCUMENTS_AGE = timedelta(days=2)


def write_sample_week(folder: Path, now: datetime) -> None:
    """Write the files, dated around `now`, which is in the owner's zone."""

    def date(found: re.Match[str]) -> str:
        unit = timedelta(days=1) if found[2] == "d" else timedelta(minutes=1)
        when = (now + int(found[1]) * unit).replace(second=0)
        if found[3]:
            when = when.replace(hour=int(found[3]), minute=int(found[4]))
        if found[5] == "utc":
            return f"{when.astimezone(UTC):%Y%m%dT%H%M%SZ}"
        return when.strftime(_FORMATS.get(found[5], found[5]))

    modified = (now - _DOCUMENTS_AGE).timestamp()
    for template in _WEEK.rglob("*.*"):
        file = folder / template.relative_to(_WEEK)
        file.parent.mkdir(parents=True, exist_ok=True)
        file.write_text(_DATE.sub(date, template.read_text("utf-8")), "utf-8")
        os.utime(file, (modified, modified))
