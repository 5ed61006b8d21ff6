"""Action items and terms for a batch of texts. `import`, `run` and `tag` all come through here."""

from collections.abc import Sequence

from prebrief.model import Action, Kind, Passage
from prebrief.text.actions.finder import find_actions

SKIMMED_CHARACTERS = 2500
"""The quick model reads this far. A longer message that asks for anything has begun to by then."""
_CONVERSATION = (Kind.MAIL, Kind.CHAT)


def actions_in(passages: Sequence[Passage], depths: Sequence[bool | None]) -> list[list[Action]]:
    """Each passage's actions: by the full model (True), by the quick one (False), or none."""
    found: list[list[Action]] = [[] for _ in passages]
    for thorough in (False, True):
        chosen = [
            position
            for position, depth in enumerate(depths)
            if depth is thorough and passages[position].kind in _CONVERSATION
        ]
        if chosen:
            read = [passages[position] for position in chosen]
            if not thorough:
                read = [each._replace(text=_skimmed(each.text)) for each in read]
            results = find_actions(read, thorough=thorough)
            for position, actions in zip(chosen, results, strict=True):
                found[position] = actions
    return found


def _skimmed(text: str) -> str:
    if len(text) <= SKIMMED_CHARACTERS:
        return text
    return text[: text.rfind(".", 0, SKIMMED_CHARACTERS) + 1 or SKIMMED_CHARACTERS]
