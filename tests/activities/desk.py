"""A store with a clusterer, and made-up correspondence on a few topics."""

import random
from datetime import UTC
from itertools import count

from prebrief.activities.descriptions import describe
from prebrief.model import Party, Term
from prebrief.pipeline.clustering import Clusterer
from prebrief.store import activities, analyses, items, people
from prebrief.text.terms import WordStatistics
from tests.filed import file

ME = Party("me@example.org")
TOPICS = {
    "roof": "slate gutter scaffold rafters flashing chimney ridge batten",
    "choir": "soprano rehearsal anthem descant tenor vestry hymnal organist",
    "orchard": "grafting cider pruning rootstock blossom harvest pippin espalier",
    "ferry": "timetable gangway berth harbour crossing tide bosun lifeboat",
}


class Desk:
    def __init__(self, store):
        self.store = store
        self.clusterer = Clusterer()
        self._random = random.Random(1)
        self._serial = count()
        people.remember_owner(store, [ME.address])

    def write(self, topic, text=None, **fields):
        """Store a message that starts a thread, and give its id."""
        serial = next(self._serial)
        words = self._random.sample(TOPICS[topic].split(), 5)
        usual = {
            "name": f"message {serial}",
            "subject": f"{words[0]} {serial}",
            "sender": Party(f"{topic}{serial % 3}@example.org"),
            "to": (ME,),
            "days_ago": 100 - serial / 100,
        }
        return file(self.store, text or " ".join([topic, *words]), **usual | fields)

    def analyse(self):
        """Assign all that is waiting. An item's first word is its only term."""
        batch = items.get(self.store, analyses.waiting(self.store, 10_000))
        terms = [[Term(word, 1) for word in item.own_text.lower().split()[:1]] for item in batch]
        passages = [item.passage(UTC) for item in batch]
        descriptions = describe(passages, [""] * len(batch), terms, WordStatistics())
        with self.store.transaction():
            analyses.dequeue(self.store, {item.id: item.own_text for item in batch})
            ids = [item.id for item in batch]
            analyses.save_terms(self.store, dict(zip(ids, terms, strict=True)))
            self.clusterer.assign(self.store, batch, descriptions)

    def settle(self):
        self.analyse()
        while self.clusterer.refine(self.store):
            pass

    def fill(self, each=8):
        """So many messages on every topic, refined. Gives their ids by topic."""
        ids = {topic: [] for topic in TOPICS}
        for _ in range(each):
            for topic in TOPICS:
                ids[topic].append(self.write(topic))
        self.settle()
        return ids

    def activity(self, *ids):
        """The one activity that all these items are in."""
        found = activities.activity_of(self.store, ids)
        assert found.keys() == set(ids)
        (activity,) = set(found.values())
        return activity

    def name(self, activity):
        return activities.get(self.store, [activity])[0].name

    def state(self):
        return activities.activity_of(self.store, self.store.values("SELECT id FROM items"))
