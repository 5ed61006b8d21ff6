"""Phrases that have the form of a request and ask for nothing."""

import re

_CONTACT = (
    r"(?:(?:please|just|do|you can(?: always)?|as always|as usual),? ){0,3}"
    r"(?:(?:feel free|(?:do not|don't) hesitate) to \w+|let (?:me|us|\w+) know"
    r"|give \w+ a (?:call|ring|shout)|drop \w+ a (?:line|note)|get in touch|get back to"
    r"|reach out|call|contact|ping|e-?mail|message|visit|shout|holler|ask|advise)\b"
)
_NEED = (
    r"(?:(?:if|should|in case) (?:you|anyone|there)(?:'s| \w+){1,3}?|with|if) "
    r"(?:(?:any|other|further|more|additional|technical|comments or) ){0,3}"
    r"(?:questions?|queries|concerns|difficult(?:y|ies)|anything (?:else|further|more))\b"
    r"|(?:if|should) you (?:need|require) (?:(?:any|further|more|additional|other) ){0,2}"
    r"(?:anything|help|assistance|a hand|info(?:rmation)?|details?)\b"
    r"|if (?:any|some)thing(?:'s| is)? (?:unclear|not clear|comes up|crops up)"
    r"|if (?:there(?:'s| is) anything (?:else )?)?(?:i|we) can (?:help|assist|be of|do to help)"
)
_OFFER_OF_HELP = re.compile(
    rf"\b(?:{_CONTACT}(?: (?!and\b|then\b)[^\s,;]+){{0,8}}?,? (?:{_NEED})"
    rf"|(?:{_NEED}|^any questions|^for (?:more|further) (?:info|details))"
    rf"[^,;]{{0,60}}?,? {_CONTACT}"
    r"|(?:please )?(?:do not|don't) hesitate to)"
)
_HINT = re.compile(r"if |should |with |in case |any questions|hesitate|^for ")
_GREETING = re.compile(
    r"(?:[\w@]+[ ,:!-]+){0,2}"
    r"(?:how (?:are|have) (?:you|things)(?: doing| been| all)?|how(?:'s| is) it going|what's up"
    r"|did you have a (?:good|nice|lovely) \w+|hope (?:you(?:'re| are)|all is) (?:\w+ ){0,2}well"
    r"|how (?:was|were) (?:the|your) (?:holidays?|weekend|vacation|break)"
    r"|how do you do)(?: today)?(?:, \w+)?\W*"
)
_POINTER = re.compile(
    r"please,? (?:(?:find|see) (?!out |if |whether |that |to )(?=.{0,80}(?:attach|enclosed|below))"
    r"(?!.{0,80} and \w+ (?:it|them)\b)"
    r"|(?:note|be advised|be aware) that )"
)
_TIME_LIMIT = re.compile(r"\b(?:by|before) (?:\w+day|tomorrow|noon|end of)\b")
_JOINT = re.compile(r"(?:\W|\b(?:and|but|or|so|also|otherwise)\b){1,12}\Z")


def without_courtesy(clause: str) -> str:
    """A clause in plain English, less any "please note" or offer of help; "" for a greeting."""
    if _GREETING.fullmatch(clause):
        return ""
    clause = _POINTER.sub("", clause)
    offer = _HINT.search(clause) and _OFFER_OF_HELP.search(clause)
    if not offer or _TIME_LIMIT.search(clause, offer.start()):
        return clause
    return _JOINT.sub("", clause[: offer.start()])
