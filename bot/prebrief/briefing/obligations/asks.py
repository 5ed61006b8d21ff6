"""One request or promise: what it is about, and what would settle it."""

import re
from dataclasses import dataclass
from functools import cached_property

from prebrief.briefing.obligations.messages import Message
from prebrief.briefing.vocabulary import stem, stems
from prebrief.fingerprints import quote_fingerprint
from prebrief.model import Action, ActionClass, Address, StoredItem
from prebrief.text.sentences import sentences
from prebrief.text.words import content_words

MOST_PROMISED = 3
CONTEXT_CHARACTERS = 200
SURE_IN_SHORT, SURE_IN_LONG = 0.6, 0.92
SHORT_MESSAGE, LONG_MESSAGE = 300, 1200
"""The confidence that the model needs, in a message of so many characters."""
SURE_OF_A_BARE_COMMAND = 0.85
HINT, CLUE, NAME = 0.5, 1.0, 1.5
"""What a shared word is worth: one of its topic, one of its own, and its verb or object."""

_ASKS_FOR_WORDS = re.compile(
    r"\b(?:confirm|tell|let (?:me|us) know|advise|clarify|explain|remind me|decide|choose|pick"
    r"|thoughts|think|opinion|ok with|happy (?:with|for|to)|check (?:if|whether)|how m(?:uch|any)"
    r"|(?:you|please|to(?<!^to)(?<!has to)) (?:join|attend|come|meet)|yes or no"
    r"|make it|let's|(?:can|could|may|shall|should) (?:we|i)(?! (?:get|have)))\b"
)
_ASKS_FOR_A_DEED = re.compile(
    r"\b(?:(?:can|could|would|will) you(?! prefer| like| rather)|please)\b"
)
_PLAIN_QUESTION = re.compile(
    r"(?:wh(?:at|en|ere|ich|o)|how(?! about)|is|are|was|do|does|did|has|will(?! you\b))\b.*\?"
)
_ASKS_WHEN = re.compile(
    r"\b(?:when(?! you)|eta|earliest|how (?:long|soon)|(?:what|which) (?:day|date|week|month|time|slot)s?)\b"
)
_OPEN_QUESTION = re.compile(r"\b(?:what|when|where|which|who|why|how|or)\b")
_NOTHING_TO_HAND_OVER = re.compile(
    r"^(?:\w+[,:] )?(?:please |kindly |just |also )*(?:don't|do not|never|note|disregard|ignore"
    r"|(?:see|find) (?:the |my )?(?:attached|enclosed|below|above)|remember that|be aware"
    r"|keep (?:\w+ )?(?:posted|informed|updated|in mind)|feel free|enjoy|take care(?! of)|excuse"
    r"|be advised|have a (?:good|great|nice|lovely|safe)"
    r"|(?:would you like|(?:do you )?want) (?:me|us) to(?!.* or )|consider the environment"
    r"|accept|forgive|bear|meet|welcome|join me in|click|refer to|stay|hold off)\b"
    r"|\b(?:i|we)(?:'ll| will| am going to|'m going to) (?:\w+ly |also |not )?(?:be(?! \w+ing)"
    r"|be (?:travel|work|leav|stay|arriv|tak)\w+|see you|miss|join|attend|need|wait|keep you"
    r"|leave (?:it|that|this) (?:to|with)|talk to you|speak to you|let you\b(?! know| have))"
    r"|\b(?:i|we) won't\b"
    # It only announces the requests that follow.
    r"|\b(?:couple of|few|two|three|several) (?:\w+ )?(?:things|favou?rs)(?: from \w+(?: \w+)?)?\W*$"
    # It is owed only if something comes up.
    r"|^(?:if|should) (?!you (?:could|can|would))[^,]{0,80}, "
    r"(?:\w+ ){0,2}(?:call|contact|let me|give me)"
    r"|\b(?:let (?:me|us|you) know|shout|tell me) (?:if|should) (?:\S+ ){0,3}?"
    r"(?:\w+n't|not|anything|something|you need|you'd (?:like|rather)|changes)\b"
    r"|\bi'll .* if (?:need(?:ed| be)|necessary|it comes to|anything)\b"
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
_POINTS_BACK = re.compile(r"\b(?:it|one|this(?! week| month)|that|them|these|those)\b")
_IN_SO_MANY_WORDS = re.compile(r"\b(?:i'll|i will|i promise|please|(?:can|could|would) you)\b")
_MARK_OF_ASKING = re.compile(
    r"\?|\b(?:please|kindly|needs?|require|want|would|could|can|will|must|me|us|your|from you"
    r"|any\w*|wh(?:at|en|ere|ich|o)|how|make sure|remember|forget)\b(?<!what(?= you))|'d\b"
    r"|^(?:\w+[,:] )?(?:is|are|do|did|have|has) (?:you|we|there|the|it)\b"
)
_REMINDER = re.compile(
    r"\b(?:any (?:news|word|updates?|progress|luck|chance|movement)|remind\w*|nudge|bump\w*|chas\w+"
    r"|follow\w* up|checking in|still|yet|did you|have you|get a chance|status|eta|where are we)\b"
)
_BEFORE_THE_VERB = re.compile(
    r"\b(?:(?:can|could|would|will) (?:you|i|we)|you (?:could|can|would|to)|you mind|please|kindly"
    r"|(?:i|we)(?:'ll| will)|going to|let me|let's|needs?|requires?|grateful for|to receive)"
    r"(?: please| also| just| kindly| \w+ly)* "
)
_END_OF_OBJECT = re.compile(
    r"[,;(]| (?:for|to|by|before|from|with|so|on|in|at|when|once|if|that|and|about|over|as|along"
    r"|of|made|done|\w+ed(?= (?:for|by|to|before)\b)) "
)
_CONTAINER = re.compile(r"\b(?:names?|cop(?:y|ies)|details|couple|set|version|scan|note) of ")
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
    def _gist(self) -> str:
        """What follows its "could you" or "I will", without whatever led up to that."""
        cue = _BEFORE_THE_VERB.search(self.text)
        return self.text[cue.end() :] if cue else self.text

    @property
    def _points_back(self) -> bool:
        return bool(_POINTS_BACK.search(self._gist))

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
    def sense(self) -> frozenset[str]:
        """Its words, and for "please return it" those of the sentence before."""
        if not self.is_vague or (self.words and not self._points_back):
            return self.words
        start = self.action.start
        before = self.item.own_text[max(0, start - CONTEXT_CHARACTERS) : start]
        asked = max((x.end for x in self.message.asks if x.end <= start), default=0)
        last = "".join(before[begin:end] for begin, end in list(sentences(before))[-1:])
        return self.words.union(
            self.message.telling_words(last) if start - asked > len(last) else ()
        )

    @cached_property
    def core(self) -> frozenset[str]:
        """Its verb and the head of its object: "sign" and "plan" in "sign the roof plan for us"."""
        rest = _CONTAINER.sub("", self._gist)
        runs = [self.message.telling_words(part) for part in _END_OF_OBJECT.split(rest)]
        has_a_verb = self._gist != self.text
        verb = self.message.telling_words(rest.partition(" ")[0]) if has_a_verb else []
        heads = [run[-1] for run in runs if run and run[-1] not in verb]
        return frozenset(verb + heads[:1])

    @cached_property
    def weights(self) -> dict[str, float]:
        """How surely each word, said in another conversation, would mean this very matter."""
        # What it is for, and the subject line, name a topic that other matters share.
        topic = self.message.label_words.union(stems(" ".join(_PURPOSE.findall(self.text))))
        # "Could you see to it?" leaves the naming to what went before.
        found = dict.fromkeys(self.context | self.words, HINT if len(self.words) > 1 else CLUE)
        found |= dict.fromkeys(self.sense - self.words, CLUE)
        found |= dict.fromkeys(self.message.label_words if self.words else (), HINT)
        names = self.core or (self.words - topic if self._points_back else ())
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
    def wants_a_time(self) -> bool:
        return self.wants_an_answer and bool(_ASKS_WHEN.search(self.text))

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
        return self.action.confidence < max(least, SURE_OF_A_BARE_COMMAND * self.is_bare)

    @property
    def is_bare(self) -> bool:
        """Whether it only has the form of a command, as advice and directions also do."""
        action = self.action
        return not (
            self.is_promise or action.due or action.addressee or _MARK_OF_ASKING.search(self.text)
        )

    @property
    def is_vague(self) -> bool:
        return len(self.words) < (3 if self._points_back else 2)

    def carries_on(self, earlier: "Ask") -> bool:
        """Whether it only goes on with the one before it in its message: "Can you sign it?"."""
        adjoins = self.action.start - earlier.action.end <= 1
        points_back = self.is_vague and self._points_back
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
