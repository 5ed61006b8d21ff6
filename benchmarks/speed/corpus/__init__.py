"""One owner's Maildir and calendar, of any size, ending now.

Mail comes at the same rate at every size: 500,000 messages in ten years, or 137 a day. The newest
44,337 keep their real words. Each earlier era repeats them with other rare words and other people,
but for the 300 commonest senders.
"""

import pickle
import random
from collections import defaultdict
from datetime import UTC, datetime, timedelta

from benchmarks.speed.corpus.meetings import calendar_around
from benchmarks.speed.corpus.mime import compose
from benchmarks.speed.corpus.seeds import Seed, read_seeds, spelling

INTERVAL = timedelta(days=3652.5) / 500_000
REFERENCES = 10
RECENT_MESSAGES = 1500


def write_corpus(data, cache, size, maildir, calendar):
    """Write the calendar last, so that it shows the corpus to be whole."""
    if not cache.exists():
        cache.write_bytes(pickle.dumps(read_seeds(data)))
    seeds = _whole_threads(pickle.loads(cache.read_bytes()), size)
    now = datetime.now(UTC).replace(microsecond=0)
    make_maildir(maildir)
    for era, newer in enumerate(range(0, size, len(seeds))):
        _write_era(maildir, seeds[-(size - newer) :], era, now - newer * INTERVAL)
    recent = [_spelt(each, spelling(0)) for each in seeds[-RECENT_MESSAGES:]]
    calendar.write_text(calendar_around(now, recent))


def make_maildir(folder):
    for name in ("cur", "new", "tmp"):
        (folder / name).mkdir(parents=True)


def _whole_threads(seeds, size):
    """At most `size` seeds, drawn evenly so that a small mailbox has the mix of a large one."""
    chance = random.Random(0)
    luck = {seed.thread: chance.random() for seed in seeds}
    drawn = sorted(range(len(seeds)), key=lambda at: luck[seeds[at].thread])[:size]
    return [seeds[at] for at in sorted(drawn)]


def _write_era(maildir, seeds, era, end):
    chance, letters, threads = random.Random(era), spelling(era), defaultdict(list)

    def document():
        return chance.choice(seeds).body.translate(letters)

    for number, seed in enumerate(seeds):
        date = end - (len(seeds) - number) * INTERVAL
        message_id, earlier = b"<%d.%d@example.org>" % (era, number), threads[seed.thread]
        message = compose(
            _spelt(seed, letters), message_id, earlier[-REFERENCES:], date, chance, document
        )
        earlier.append(message_id)
        with open(f"{maildir}/cur/{date.timestamp():.0f}.{era}-{number}.speed:2,S", "wb") as file:
            file.write(message)


def _spelt(seed, letters):
    return Seed(
        seed.thread,
        seed.sender.translate(letters),
        [each.translate(letters) for each in seed.to],
        [each.translate(letters) for each in seed.cc],
        seed.subject.translate(letters),
        seed.body.translate(letters),
    )
