"""More exchanges from the written ones, above all of messages about something else."""

from collections.abc import Iterator, Sequence
from random import Random

from prebrief.text.actions.exchange import Outcome, Party
from training.actions.exchanges import Block, Case, Matter, Said

_GREETINGS = ("hi {},", "{},", "dear {},", "hello,", "morning {},", "thanks {}.", "sorry,", "hey")
_SIGN_OFFS = ("thanks", "best,", "{}", "cheers, {}", "kind regards, {}", "thanks, {}", "btw")
_NAMES = ("ana", "ben", "chen", "elif", "greg", "kofi", "lars", "maya", "omar", "rosa", "j.", "sam")


class Mixer:
    def __init__(self, among: Sequence[Block], random: Random) -> None:
        self._blocks = among
        self._random = random
        self._strangers = [matter for block in among for matter in block]

    def cases(self) -> Iterator[Case]:
        for block in self._blocks:
            for matter in block:
                rivals = [each for each in block if each is not matter] or [self._stranger()]
                for said in matter.later:
                    yield self._case(matter, self._varied(matter, said, rivals))
                    if self._chance(0.4):
                        other = self._random.choice(
                            rivals if self._chance(0.65) else self._strangers
                        )
                        yield self._case(matter, self._beside_the_point(other))

    def _varied(self, matter: Matter, said: Said, rivals: Block) -> Said:
        is_named = matter.is_named_by(said)
        if is_named and self._chance(0.3):
            said = said._replace(is_reply=not said.is_reply)
        if said.writer is Party.DEBTOR and self._chance(0.2):
            # One message often speaks of two things.
            parts = [said.text, self._naming(self._random.choice(rivals)).text]
            if is_named:
                self._random.shuffle(parts)
            said = said._replace(text=" ".join(parts))
        # A bystander's refusal settles nothing, so only answers and reports are lent to one.
        may_lend = said.outcome is not Outcome.SETTLED or not said.is_reply
        if said.writer is Party.DEBTOR and may_lend and self._chance(0.1):
            said = said._replace(writer=Party.BYSTANDER)
        return said

    def _beside_the_point(self, other: Matter) -> Said:
        said = self._random.choice(other.later)
        is_reply = other.is_named_by(said) and self._chance(0.4)
        return said._replace(is_reply=is_reply, outcome=Outcome.UNTOUCHED)

    def _naming(self, matter: Matter) -> Said:
        own = [each for each in matter.later if each.writer is Party.DEBTOR]
        return self._random.choice([*filter(matter.is_named_by, own)] or matter.later)

    def _case(self, matter: Matter, said: Said) -> Case:
        choose = self._random.choice
        lead_up = matter.lead_up or (self._stranger().lead_up if self._chance(0.4) else "")
        context = f"{matter.subject}: {lead_up}" if self._chance(0.5) else lead_up
        text = said.text.rstrip(".") if self._chance(0.3) else said.text
        if self._chance(0.12):
            text = f"{choose(_GREETINGS).format(choose(_NAMES))} {text}"
        if self._chance(0.12):
            text = f"{text} {choose(_SIGN_OFFS).format(choose(_NAMES))}"
        return matter.case(said._replace(text=text), context.strip())

    def _stranger(self) -> Matter:
        return self._random.choice(self._strangers)

    def _chance(self, probability: float) -> bool:
        return self._random.random() < probability
