"""What an occurrence is about and who is in it, as far as its calendar entry tells."""

import re
from collections.abc import Iterable
from dataclasses import dataclass
from datetime import datetime
from itertools import islice, pairwise
from typing import Self

from prebrief.briefing.feedback import Prints, prints
from prebrief.briefing.names import ways_to_call
from prebrief.briefing.vocabulary import TIMES, stem, stem_set, unaccented
from prebrief.model import OWNER, Address, Occurrence
from prebrief.store import Store, people
from prebrief.text.words import content_words, word_set

MOST_GUESTS = 30
MOST_ORGANIZATIONS = 4
MOST_TITLE_WORDS = 10
MOST_DESCRIPTION_WORDS = 10

_SAYS_NOTHING = stem_set(
    TIMES,
    word_set("""
    agenda appointment breakfast brief call catch catchup chat check checkin coffee conf conference
    copy cst discuss discussion dinner drinks est face follow followup fw fwd fyi go gmt hangout
    hold huddle info information intro introduction introductory invitation invite join kick kickoff
    lunch meet meeting misc mtg new notes online optional phone placeholder planning prep pst quick
    recurring regarding regular reminder reschedule review round scrum session stand standup status
    steps sync talk team teams telephone tentative touch base touchpoint update utc video virtual
    vs walk walkthrough wrap zoom alignment brainstorm briefing checkpoint readout recap scoping
    thoughts roundup first initial five ten fifteen twenty thirty
    """),
)
# These say how people will meet, except before another noun: "coffee machine", "phone system".
_MAY_QUALIFY = word_set("breakfast coffee conference dinner drinks lunch phone telephone video")
_ABOUT_ITS_PEOPLE = re.compile(
    r"\b(?:stand[- ]?up|huddle|scrum|1[:-]1|1on1|1-on-1|one[- ](?:on|to)[- ]one|121)\b",
    re.IGNORECASE,
)
_TIME_OR_DATE = re.compile(r"\d+(?:st|nd|rd|th|am|pm|h|min)")
# Names like "R&D", "B-52" and "OPS-114" fall apart into pieces that mean nothing.
_CODE = re.compile(r"\b[A-Z]{1,6}(?:[-&/][A-Z]{1,2}|-\d{1,6})\b")
_PUBLIC_HOSTS = word_set("""
    aol fastmail gmail gmx googlemail hey hotmail icloud jabber live mail mailbox matrix me msn
    outlook post posteo proton protonmail qq web yahoo yandex
""")
_SECOND_LEVELS = word_set("ac co com edu gov net org")


