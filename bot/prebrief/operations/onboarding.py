"""The interview behind `prebrief init`."""

import asyncio
from contextlib import suppress
from itertools import count
from typing import Any

from click import Abort
from pydantic import ValidationError

from prebrief import registry
from prebrief.api.accounts import Account, Prompter
from prebrief.config import load_config
from prebrief.errors import PrebriefError
from prebrief.home import Home
from prebrief.logs import describe
from prebrief.operations.config_writing import append_account, table_of
from prebrief.runtime.accounts import SECTIONS, account

FINISH = "Finish"
CHECK_SECONDS = 120
_VERBS = {"chats": "Brief me over", "sources": "Read"}


async def onboard(home: Home, owner: Prompter) -> None:
    """Add accounts until the owner has had enough. Each is saved as soon as it is done."""
    menu = {
        f"{verb} {registry.load(SECTIONS[section], kind).summary}": (section, kind)
        for section, verb in _VERBS.items()
        for kind in registry.names(SECTIONS[section])
    }
    config = load_config(home)
    if known := [*config.chats, *config.sources]:
        owner.say(f"{home.config} already has: {', '.join(known)}.")
    while (choice := owner.choose("What shall I add?", [*menu, FINISH])) != FINISH:
        with suppress(Abort):  # Ctrl-C at a question leads back to the menu.
            while not await _add(home, owner, *menu[choice]):
                if not owner.confirm("Try again?", default=True):
                    break
    config = load_config(home)
    if not config.chats:
        owner.say("I have nowhere to post briefs yet. `prebrief chat` shows them in a terminal.")
    if config.chats or config.sources:
        owner.say(f"Your settings are in {home.config}. Start me with: prebrief run")


async def _add(home: Home, owner: Prompter, section: str, kind: str) -> bool:
    taken = getattr(load_config(home), section)
    names = (kind if number == 1 else f"{kind}-{number}" for number in count(1))
    name = next(each for each in names if each not in taken)
    secrets_before, saved = set(home.secrets.glob("*")), False
    try:
        settings = await registry.load(SECTIONS[section], kind).interview(owner)
        table = {"type": kind} | table_of(settings, home.config.parent)
        added = account(home, section, name, table)
        if not await _works(added, owner) and not owner.confirm("Keep it anyway?", default=False):
            return False
        append_account(home, f"{section}.{name}", kind, settings)
        owner.say(f"Saved as [{section}.{name}].")
        saved = True
    except PrebriefError as error:
        owner.say(str(error))
    except ValidationError as error:
        for fault in error.errors(include_input=False):
            owner.say(f"{' '.join(map(str, fault['loc']))}: {fault['msg']}")
    finally:
        if not saved:
            for unused in set(home.secrets.glob("*")) - secrets_before:
                unused.unlink()
    return saved


async def _works(added: Account[Any], owner: Prompter) -> bool:
    try:
        await added.log_in(owner)
        owner.say(await asyncio.wait_for(added.check(), CHECK_SECONDS))
    except (PrebriefError, TimeoutError) as error:
        owner.say(describe(error))
        return False
    return True
