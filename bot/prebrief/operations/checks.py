"""What `prebrief doctor` looks at. A check says what it found, or raises with the mend."""

from datetime import datetime, timedelta

from prebrief.errors import PrebriefError, StoreError
from prebrief.home import Home
from prebrief.model import ActionClass, Kind, Passage
from prebrief.store import Store, integrity, items, people, sources

CLOCK_SLACK = timedelta(minutes=10)


def check_store(home: Home) -> str:
    with Store.open(home.store) as store:
        if faults := integrity.faults(store):
            raise StoreError(
                f"{home.store} is damaged: {faults[0]}.",
                "Restore a backup with `prebrief restore`.",
            )
        return f"{items.count(store):,} items in {home.store}"


def check_privacy(home: Home) -> str:
    for path in (home.store, home.accounts, home.secrets):
        if path.exists() and path.stat().st_mode & 0o077:
            raise PrebriefError(f"Other users can read {path}.", f"Run: chmod -R go= '{path}'")
    return "only you can read the store, keys and secrets"


def check_owner(home: Home, configured: list[str]) -> str:
    with Store.open(home.store) as store:
        addresses = dict.fromkeys([*configured, *(each.address for each in people.owner(store))])
    if not addresses:
        raise PrebriefError(
            "I do not know which addresses are yours, so nothing can be owed.",
            f'Add me = ["you@example.org"] at the top of {home.config}.',
        )
    return ", ".join(addresses)


def check_models() -> str:
    from prebrief.text.actions.finder import find_actions
    from prebrief.text.terms import WordStatistics, extract_terms

    passages = [Passage(Kind.MAIL, "Budget", "Could you send me the quarterly budget report?")]
    actions = find_actions(passages, thorough=True)[0]
    terms = extract_terms(passages, WordStatistics())[0][0]
    if not terms or all(each.kind is ActionClass.INFORMATION_DELIVERY for each in actions):
        raise PrebriefError("They found no request in a plain one.", "Install prebrief again.")
    return "they load, and find a request and its terms"


def check_clock(home: Home, now: datetime) -> str:
    zone = home.zone()
    with Store.open(home.store) as store:
        last = max((x.last_success for x in sources.health(store) if x.last_success), default=now)
    if last > now + CLOCK_SLACK:
        raise PrebriefError(
            f"It is now earlier than when I last ran, {last.astimezone(zone):%Y-%m-%d %H:%M}.",
            "Set the system's clock, or turn on NTP.",
        )
    return f"{now.astimezone(zone):%a %Y-%m-%d %H:%M} in {zone} (if not yours, set timezone)"
