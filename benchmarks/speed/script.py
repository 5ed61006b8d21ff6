"""Every command, in scenes that each leave the store much as they found it."""

import re
from collections import defaultdict

from benchmarks.speed.corpus.seeds import COLLEAGUES, OWNER, name_of
from benchmarks.speed.figures import Failed

COLLEAGUE = name_of(COLLEAGUES[0])
COMMON_WORD = "thanks"
LIST = r"(?m)^\d+\. "
AGENDA = r"(?m)^\d+\. \d\d:\d\d-"
BRIEF = r"(?m)^(You owe|Waiting on|\d+\. )"
SPARQL = (
    f'SELECT ?subject WHERE {{ ?address nco:emailAddress "{COLLEAGUES[-1]}" .'
    " ?mail nmo:messageFrom ?address ; nmo:messageSubject ?subject } LIMIT 5"
)


class Conversation:
    """Says things through one interface, checks each reply, and keeps the times by label."""

    def __init__(self, ask, *, is_shell=False):
        self.is_shell = is_shell
        self.seconds = defaultdict(list)
        self._ask = ask

    def say(self, text, shows, label=None):
        """Return the numbers of the reply's lines."""
        seconds, reply = self._ask(text)
        check(text, reply, shows)
        self.seconds[label or re.sub(r"\b\d+\b", "N", text)].append(seconds)
        return re.findall(r"(?m)^(\d+)\. ", reply)

    def confirm(self, text, shows, label):
        if self.is_shell:
            self.say(f"{text} --yes", shows, f"{label}, confirmed")
        else:
            self.say(text, "Say yes", f"{label}, the question")
            self.say("yes", shows, f"{label}, confirmed")


def check(text, reply, shows):
    if not re.search(shows, reply) or reply.startswith("Nothing matches"):
        raise Failed(f"The reply to {text!r} lacks {shows!r}:\n{reply[:400]}")


def meetings(talk):
    talk.say("today", AGENDA)
    talk.say("tomorrow", AGENDA)
    talk.say("week", AGENDA)
    talk.say("prep", r" in \d| now|\d\d:\d\d")
    talk.say(f"prep {COLLEAGUE}", BRIEF, "prep COLLEAGUE")
    listed = talk.say("prep stand-up", BRIEF)
    talk.say(f"why {listed[-1]}", r"(?m)^- ")
    talk.say("note Ask about the depot lease", "Noted on", "note TEXT")


def searches(talk):
    talk.say("find the", LIST)
    talk.say(f"find {COMMON_WORD}", LIST)
    if not talk.is_shell:
        talk.say("more", LIST)
    talk.say('find "let me know"', LIST)
    talk.say("find con*", LIST)
    talk.say(f"find from:{COLLEAGUES[0]}", LIST, "find from:COLLEAGUE")
    talk.say(f"find {COMMON_WORD} with:{COLLEAGUES[0]}", LIST, f"find {COMMON_WORD} with:COLLEAGUE")
    talk.say("find has:attachment after:last month", LIST)
    talk.say("find is:open", LIST)
    first, *_ = talk.say("find gas storage", LIST)
    talk.say(f"show {first}", r"\d{4}, \d\d:\d\d")
    talk.say(f"move {first} to new", "Moved to")
    talk.say("undo", "Undid", "undo move")


def open_items(talk):
    talk.say(f"who {COLLEAGUE}", "Next meeting", "who COLLEAGUE")
    talk.say("waiting", r"Waiting on \d")
    talk.say("todo all", r"You owe \d")
    talk.say(f"todo {COLLEAGUE}", r"You owe \d", "todo COLLEAGUE")
    first, *_ = talk.say("todo", r"You owe \d")
    for text, shows in (("done", "Done: "), ("snooze", "Snoozed"), ("wrong", "Not a request")):
        talk.say(f"{text} {first}", shows)
        talk.say("undo", "Undid", f"undo {text}")
    talk.say(f"snooze {first} friday", "Snoozed")
    talk.say("undo", "Undid", "undo snooze")


def activities(talk):
    first, second, *_ = talk.say("activities", "█")
    talk.say(f"activity {first}", LIST)
    talk.say(f"rename {first} Big deal", "is now", "rename N NAME")
    talk.say("activity big deal", LIST, "activity NAME")
    talk.say("undo", "Undid", "undo rename")
    talk.say(f"merge {second} into {first}", "is now part of")
    talk.say("undo", "Undid", "undo merge")


def settings(talk):
    talk.say(f"mute sender {COLLEAGUE}", "Muted sender", "mute sender COLLEAGUE")
    talk.say(f"unmute {COLLEAGUE}", "Unmuted", "unmute COLLEAGUE")
    talk.say("pause 2 hours", "Paused", "pause WHEN")
    talk.say("resume", "on again")
    talk.confirm("unlearn", "back to", "unlearn")
    talk.say("status", OWNER)
    talk.say("help", "is a search")
    if not talk.is_shell:
        talk.say("emptied mail", "No source has come back empty", "emptied, with none empty")
        talk.say(f"forget person {COLLEAGUE}", "Say yes", "forget COLLEAGUE, the question")
        talk.say("no", "Left as it was")


def sparql(talk):
    talk.say(f"sparql {SPARQL}", "subject: ", "sparql")


def forget_one_item(talk):
    first, *_ = talk.say("find gas storage", LIST)
    talk.confirm(f"forget {first}", "Forgot", "forget N")


SCENES = (meetings, searches, open_items, activities, settings, sparql)
