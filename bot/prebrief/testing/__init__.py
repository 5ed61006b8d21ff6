"""The test kit for plugins. It needs pytest and pytest-asyncio."""

import pytest

pytest.register_assert_rewrite("prebrief.testing.contracts")

from prebrief.testing.contracts import (  # noqa: E402
    ChatContract,
    ChatWorld,
    SourceContract,
    SourceWorld,
)
from prebrief.testing.harness import Harness, ScriptedOwner, eventually  # noqa: E402
from prebrief.testing.sample import SampleChat  # noqa: E402

__all__ = [
    "ChatContract",
    "ChatWorld",
    "Harness",
    "SampleChat",
    "ScriptedOwner",
    "SourceContract",
    "SourceWorld",
    "eventually",
]
