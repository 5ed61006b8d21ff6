"""One request or promise: what it is about, and whether it is one at all."""

from dataclasses import dataclass
from functools import cached_property, lru_cache

from prebrief import wording
from prebrief.briefing.obligations import forms
from prebrief.briefing.obligations.messages import REMEMBERED, Message
from prebrief.briefing.vocabulary import stem, stems
from prebrief.fingerprints import quote_fingerprint
from prebrief.model import Action, ActionClass, Address, StoredItem
from prebrief.text.sentences import sentences
from prebrief.text.words import content_words

MOST_PROMISED = 3
CONTEXT_CHARACTERS = 200
SURE_IN_SHORT, SURE_IN_LONG = 0.8, 0.92
SHORT_MESSAGE, LONG_MESSAGE = 300, 1200
"""The confidence that the model needs, in a message of so many characters."""
SURE_OF_A_BARE_COMMAND = 0.85
HINT, CLUE, NAME = 0.5, 1.0, 1.5
"""What a shared word is worth: one of its topic, one of its own, and its verb or object."""
ENOUGH = 2.0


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

    @property
    def is_question(self) -> bool:
        return self.action.kind is ActionClass.INFORMATION_REQUEST

    @cached_property
    def text(self) -> str:
        return self.message.plain(self.action.quote)

    @cached_property
    def _gist(self) -> str:
        """What follows its "could you" or "I will", without whatever led up to that."""
        cue = forms.BEFORE_THE_VERB.search(self.text)
        return self.text[cue.end() :] if cue else self.text

    @cached_property
    def _points_back(self) -> bool:
        return bool(forms.POINTS_BACK.search(self._gist))

    @cached_property
    def words(self) -> frozenset[str]:
        return frozenset(self.message.telling_words(self.text))

    @cached_property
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
    def _antecedent(self) -> str:
        """The statement before it, if that says what it is about, as before "please return it"."""
        if not self.is_vague or (self.words and not self._points_back):
            return ""
        return self._previous

    @cached_property
    def _previous(self) -> str:
        start = self.action.start
        asked = max((each.end for each in self.message.asks if each.end <= start), default=0)
        before = self.item.own_text[max(asked, start - CONTEXT_CHARACTERS) : start]
        return "".join(before[begin:end] for begin, end in list(sentences(before))[-1:])

    @cached_property
    def setting(self) -> str:
        """Its subject, and the sentence before it unless that asks for something else."""
        subject = wording.subject(self.item) if self.item.subject else ""
        return self.message.plain(f"{subject}: {self._previous}" if subject else self._previous)

    @cached_property
    def sense(self) -> frozenset[str]:
        """Its words, with those that its pronouns stand for."""
        return self.words.union(self.message.telling_words(self._antecedent))

    @cached_property
    def core(self) -> frozenset[str]:
        """Its verb and the head of its object: "sign" and "plan" in "sign the roof plan for us"."""
        rest = forms.CONTAINER.sub("", self._gist)
        runs = [self.message.telling_words(part) for part in forms.END_OF_OBJECT.split(rest)]
        has_a_verb = self._gist != self.text
        verb = self.message.telling_words(rest.partition(" ")[0]) if has_a_verb else []
        heads = [run[-1] for run in runs if run and run[-1] not in verb]
        return frozenset(verb + heads[:1])

    @cached_property
    def weights(self) -> dict[str, float]:
        """How surely each word, said in another conversation, would mean this very matter."""
        # What it is for, and the subject line, name a topic that other matters share.
        purpose = stems(" ".join(forms.PURPOSE.findall(f"{self._antecedent.lower()} {self.text}")))
        topic = self.message.label_words.union(purpose)
        # "Could you see to it?" leaves the naming to what went before.
        found = dict.fromkeys(self.context | self.words, HINT if len(self.sense) > 1 else CLUE)
        found |= dict.fromkeys(self.message.label_words if self.sense else (), HINT)
        clues = self.words - topic | (self.sense - self.words).difference(purpose)
        names = self.core or (self.words - topic if self._points_back else ())
        return found | dict.fromkeys(clues, CLUE) | dict.fromkeys(names, NAME)

    def spellings(self) -> list[str]:
        """Its own words and those that are more than a hint, as they were written."""
        written = {stem(word): word for word in content_words(f"{self._lead_up} {self.text}")}
        weightiest = sorted(self.weights, key=lambda word: (-self.weights[word], word))
        return [
            written[word] for word in weightiest if self.weights[word] > HINT or word in self.words
        ]

    def is_named_by(self, words: frozenset[str], head_start: float = 0) -> bool:
        """Whether words from another conversation name the very thing, not just its topic."""
        weights = [self.weights[word] for word in words & self.weights.keys()]
        clues = sum(weight for weight in weights if weight > HINT)
        hints = min(weights.count(HINT), 2) * HINT
        return clues > 0 and clues + hints + head_start >= ENOUGH

    def is_touched_by(self, message: Message) -> bool:
        """Whether a message from elsewhere shares enough with it to be worth judging."""
        return sum(self.weights[word] for word in self.weights.keys() & message.words) >= CLUE

    @cached_property
    def is_doubtful(self) -> bool:
        """A long message gives the full model many more clauses to be wrong about."""
        excess = max(len(self.message.body) - SHORT_MESSAGE, 0) / (LONG_MESSAGE - SHORT_MESSAGE)
        if not self.message.is_fully_read or (
            not excess and forms.IN_SO_MANY_WORDS.search(self.text)
        ):
            return False
        least = SURE_IN_SHORT + (SURE_IN_LONG - SURE_IN_SHORT) * min(excess, 1)
        return self.action.confidence < max(least, SURE_OF_A_BARE_COMMAND * self.is_bare)

    @cached_property
    def is_bare(self) -> bool:
        """Whether it only has the form of a command, as advice and directions also do."""
        action = self.action
        return not (
            self.is_promise
            or action.due
            or action.addressee
            or forms.MARK_OF_ASKING.search(self.text)
        )

    @cached_property
    def is_a_fragment(self) -> bool:
        """Like "Friday?", which names nothing that could be owed."""
        return not (self.is_promise or self.words or " " in self.text)

    @cached_property
    def is_an_offer(self) -> bool:
        return self.is_promise and not self.action.due and bool(forms.OFFER.search(self.text))

    @cached_property
    def is_vague(self) -> bool:
        return len(self.words) < (3 if self._points_back else 2)

    def carries_on(self, earlier: Ask) -> bool:
        """Whether it only goes on with the one before it in its message: "Can you sign it?"."""
        adjoins = self.action.start - earlier.action.end <= 1
        points_back = self.is_vague and self._points_back
        return adjoins and bool(points_back or self.text.startswith(("or ", "if so", "if not")))

    @cached_property
    def is_passing(self) -> bool:
        """Whether it is about the moment, like "are you in?", and means nothing days later."""
        return bool(forms.PASSING.search(self.text))

    @cached_property
    def stands_alone(self) -> bool:
        """Whether it raises a matter by itself. "Will do" does not, nor does a mere plan."""
        if self.is_doubtful or not self.is_promise:
            return not self.is_doubtful
        is_personal = len(self.item.to) <= MOST_PROMISED and forms.FIRST_PERSON.search(self.text)
        is_awaited = self.action.due or is_personal or forms.FOR_THE_LISTENER.search(self.text)
        return bool(self.words and is_awaited)

    @cached_property
    def leaves_something_owed(self) -> bool:
        idle = forms.IDLE_PROMISE if self.is_promise else forms.IDLE_REQUEST
        return not idle.search(self.text)

    @cached_property
    def is_reminder(self) -> bool:
        return not self.is_promise and bool(forms.REMINDER.search(self.text))


ask_of = lru_cache(REMEMBERED)(Ask)
