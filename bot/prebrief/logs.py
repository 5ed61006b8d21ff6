"""Logging that holds no secret and no message text."""

import logging
import traceback
from pathlib import Path

from prebrief.errors import PrebriefError


def start_logging(*, verbose: bool) -> None:
    handler = logging.StreamHandler()
    handler.setFormatter(logging.Formatter("%(asctime)s %(levelname)s %(message)s"))
    # Protocol libraries log whole stanzas and requests, at any level.
    handler.addFilter(lambda record: record.name.startswith("prebrief"))
    logging.basicConfig(handlers=[handler], level=logging.ERROR, force=True)
    logging.getLogger("prebrief").setLevel(logging.DEBUG if verbose else logging.INFO)
    logging.captureWarnings(True)
    logging.raiseExceptions = False  # A log on a full disk must not print tracebacks.


def describe(error: BaseException) -> str:
    """An error in one line. The words of one that we did not expect may quote anything."""
    if isinstance(error, BaseExceptionGroup):
        return describe(error.exceptions[0])
    if isinstance(error, PrebriefError):
        return str(error)
    if isinstance(error, OSError) and error.strerror:
        return f"{error.strerror}{f': {error.filename}' if error.filename else ''}."
    if isinstance(error, TimeoutError):
        return "It did not answer in time."
    frames = traceback.extract_tb(error.__traceback__)[-3:]
    places = ", ".join(f"{'/'.join(Path(at.filename).parts[-2:])}:{at.lineno}" for at in frames)
    return f"Unexpected {type(error).__name__} ({places}). Please report it."


def silence_logging() -> None:
    """For a terminal that is in use as a chat."""
    logging.basicConfig(handlers=[logging.NullHandler()], force=True)
