from dataclasses import asdict
from datetime import datetime

from prebrief.api import Reply, heading, line
from prebrief.api.commands import Context, Example, command
from prebrief.api.records import Health, MuteKind
from prebrief_plugins.commands.choosing import moment_in_words


@command("", Example("status", shows="items"))
def status(context: Context, _: str) -> Reply:
    """How far I am, and each account's last success."""
    state = context.status()
    to_analyse = f", {state.unanalysed:,} still to analyse" if state.unanalysed else ""
    said = [f"You are {', '.join(state.owner[:5])}"] if state.owner else []
    said += [_account(context, each) for each in state.accounts]
    if not state.items and not state.accounts:
        said.append("Start with: prebrief import FILE, or prebrief init")
    for each in context.changes.mutes():
        if each.kind is MuteKind.EVERYTHING:
            until = moment_in_words(context, each.until) if each.until else "you say resume"
            said.append(f"Briefs are paused until {until}")
    accounts = [{key: _plain(value) for key, value in asdict(x).items()} for x in state.accounts]
    row = state._asdict() | {"accounts": accounts}
    return Reply(
        (heading(f"{state.items:,} item{'s' * (state.items != 1)}{to_analyse}"), *map(line, said)),
        (row,),
    )


def _plain(value: object) -> object:
    return value.isoformat() if isinstance(value, datetime) else value


def _account(context: Context, health: Health) -> str:
    facts = []
    if health.failing_since:
        since = moment_in_words(context, health.failing_since)
        facts.append(f"failing since {since}. {health.failure}")
    if health.emptied:
        facts.append(f"if you emptied it, say: emptied {health.name}")
    if health.last_success:
        facts.append(f"last reached {moment_in_words(context, health.last_success)}")
    counts = {
        "to fetch": health.backlog,
        "encrypted and unreadable": health.unreadable,
        "set aside (prebrief doctor says why)": health.set_aside,
    }
    facts += [f"{count:,} {what}" for what, count in counts.items() if count]
    return f"{health.name}: {' · '.join(facts)}"
