"""One request or promise: what it is about, and what would settle it."""

import re
from dataclasses import dataclass
from functools import cached_property

from prebrief.briefing.obligations.messages import Message
from prebrief.briefing.vocabulary import stem, stems
from prebrief.fingerprints import quote_fingerprint
from prebrief.model import Action, ActionClass, Address, StoredItem
from prebrief.text.words import content_words

MOST_PROMISED = 3
CONTEXT_CHARACTERS = 200
SURE_IN_SHORT, SURE_IN_LONG = 0.6, 0.92
SHORT_MESSAGE, LONG_MESSAGE = 300, 1200
"""The confidence that the model needs, in a message of so many characters."""
HINT, CLUE, NAME = 0.5, 1.0, 1.5
"""What a shared word is worth: one of its topic, one of its own, and its verb or object."""

_ASKS_FOR_WORDS = re.compile(
    r"\b(?:confirm|tell|let (?:me|us) know|advise|clarify|explain|remind me|decide|choose|pick"
    r"|thoughts|think|opinion|ok with|happy (?:with|for|to)|check (?:if|whether)|join|attend|come"
    r"|make it|meet|let's|(?:can|could|may|shall|should) (?:we|i)(?! (?:get|have)))\b"
)
_ASKS_FOR_A_DEED = re.compile(
    r"\b(?:(?:can|could|would|will) you(?! prefer| like| rather)|please)\b"
)
_PLAIN_QUESTION = re.compile(
    r"(?:wh(?:at|en|ere|ich|o)|how(?! about)|is|are|was|do|does|did|has|will(?! you\b))\b.*\?"
)
_OPEN_QUESTION = re.compile(r"\b(?:what|when|where|which|who|why|how|or)\b")
_NOTHING_TO_HAND_OVER = re.compile(
    r"^(?:\w+[,:] )?(?:please |kindly |just |also )*(?:don't|do not|never|note|disregard|ignore"
    r"|(?:see|find) (?:the |my )?(?:attached|enclosed|below|above)|remember that|be aware"
    r"|keep (?:\w+ )?(?:posted|informed|updated|in mind)|feel free|enjoy|take care(?! of)|excuse"
    r"|be advised|have a (?:good|great|nice|lovely|safe)"
    r"|accept|forgive|bear|meet|welcome|join me in|click|refer to|stay|hold off)\b"
    r"|\b(?:i|we)(?:'ll| will| am going to|'m going to) (?:\w+ly |also |not )?(?:be(?! \w+ing)"
    r"|be (?:travel|work|leav|stay|arriv|tak)\w+|see you|miss|join|attend|need|wait|keep you"
    r"|leave (?:it|that|this) (?:to|with)|talk to you|speak to you|let you\b(?! know| have))"
    r"|\b(?:i|we) won't\b"
    # It is owed only if something comes up.
    r"|^(?:if|should) (?!you (?:could|can|would))[^,]{0,80}, "
    r"(?:\w+ ){0,2}(?:call|contact|let me|give me)"
)
_PASSING = re.compile(
    r"\b(?:are you|you) (?:still )?(?:free|around|there|in|available|about|busy|coming|joining)\b"
    r"|\b(?:got|have) a (?:quick )?(?:sec|second|min|minute|moment)\W*$|\bwhere are you\b"
    r"|^(?:\w+ ){0,3}(?:lunch|coffee|drinks?)\b.{0,20}\?|\b(?:call|ring|phone) me\b"
    r"|\bgive (?:me|you) a (?:call|ring)\b"
    r"|\b(?:can|could|shall|should|let's|want to|time to) (?:we |you )?(?:meet|talk|chat|speak"
    r"|catch up|get together|hop on|jump on|reschedule)\b|\bwork for you\b"
)
_FOR_THE_LISTENER = re.compile(
    r"\b(?:your?|send|forward|share|circulate|provide|deliver|get back|follow up|confirm)\b"
)
_FIRST_PERSON = re.compile(r"\bi\b|\blet me\b|^will\b")
_POINTS_BACK = re.compile(r"\b(?:it|one|this|that|them|these|those)\b")
_IN_SO_MANY_WORDS = re.compile(r"\b(?:i'll|i will|i promise|please|(?:can|could|would) you)\b")
_REMINDER = re.compile(
    r"\b(?:any (?:news|word|updates?|progress|luck|chance|movement)|remind\w*|nudge|bump\w*|chas\w+"
    r"|follow\w* up|checking in|still|yet|did you|have you|get a chance|status|eta|where are we)\b"
)
_BEFORE_THE_VERB = re.compile(
    r"\b(?:(?:can|could|would|will) (?:you|i|we)|you (?:could|can|would|to)|you mind|please|kindly"
    r"|(?:i|we)(?:'ll| will| need)|going to|let me|let's)(?: please| also| just| kindly| \w+ly)* "
)
_END_OF_OBJECT = re.compile(
    r"[,;(]| (?:for|to|by|before|from|with|so|on|in|at|when|once|if|that|and|about|over|as|along"
    r"|of|made|done|\w+ed(?= (?:for|by|to|before)\b)) "
)
_PURPOSE = re.compile(r"\b(?:for|about|regarding|re|before|ahead of|so) (?:\S+ ?){1,4}")


