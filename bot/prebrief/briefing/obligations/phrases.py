"""The set phrases of replies, in plain English. They are too common to leave to the model alone."""

import re

HOLDING = re.compile(
    r"\bnot (?:\w+ ){0,3}yet\b|n't\b.{0,60}\byet\b|\byet to\b|\bnothing (?:\w+ )?(?:yet|so far)\b"
    r"|\bstill\b(?! (?:good|fine|on|works?|valid|stands)\b)"
    r"|\b(?:have|has)(?:n't| not) (?:had|got|gotten|been|heard|\w+ed|sent|done|forgotten)\b"
    r"|\b(?:working|waiting|checking|looking|chasing|digging) (?:on|for|into|it|now|further)\b"
    r"|(?:^|'m |'ll get |will get )(?:on it|checking|looking)\W*$|\bwill do\b|\bwilco\b"
    r"|\b(?:leave (?:it|this|that) with|bear with|hang (?:on|tight)|hold on|slipped|too early)\b"
    r"|\bon (?:my|the) (?:\w+ )?(?:list|radar|pile)\b|\b(?:in progress|under ?way|started on)\b"
    r"|(?:\bis|\bare|'s|^) ?with (?:our|\w+ (?:now|at the))\b|\b(?:get|come|circle) back to\b"
    r"|\b(?:will|'ll|let me|need to|have to) (?:\w+ )?(?:look|check|see|ask|find out|think|dig)\b"
    r"|\b(?:may|might|will|'ll) take (?:a|another|some)\b|\bgive me (?:a|another|until|till)\b"
)
DELIVERY = re.compile(
    r"\b(?:attached|enclosed|as (?:promised|requested))\b|\bhere(?:'s| is| are| you go| it is)\b"
    r"|^(?:(?:ok|okay|yes|yep|all|just|now|that's|it's),? )*(?:done|sent|signed|sorted)\b"
    r"|^link$|^[✅✔☑]"
)
ASSENT = re.compile(
    r"(?:(?:sure(?: thing)?|ok(?:ay)?|yes|yep|yeah|of course|certainly|no (?:problem|worries)"
    r"|fine(?: by me)?|[👍👌]\S*)\W*)+"
)
NICETY = re.compile(
    r"(?:(?:ok|great|perfect|noted|received|got it|sorry|apologies|cheers"
    r"|(?:many )?thank(?:s| you)(?: [^\W\d]+)?)\W*)+"
)
ANNOUNCEMENT = re.compile(
    r"(?i)(?:re:?|regarding|as for|(?:about|for|on)(?= (?:the|your) \D)) ([^,:]{1,40})[,:] "
)
"""It says what a message answers: "re the van, take mine"."""