@dataclass(frozen=True, slots=True)
class Meeting:
    occurrence: Occurrence
    as_of: datetime
    """Only what is dated before this counts."""
    guests: dict[int, list[Address]]
    """Each person's addresses. The owner is no guest."""
    organizer: int | None
    declined: frozenset[int]
    outsiders: frozenset[int]
    """The guests from outside the owner's organization."""
    firms: dict[str, str]
    """Their hosts, unless anyone can get an address there, and what a message would call each."""
    names: frozenset[str]
    """What the owner and the guests are called. These words are no topic."""
    title_words: list[str]
    description_words: list[str]

    @classmethod
    def of(cls, store: Store, occurrence: Occurrence, as_of: datetime) -> Self:
        invited = [occurrence.organizer, *(each.party for each in occurrence.attendees)]
        known = people.by_address(store, [party.address for party in invited if party])
        persons = [known[p.address].person if p and p.address in known else None for p in invited]
        guests: dict[int, list[Address]] = {
            person: [] for person in islice(filter(None, dict.fromkeys(persons)), MOST_GUESTS)
        }
        for address in people.addresses_of(store, guests):
            guests[address.person].append(address)
        refusing = [each.party.address for each in occurrence.attendees if each.declined]
        owner = people.owner(store)
        ours = set(map(domain_of, owner))
        outsiders = [who for who, each in guests.items() if ours.isdisjoint(map(domain_of, each))]
        theirs = [address for who in outsiders for address in guests[who]]
        our_names = {domain.partition(".")[0] for domain in ours}
        firms = {
            host_of(each): _firm_of(each, our_names)
            for each in theirs
            if domain_of(each).partition(".")[0] not in _PUBLIC_HOSTS
        }
        present = [*owner, *(address for each in guests.values() for address in each)]
        # Only by name: an address such as billing@ gives a topic, not a person.
        names = frozenset(
            name for each in present if each.name for name in ways_to_call("", each.name)
        )
        names |= our_names
        title = topic_words(occurrence.title, names)[:MOST_TITLE_WORDS]
        description = topic_words(occurrence.description, names.union(title))
        return cls(
            occurrence=occurrence,
            as_of=as_of,
            guests=guests,
            organizer=persons[0],
            declined=frozenset(known[each].person for each in refusing if each in known),
            outsiders=frozenset(outsiders),
            firms=dict(sorted(firms.items())[:MOST_ORGANIZATIONS]),
            names=names,
            title_words=title,
            description_words=description[:MOST_DESCRIPTION_WORDS],
        )

    @property
    def is_about_its_people(self) -> bool:
        """Like a stand-up or a one-to-one, it covers whatever its guests are doing."""
        untitled = not self.title_words and not self.description_words
        return untitled or bool(_ABOUT_ITS_PEOPLE.search(self.occurrence.title))

    @property
    def phrases(self) -> list[str]:
        """The pairs of title words that stand side by side."""
        pairs = map(" ".join, pairwise(self.title_words))
        return [pair for pair in pairs if pair in self.occurrence.title.lower()]

    @property
    def organizations(self) -> list[str]:
        """What their organizations would be called in a message."""
        return list(dict.fromkeys(filter(None, self.firms.values())))

    @property
    def is_attended(self) -> bool:
        """Whether the owner and someone else will sit down together."""
        return bool(self.coming()) and OWNER not in self.declined and not self.occurrence.all_day

    def coming(self) -> list[Address]:
        return [each[0] for person, each in self.guests.items() if person not in self.declined]

    def guests_among(self, addresses: Iterable[Address]) -> tuple[Address, ...]:
        return tuple({x.person: x for x in addresses if x.person in self.guests}.values())

    def traits(self) -> Prints:
        """What makes two meetings alike."""
        addresses = [min(x.address for x in each) for each in self.guests.values()]
        return prints([self.occurrence.uid, *map(stem, self.title_words), *addresses])


def topic_words(text: str, names: frozenset[str]) -> list[str]:
    """The words of a title or a term that could say what it is about."""
    words = {
        stem(word): word
        for word in content_words(_CODE.sub(" ", text))
        if unaccented(word) not in names and not _TIME_OR_DATE.fullmatch(word)
    }
    nouns = [word for root, word in words.items() if root not in _SAYS_NOTHING]
    telling = [
        word
        for word in words.values()
        if word in nouns
        or (word in _MAY_QUALIFY and any(f"{word} {noun}" in text.lower() for noun in nouns))
    ]
    return list(dict.fromkeys([*map(str.lower, _CODE.findall(text)), *telling]))


def host_of(address: Address) -> str:
    """Bodies that share a domain, like a government's, may have nothing else in common."""
    return re.split("[@:]", address.address)[-1]


def domain_of(address: Address) -> str:
    """An address's organization: acme.co.uk for someone at chat.acme.co.uk."""
    labels = host_of(address).split(".")
    return ".".join(labels[-3:] if labels[1:] and labels[-2] in _SECOND_LEVELS else labels[-2:])


def _firm_of(address: Address, our_names: set[str]) -> str:
    """What its organization is called. A name that the owner's also has tells nothing."""
    name = domain_of(address).partition(".")[0]
    below = host_of(address).removesuffix(domain_of(address)).rstrip(".").rpartition(".")[2]
    return below if name in our_names else name
