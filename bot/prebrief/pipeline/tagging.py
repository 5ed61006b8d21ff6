"""Action items and terms for a batch of texts. `import`, `run` and `tag` all come through here."""

from collections.abc import Sequence

from prebrief.model import Action, Kind, Passage
from prebrief.text.actions.finder import find_actions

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
            results = find_actions([passages[position] for position in chosen], thorough=thorough)
            for position, actions in zip(chosen, results, strict=True):
                found[position] = actions
    return found