@dataclass(frozen=True, eq=False)
class Ask:
    """One request or promise, with its people known."""

    message: Message
    action: Action
    debtors: tuple[Address, ...]
    """Any one of them can settle it."""
    creditor: Address | None
    reason: str
    """Why it falls to the debtor."""

    @property
    def item(self) -> StoredItem:
        return self.message.item

    @cached_property
    def mark_key(self) -> tuple[int, int]:
        return self.item.key, quote_fingerprint(self.action.quote)

    @property
    def is_promise(self) -> bool:
        return self.action.kind is ActionClass.COMMITMENT

    @cached_property
    def text(self) -> str:
        return self.message.plain(self.action.quote)

    @cached_property
    def words(self) -> frozenset[str]:
        return frozenset(self.message.telling_words(self.text))

    @property
    def _lead_up(self) -> str:
        start = self.action.start
        return (
            f"{self.item.subject} {self.item.own_text[max(0, start - CONTEXT_CHARACTERS) : start]}"
        )

    @cached_property
    def context(self) -> frozenset[str]:
        """The words of the subject and of what leads up to it, which "it" may stand for."""
        return frozenset(self.message.telling_words(self._lead_up))

    @cached_property
    def core(self) -> frozenset[str]:
        """Its verb and the head of its object: "sign" and "plan" in "sign the roof plan for us"."""
        cue = _BEFORE_THE_VERB.search(self.text)
        rest = self.text[cue.end() :] if cue else self.text
        runs = [self.message.telling_words(part) for part in _END_OF_OBJECT.split(rest)]
        verb = self.message.telling_words(rest.partition(" ")[0]) if cue else []
        heads = [run[-1] for run in runs if run and run[-1] not in verb]
        return frozenset(verb + heads[:1])

    @cached_property
    def weights(self) -> dict[str, float]:
        """How surely each word, said in another conversation, would mean this very matter."""
        # What it is for, and the subject line, name a topic that other matters share.
        topic = self.message.label_words.union(stems(" ".join(_PURPOSE.findall(self.text))))
        # "Could you see to it?" leaves the naming to what went before.
        found = dict.fromkeys(self.context | self.words, HINT if len(self.words) > 1 else CLUE)
        found |= dict.fromkeys(self.message.label_words if self.words else (), HINT)
        names = self.core or (self.words - topic if _POINTS_BACK.search(self.text) else ())
        return found | dict.fromkeys(self.words - topic, CLUE) | dict.fromkeys(names, NAME)

    def spellings(self) -> list[str]:
        """The words that are more than a hint, as they were written."""
        written = {stem(word): word for word in content_words(f"{self._lead_up} {self.text}")}
        weightiest = sorted(self.weights, key=lambda word: (-self.weights[word], word))
        return [written[word] for word in weightiest if self.weights[word] > HINT]

    @cached_property
    def wants_an_answer(self) -> bool:
        """Whether words settle it, where otherwise something must be done."""
        if self.is_promise:
            return False
        if _ASKS_FOR_WORDS.search(self.text):
            return True
        is_question = self.action.kind is ActionClass.INFORMATION_REQUEST or bool(
            _PLAIN_QUESTION.match(self.text)
        )
        return is_question and not _ASKS_FOR_A_DEED.search(self.text)

    @property
    def takes_yes_or_no(self) -> bool:
        return (
            self.wants_an_answer
            and not _OPEN_QUESTION.search(self.text)
            and not _ASKS_FOR_A_DEED.search(self.text)
        )

    @property
    def is_doubtful(self) -> bool:
        """A long message gives the full model many more clauses to be wrong about."""
        excess = max(len(self.item.own_text) - SHORT_MESSAGE, 0) / (LONG_MESSAGE - SHORT_MESSAGE)
        if not self.message.is_fully_read or (not excess and _IN_SO_MANY_WORDS.search(self.text)):
            return False
        least = SURE_IN_SHORT + (SURE_IN_LONG - SURE_IN_SHORT) * min(excess, 1)
        return self.action.confidence < least

    @property
    def is_vague(self) -> bool:
        return len(self.words) < (3 if _POINTS_BACK.search(self.text) else 2)

    def carries_on(self, earlier: "Ask") -> bool:
        """Whether it only goes on with the one before it in its message: "Can you sign it?"."""
        adjoins = self.action.start - earlier.action.end <= 1
        points_back = self.is_vague and _POINTS_BACK.search(self.text)
        return adjoins and bool(points_back or self.text.startswith(("or ", "if so", "if not")))

    @property
    def is_passing(self) -> bool:
        """Whether it is about the moment, like "are you in?", and means nothing days later."""
        return bool(_PASSING.search(self.text))

    @property
    def stands_alone(self) -> bool:
        """Whether it raises a matter by itself. "Will do" does not, nor does a mere plan."""
        if self.is_doubtful or not self.is_promise:
            return not self.is_doubtful
        is_personal = len(self.item.to) <= MOST_PROMISED and _FIRST_PERSON.search(self.text)
        is_awaited = self.action.due or is_personal or _FOR_THE_LISTENER.search(self.text)
        return bool(self.words and is_awaited)

    @property
    def leaves_something_owed(self) -> bool:
        return not _NOTHING_TO_HAND_OVER.search(self.text)

    @property
    def is_reminder(self) -> bool:
        return not self.is_promise and bool(_REMINDER.search(self.text))
