"""What the wording of a request or a promise tells of its sort. It comes in plain English."""

import re

IDLE_REQUEST = re.compile(
    r"^(?:\w+[,:] )?(?:please |kindly |just |also )*(?:don't(?! forget)|do not(?! forget)|never"
    r"|(?:see|find) (?:the |my )?(?:attached|enclosed|below|above)|remember that|be aware|note"
    r"|keep (?:\w+ )?(?:posted|informed|updated|in mind)|feel free|enjoy|take care(?! of)|excuse"
    r"|be advised|have a (?:good|great|nice|lovely|safe)|disregard|ignore|try not to"
    r"|(?:would you like|(?:do you )?want) (?:me|us) to(?!.* or )|consider the environment"
    r"|(?:is|was|are|were)n't (?:it|that|they|the \w+) \w+(?=\?)"
    r"|accept|forgive|bear|meet|welcome|join me in|click|refer to|stay|hold off)\b"
    r"|\b(?:how|why|what) (?:on earth|the hell)\b|^(?:no action|nothing (?:needed|for you))"
    # It only announces the requests that follow.
    r"|\b(?:couple of|few|two|three|several) (?:\w+ )?(?:things|favou?rs)"
    r"(?: from \w+(?: \w+)?)?\W*$"
    # It is owed only if something comes up.
    r"|^(?:if|should) (?!you (?:could|can|would))[^,]{0,80}, "
    r"(?:\w+ ){0,2}(?:call|contact|let me(?! have)|give me)"
    r"|\b(?:let (?:me|us) know|shout|tell me) (?:if|should) (?:\S+ ){0,3}?"
    r"(?:\w+n't|not|anything|something|you need|you'd (?:like|rather))\b"
)
IDLE_PROMISE = re.compile(
    r"\b(?:i|we)(?:'ll| will| shall| am going to|'m going to) "
    r"(?:\w+ly |also |not )?(?:be(?! \w+ing)"
    r"|be (?:travel|work|leav|stay|arriv|tak)\w+|see you|miss|join|attend|need|wait|keep you"
    r"|leave (?:it|that|this) (?:to|with)|talk to you|speak to you|let you\b(?! know| have))"
    r"|\b(?:i|we) won't\b|^(?:i|we)(?:'d| would) "
    r"|\bif (?:need(?:ed| be)|necessary|it comes to|anything|that helps|useful)\b"
)
PASSING = re.compile(
    r"\b(?:are you|you) (?:still )?(?:free|around|there|in|available|about|busy|coming|joining)\b"
    r"|\b(?:got|have) a (?:quick )?(?:sec|second|min|minute|moment)\W*$|\bwhere are you\b"
    r"|^(?:\w+ ){0,3}(?:lunch|coffee|drinks?)\b.{0,20}\?|\b(?:call|ring|phone) me\b"
    r"|\bgive (?:me|you) a (?:call|ring)\b"
    r"|\b(?:can|could|shall|should|let's|want to|time to) (?:we |you )?(?:meet|talk|chat|speak"
    r"|catch up|get together|hop on|jump on|reschedule)\b|\bwork for you\b"
)
FOR_THE_LISTENER = re.compile(
    r"\b(?:your?|send|forward|share|circulate|provide|deliver|get back|follow up|confirm)\b"
)
OFFER = re.compile(r"\b(?:i|we) (?:can|could)\b")
FIRST_PERSON = re.compile(r"\bi\b|\b(?:let|to|with) me\b|^will\b")
IN_SO_MANY_WORDS = re.compile(
    r"\b(?:i'll|i will|i shall|i promise|i(?:'m| am) going to|please|let (?:me|us) have"
    r"|(?:can|could|would) you)\b"
)
MARK_OF_ASKING = re.compile(
    r"\?|\b(?:please|kindly|needs?|require|(?<!you )want|would|could|(?<!if you )can|will|must"
    r"|your(?! own)|from you"
    r"|(?:me|us)(?!.*!$)|any\w*|wh(?:at(?! you)|en|ere|ich|o)|how|make sure|remember|forget"
    r"|(?:on|for|until) you|yours|you owe)\b|'d\b"
    r"|^(?:\w+[,:] )?(?:is|are|do|did|have|has) (?:you|we|there|the|it)\b"
)
REMINDER = re.compile(
    r"\b(?:any (?:news|word|updates?|progress|luck|chance|movement)|remind\w*|nudge|bump\w*|chas\w+"
    r"|follow\w* up|checking in|still|yet|did you|have you|get a chance|status|eta|where are we)\b"
)

POINTS_BACK = re.compile(r"\b(?:it|one|this(?! week| month)|that|them|these|those)\b")
BEFORE_THE_VERB = re.compile(
    r"\b(?:(?:can|could|would|will) (?:you|i|we)|you (?:could|can|would|to)|you mind|please|kindly"
    r"|(?:i|we)(?:'ll| will| shall)|going to|let me|let's|needs?|requires?|grateful for|to receive)"
    r"(?: please| also| just| kindly| \w+ly)* "
)
END_OF_OBJECT = re.compile(
    r"[,;(]| (?:for|to|by|before|from|with|so|on|in|at|when|once|if|that|and|about|over|as|along"
    r"|of|made|done|\w+ed(?= (?:for|by|to|before)\b)) "
)
CONTAINER = re.compile(r"\b(?:names?|cop(?:y|ies)|details|couple|set|version|scan|note) of ")
PURPOSE = re.compile(r"\b(?:for|about|regarding|re|before|ahead of|so) (?:\S+ ?){1,4}")
