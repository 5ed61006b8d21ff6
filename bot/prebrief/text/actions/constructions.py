"""Constructions whose class is plain from their grammar, and which the models misread.

Most ask without a question or a command, by saying that something of the reader's is lacking.
"""

import re

from prebrief.model import ActionClass

_WANTS = (
    r"(?:needs?|requires?|wants?|miss(?:ing)?|await(?:ing)?|waiting|expecting|outstanding"
    r"|(?:has|have) to (?:come|receive|get|have)|must (?:come|have))"
)
_LACKS_SOMETHING_OF_YOURS = re.compile(
    rf"\b{_WANTS}\b(?! to (?:hear|learn|take|borrow))[^,;]{{0,60}} from (?:you|your (?:side|end))\b"
    rf"|^from you\b.{{0,30}} {_WANTS}\b"
    r"|\b(?:(?:am|are|is|'m|'re|still|just|only|^) ?waiting (?:on|for) (?:you|your)"
    r"|(?:needs?|requires?|await|missing(?: is)?|asking for|(?:has|have) asked for) your"
    r"|(?:can't|cannot|nothing) .{0,50} (?:without your|until you)"
    r"|from you would"
    r"|(?:haven't|have not|don't seem to|yet to) (?:yet )?(?:had|have|received?|seen|got) your"
    r"|you (?:still )?owe (?:me|us)|(?:is|are) yours to|put you down to"
    r"|(?:action|one|job) for you(?=[:,]))\b"
    r"|^your (?:[\w-]+ ){1,4}(?:is|are) (?:still |now )?"
    r"(?:due|overdue|missing|outstanding|not in|the only|the last|all)\b"
)
_HINT = re.compile(r"you(?:r| owe| down|:)|(?:from|on|for|until) you")
_NOTHING_LACKS = re.compile(
    r"\b(?:no|nothing|not|n't|never) (?:\w+ ){0,2}(?:need|requir|want|miss|wait|outstanding)"
    r"|n't (?:need|requir|want)|\bno action|\b(?:if|when|whether|unless)\b"
)
_LET_ME_HAVE = re.compile(
    r"(?:^|, |please |kindly )let (?:me|us) have (?!a (?:look|think|go|word|try)\b)"
)
_OPENS_A_REQUEST = re.compile(
    r"(?:\w+, )?(?:i|we)(?:'d| would| should) (?:also )?be "
    r"(?:\w+ )?(?:grateful|obliged) (?:for|if)\b"
    r"|(?:and )?(?:i|we)(?:'ll| will|(?:'m|'re) going to) need (?:an?|the) [\w -]{1,40} from\b"
    r"|(?:i|we) could (?:really )?(?:use|do with) (?:an?|the|some|your)\b|grateful for an?\b"
    r"|(?:an?|some|your) [\w' -]{1,60} would be (?:\w+ )?(?:useful|helpful|welcome|appreciated)\b"
    r"|(?:i|we) (?:can't|cannot) .{1,60} until (?:i|we) (?:have|know|get) (?:the|how|wh\w+|your)\b"
    r"|(?:i|we) look forward to receiving\b"
    r"|(?:it would|it'd) (?:really )?(?:help|be (?:a \w+ help|helpful|useful)) to (?:have|know)\b"
)
_OPENS_A_PROMISE = re.compile(
    r"(?:i|we) (?:still )?owe you (?!(?:one|an apology|a (?:drink|beer|pint|coffee))\b)"
    r"|you(?:'ll| will) have (?:it|them|the|my|our)\b.*\b(?:by|tomorrow|tonight|\w+day|week)\b"
    r"|leave (?:[\w-]+ ){1,4}(?:to|with) me\b"
)
_OPENS_A_STATEMENT = re.compile(
    # With no subject, these are the writer's own past and the writer's own duty.
    r"(?:read|put|set|cut|let) (?!.*\b(?:please|me|us)\b).*"
    r"\b(?:yesterday|last night|already|earlier|ago|just now|twice|as you (?:asked|suggested))\W*$"
    r"|(?:have|got) to \w+(?!.*(?:\byour?\b|\?))"
)


def class_by_construction(clause: str) -> ActionClass | None:
    """None if the models are to say. The clause is in plain English."""
    if _OPENS_A_REQUEST.match(clause) or ("let " in clause and _LET_ME_HAVE.search(clause)):
        return ActionClass.TASK_REQUEST
    if _OPENS_A_PROMISE.match(clause):
        return ActionClass.COMMITMENT
    if _OPENS_A_STATEMENT.match(clause):
        return ActionClass.INFORMATION_DELIVERY
    may_lack = "you" in clause and _HINT.search(clause) and not clause.endswith("?")
    if may_lack and _LACKS_SOMETHING_OF_YOURS.search(clause) and not _NOTHING_LACKS.search(clause):
        return ActionClass.TASK_REQUEST
    return None
