"""The text that calling services add to an invitation. It is alike in unrelated meetings."""

import re

_LINK = re.compile(r"https?://[^\s<>\"]+", re.IGNORECASE)
_CALL = re.compile(
    r"""https://(?:
        teams\.(?:microsoft|live)\.(?:com|us)/(?:l/meetup-join|meet)/
      | (?:[\w-]+\.){0,2}(?:zoom\.us|zoom\.com|zoomgov\.com)/(?:j|my|w|s)/
      | (?:[\w-]+\.){0,2}webex\.com/(?:meet/|join/|[\w/-]{0,80}j\.php)
      | (?:meet|jitsi)\.[\w.-]+/(?!static/|tel/)\w
      | (?:8x8\.vc|whereby\.com|call\.element\.io)/\w
    )""",
    re.IGNORECASE | re.VERBOSE,
)
# Teams and Meet put their text between two rules, whatever its language.
_TEAMS_RULE = re.compile(r"_{60,}|\.{60,}")
_MEET_RULE = re.compile(r"-::~:~::~[:~]+-")
_RULE = re.compile(r"[-_=~:.*─—\[\]()]{3,}")

_OPENING = re.compile(
    r"""inviting\ you\ to\ a\ scheduled
      | do\ not\ (?:edit|delete\ or\ change)\ (?:this\ section|any\ of\ the\ following)
      | ^microsoft\ teams(?:[ -]meeting|\ need\ help|$)
      | ^(?:click\ (?:here|the\ following\ link)\ to\ )?join\ (?:the\ |with\ |your\ )?
        (?:zoom|microsoft\ teams|google\ meet|webex|jitsi|meeting\b(?:\ now)?\W*$)
      | ^when\ it.s\ time,\ join
      | ^you\ have\ been\ invited\ to\ (?:join\ )?a\ meeting
    """,
    re.IGNORECASE | re.VERBOSE,
)
_INSTRUCTION = re.compile(
    r"""^\W{0,3}(?:
        (?:meeting|webinar|(?:phone\ |video\ )?conference|video)\ (?:id|number|password|chat\ link)
      | (?:pass(?:code|word)|pin|access\ code|tenant\ key|topic|time|sip)\s?:
      | (?:or\ )?(?:dial|call)(?:[ -]in\b|:|\ by\ your|\ \+?\d+@|\ \+)
      | (?:or\ |tap\ to\ |more\ ways\ to\ )?join(?::|\ (?:by|from|on|with|using)\ (?:an?\ |the\ |your\ )?
        (?:phone|sip|h\.323|video|computer|web|mobile|meeting|pc|skype|microsoft)|\ instructions)
      | one\ tap\ mobile | find\ (?:a|your)\ local\ number | more\ phone\ numbers
      | (?:global\ call-in|international)\ numbers | you\ can\ also\ dial
      | learn\ more(?:\ about\ meet|\W*$|\ \|) | need\ help\? | download\ teams
      | for\ organi[sz]ers: | meeting\ options | reset\ (?:dial-in\ )?pin
      | just\ want\ to\ dial\ in | click\ this\ link\ to\ see\ the\ dial
      | hi\ there,$
    )""",
    re.IGNORECASE | re.VERBOSE,
)
_NUMBER = re.compile(
    r"""^\W{0,3}(?:
        \+\d[\d ().,#*-]{7,}(?:\(?[A-Z][\w ,()-]{0,40})?
      | \d{1,3}(?:\.\d{1,3}){3}(?:\ \([\w ]{1,40}\))?
      | [\d.]{6,}@[\w.-]+
    )$""",
    re.VERBOSE,
)


def web_link(text: str) -> str:
    return next(iter(_links(text)), "")


def call_link(text: str) -> str:
    return next(filter(_CALL.match, _links(text)), "")


def without_dial_in(description: str) -> str:
    lines = _outside_rules([line.strip() for line in description.split("\n")])
    if any(_OPENING.search(line) or call_link(line) for line in lines):
        lines = [line for line in lines if not _is_dial_in(line)]
    return re.sub(r"\n{3,}", "\n\n", "\n".join(lines)).strip()


def _links(text: str) -> list[str]:
    return [link.rstrip(".,;:!?)]'") for link in _LINK.findall(text)]


def _outside_rules(lines: list[str]) -> list[str]:
    for rule in (_TEAMS_RULE, _MEET_RULE):
        kept: list[str] = []
        opened = None
        for line in lines:
            kept.append(line)
            if not rule.fullmatch(line):
                continue
            if opened is not None and _is_call(rule, "\n".join(kept[opened:])):
                del kept[opened:]
                opened = None
            else:
                opened = len(kept) - 1
        lines = kept
    return lines


def _is_call(rule: re.Pattern[str], enclosed: str) -> bool:
    # People draw rules of their own, but not Meet's.
    return rule is _MEET_RULE or "teams." in call_link(enclosed) or "Microsoft Teams" in enclosed


def _is_dial_in(line: str) -> bool:
    words = _LINK.sub("", line).replace("<>", "").strip(" <>")
    if call_link(line) and len(words.split()) <= 3:
        return True
    if not words:
        return bool(re.search(r"zoom\.us/|webex\.com/|tel\.meet/|/static/dialIn", line))
    words = words.partition("<tel:")[0].strip()
    return bool(
        _RULE.fullmatch(words)
        or _OPENING.search(words)
        or _INSTRUCTION.match(words)
        or _NUMBER.match(words)
    )
