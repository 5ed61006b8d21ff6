"""Which command a message means."""

import re

from prebrief import registry
from prebrief.conversation.command import Command
from prebrief.conversation.context import Context
from prebrief.conversation.paging import present
from prebrief.conversation.situation import Situation
from prebrief.errors import UsageError
from prebrief.registry import Group
from prebrief.replies import Reply, line
from prebrief.store import Store, dialogue
from prebrief.store.rows import storable

MESSAGE_CHARACTERS = 20_000
FALLBACK = "find"
_FIRST_WORD = re.compile(r"\s*[/!]{0,2}(\S*)\s*(.*)", re.DOTALL)
_YES, _NO = ("yes", "y", "ok"), ("no", "n", "cancel")
_GREETINGS = ("", "hi", "hello", "hey")


def answer(store: Store, text: str, situation: Situation) -> Reply:
    """The reply to a message from the owner: one page of it, with its lines numbered."""
    try:
        reply = _reply(store, storable(text), situation)
    except UsageError as error:
        reply = Reply.saying(str(error))
    return present(store, reply, situation)


def run(store: Store, name: str, words: str, situation: Situation, *, sure: bool = False) -> Reply:
    """The whole reply of one command, not yet numbered."""
    if len(words) > MESSAGE_CHARACTERS:
        raise UsageError(f"That is over {MESSAGE_CHARACTERS:,} characters.", "Make it shorter.")
    with store.concealing(situation.conceals):
        return load(name).run(Context(store, situation, sure), words.strip())


def run_confirmed(store: Store, on_yes: str, situation: Situation) -> Reply:
    return run(store, *_split(on_yes), situation, sure=True)


def load(name: str) -> Command:
    command: Command = registry.load(Group.COMMANDS, name)
    return command


def _split(text: str) -> tuple[str, str]:
    found = _FIRST_WORD.fullmatch(text)
    assert found is not None
    return found[1].lower().rstrip(".?!:,"), found[2]


def _reply(store: Store, text: str, situation: Situation) -> Reply:
    name, words = _split(text)
    question = dialogue.take_question(store, situation.channel, situation.now)
    if not words and name in _YES + _NO:
        if question and name in _YES:
            return run_confirmed(store, question, situation)
        return Reply.saying("Left as it was." if question else "I had no question open.")
    if not words and name in _GREETINGS:
        name = "help"
    if not words and name.isdecimal() and len(name) <= 3:
        name, words = "show", name
    names = registry.names(Group.COMMANDS)
    if name in names and (load(name).arguments or not words):
        return run(store, name, words, situation)
    return _search(store, text, name, words, situation)


def _search(store: Store, text: str, name: str, words: str, situation: Situation) -> Reply:
    from difflib import get_close_matches

    found = run(store, FALLBACK, text, situation)
    names = registry.names(Group.COMMANDS)
    close = [each for each in names if sorted(each) == sorted(name)]
    close += get_close_matches(name, names, n=1, cutoff=0.8)
    if name in names or not close:
        return found
    hint = line(f"Did you mean the command: {close[0]} {words}".strip())
    return Reply((hint, line(), *found.lines) if found.rows else (hint,))
