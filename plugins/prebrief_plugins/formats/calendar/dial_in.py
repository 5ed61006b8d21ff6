"""The text that calling services add to an invitation. It is alike in unrelated meetings."""

import re
from urllib.parse import unquote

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
_ECHOES = ("Topic:", "Time:")
_SERVICE = re.compile(r"zoom\.us/|webex\.com/|tel\.meet/|/static/dialIn")
_WRAPPED = re.compile(
    r"https://(?:\w+\.safelinks\.protection\.outlook\.com/[\w/-]*\?url"
    r"|www\.google\.com/url\?q)=([^&]+)"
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
      | ^(?:meeting\ id:|one\ tap\ mobile|dial\ by\ your\ location)
      | ^you\ have\ been\ invited\ to\ (?:join\ )?a\ meeting
    """,
    re.IGNORECASE | re.VERBOSE,
)
_INSTRUCTION = re.compile(
    r"""^\W{0,3}(?:
        (?:meeting|webinar|(?:phone\ |video\ )?conference|video)\ (?:id|number|password|chat\ link)
      | (?:pass(?:code|word)|pin|access\ code|tenant\ key|sip)\s?:
      | (?:or\ )?(?:dial|call)(?:[ -]in\b|:|\ by\ your|\ \+?\d+@|\ \+)
      | (?:or\ |tap\ to\ |more\ ways\ to\ )?join
        (?::|\ (?:by|from|on|with|using)\ (?:an?\ |the\ |your\ )?
        (?:phone|sip|h\.323|video|computer|web|mobile|meeting|pc|skype|microsoft)|\ instructions)
      | find\ (?:a|your)\ local\ number | more\ phone\ numbers
      | (?:global\ call-in|international)\ numbers | you\ can\ also\ dial
      | learn\ more(?:\ about\ meet|\W*$|\ \|) | need\ help\? | download\ teams
      | for\ organi[sz]ers: | meeting\ options | reset\ (?:dial-in\ )?pin
      | just\ want\ to\ dial\ in | click\ this\ link\ to\ see\ the\ dial
    )""",
    re.IGNORECASE | re.VERBOSE,
)
_NUMBER = re.compile(
    r"""^\W{0,3}(?:
        \+?\d{1,3}[\d ().,#*-]{10,}(?:\(?[A-Z][\w ,()-]{0,40})?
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
    kept: list[str] = []
    within = titled = False
    for line in _outside_rules([line.strip() for line in description.split("\n")]):
        if _begins_dial_in(line):
            within = True
            while kept and _is_lead_in(kept[-1]):
                kept.pop()
            titled = "inviting you" in line  # Zoom goes on to repeat the title and the time
        elif not (within and (_continues_dial_in(line) or (titled and line.startswith(_ECHOES)))):
            kept += ["", line] if within else [line]
            within = False
    return re.sub(r"\n{3,}", "\n\n", "\n".join(kept)).strip()


def _links(text: str) -> list[str]:
    return [_unwrapped(link.rstrip(".,;:!?)]'")) for link in _LINK.findall(text)]


def _unwrapped(link: str) -> str:
    wrapped = _WRAPPED.match(link)
    inner = _LINK.match(unquote(wrapped[1])) if wrapped else None
    return inner[0] if inner else link


def _outside_rules(lines: list[str]) -> list[str]:
    for rule in (_TEAMS_RULE, _MEET_RULE):
        kept: list[str] = []
        opened = None
        for line in lines:
            kept.append(line)
            if not rule.fullmatch(line):
                continue
            # People draw rules of their own, but not Meet's.
            if opened is not None and (rule is _MEET_RULE or _is_teams(kept[opened:])):
                del kept[opened:]
                opened = None
            else:
                opened = len(kept) - 1
        lines = kept
    return lines


def _is_teams(lines: list[str]) -> bool:
    return any("aka.ms/JoinTeamsMeeting" in line or "//teams." in call_link(line) for line in lines)


def _words(line: str) -> str:
    return _LINK.sub("", line).partition("<tel:")[0].replace("<>", "").strip(" <>")


def _is_lead_in(line: str) -> bool:
    return line in ("", "Hi there,") or bool(_RULE.fullmatch(line))


def _begins_dial_in(line: str) -> bool:
    words = _words(line)
    return bool(_OPENING.search(words) or (call_link(line) and len(words.split()) <= 3))


def _continues_dial_in(line: str) -> bool:
    words = _words(line)
    if not words:
        return not line or bool(_SERVICE.search(line))
    return bool(_RULE.fullmatch(words) or _INSTRUCTION.match(words) or _NUMBER.match(words))
