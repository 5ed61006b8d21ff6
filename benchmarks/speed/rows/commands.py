"""Every command through each interface."""

from functools import partial

from benchmarks.speed import interfaces
from benchmarks.speed.corpus.seeds import COLLEAGUES
from benchmarks.speed.figures import HUGE, Failed, Figure, percentile_95, spread
from benchmarks.speed.script import SCENES, Conversation, forget_one_item
from prebrief import registry

LIMIT_MS = 300
NOT_IN_THE_SHELL = {"more", "emptied"}
"""The shell prints every page at once, and `emptied` fails there unless a source is empty."""


def through(interface, mailbox):
    failures, reach = {}, mailbox.reach(f"≤ {LIMIT_MS}", at=HUGE)
    with mailbox.copy_of(mailbox.home) as home, interface(home) as ask:
        talk = Conversation(ask, is_shell=interface is interfaces.shell)
        # At the largest size `forget` outlasts a chat's patience, so only the shell can time it.
        last = [forget_one_item] if talk.is_shell or mailbox.size < HUGE else []
        for scene in (*SCENES * mailbox.rounds, *last):
            try:
                if scene not in failures:
                    scene(talk)
            except Failed as failure:
                failures[scene] = str(failure)
        for label, seconds in talk.seconds.items():
            yield spread(f"`{label}`", seconds, "" if label == "sparql" else reach, detail=True)
        if failures:
            raise Failed("\n".join(failures.values()))
    _check_complete(talk)

    judged = {label: seconds for label, seconds in talk.seconds.items() if label != "sparql"}
    slowest = max(judged, key=lambda label: percentile_95(judged[label]))
    slow = sum(1000 * percentile_95(each) > LIMIT_MS for each in judged.values())
    yield spread("All commands but `sparql`", [x for each in judged.values() for x in each])
    yield spread("The slowest of them", judged[slowest], reach, note=f"`{slowest}`")
    yield Figure(f"Of {len(judged)}, those over {LIMIT_MS} ms", slow)


def _check_complete(talk):
    said = {label.split()[0].rstrip(",") for label in talk.seconds}
    missing = set(registry.names(registry.Group.COMMANDS)) - said
    if missing := missing - (NOT_IN_THE_SHELL if talk.is_shell else set()):
        raise Failed(f"The script lacks: {', '.join(sorted(missing))}")


def forget(mailbox):
    """Once, in the shell, which lets it take as long as it needs."""
    with mailbox.copy_of(mailbox.home) as home, interfaces.shell(home) as ask:
        talk = Conversation(ask, is_shell=True)
        talk.confirm(f"forget person {COLLEAGUES[0]}", "Forgot", "forget")
    ((seconds,),) = talk.seconds.values()
    reach = mailbox.reach(f"≤ {LIMIT_MS}", at=HUGE)
    yield Figure("`forget` the commonest colleague", 1000 * seconds, "ms", reach)


shell = partial(through, interfaces.shell)
terminal = partial(through, interfaces.terminal)
xmpp = partial(through, interfaces.xmpp)
matrix = partial(through, interfaces.matrix)
